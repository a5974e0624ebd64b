// The window's own labels. Findings arrive already in words; the names of phases and facts are shared with them.
import { FluentBundle, FluentResource, type FluentVariable } from '@fluent/bundle';
import sharedEnglish from '../src-tauri/crates/report/locales/en/answer.ftl?raw';
import pageEnglish from '../src-tauri/crates/report/locales/en/page.ftl?raw';
import sharedChinese from '../src-tauri/crates/report/locales/zh-CN/answer.ftl?raw';
import pageChinese from '../src-tauri/crates/report/locales/zh-CN/page.ftl?raw';
import type { Language } from './bindings';
import english from './locales/en.ftl?raw';
import chinese from './locales/zh-CN.ftl?raw';

function bundleOf(language: Language, sources: string[]): FluentBundle {
  const bundle = new FluentBundle(language, { useIsolating: false });
  sources.forEach((source) => bundle.addResource(new FluentResource(source)));
  return bundle;
}

const BUNDLES: Record<Language, FluentBundle> = {
  en: bundleOf('en', [sharedEnglish, pageEnglish, english]),
  'zh-CN': bundleOf('zh-CN', [sharedChinese, pageChinese, chinese]),
};

export const LANGUAGE_NAMES: [Language, string][] = [
  ['en', 'English'],
  ['zh-CN', '简体中文'],
];

let current: Language = $state('en');

export function language(): Language {
  return current;
}

export function speak(next: Language): void {
  current = next;
  document.documentElement.lang = next;
}

/** `key` is a message's id, or `id.attribute`. */
export function t(key: string, values?: Record<string, FluentVariable>): string {
  const [id = '', attribute] = key.split('.');
  const message = BUNDLES[current].getMessage(id);
  const pattern = attribute ? message?.attributes[attribute] : message?.value;
  return pattern ? BUNDLES[current].formatPattern(pattern, values, []) : key;
}
