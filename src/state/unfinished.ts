// A note that lasts as long as a test does, so that one which was killed can be told of at the next start.
import type { FailureText } from '../bindings';
import { t } from '../i18n.svelte';
import type { Activity } from './activity';

const KEY = 'unfinished';

export function noteBegun({ kind }: Activity): void {
  if (kind === 'testing' || kind === 'watching') localStorage.setItem(KEY, kind);
}

export function noteEnded(): void {
  localStorage.removeItem(KEY);
}

export function takeUnfinished(): FailureText | null {
  const kind = localStorage.getItem(KEY);
  noteEnded();
  if (!kind) return null;
  const key = kind === 'watching' ? 'unfinished-watch' : 'unfinished-test';
  return { title: t(key), advice: t(`${key}.advice`) };
}
