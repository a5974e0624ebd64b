// Labels. Findings arrive already in words; the names of phases and facts are shared with them.
import { FluentBundle, FluentResource, type FluentVariable } from '@fluent/bundle';
import type { Language } from './bindings';

const BUNDLES: Record<Language, FluentBundle> = {
  en: new FluentBundle('en', { useIsolating: false }),
  'zh-CN': new FluentBundle('zh-CN', { useIsolating: false }),
};

/** Takes Fluent sources by path. The folder that holds each one names its language. */
export function addLabels(files: Record<string, string>): void {
  for (const [path, source] of Object.entries(files))
    BUNDLES[path.split('/').at(-2) as Language].addResource(new FluentResource(source));
}

// The window adds its own labels, so that the exported page does not carry them.
addLabels(
  import.meta.glob<string>('./locales/report/*/*.ftl', { query: '?raw', import: 'default', eager: true }),
);
// A glob of its own: with two patterns the bundler walks all under their common parent, and Wine's link to / too.
addLabels(
  import.meta.glob<string>('../src-tauri/crates/wording/locales/*/{answer,page}.ftl', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
);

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
