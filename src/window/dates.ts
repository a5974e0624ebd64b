import { language, t } from '../i18n.svelte';

const DAY_MS = 86_400_000;
const midnight = (date: Date): number => new Date(date).setHours(0, 0, 0, 0);

/** "Today", "Yesterday", a weekday within the week, and else the date. */
export function dayOf(created: string, now = new Date()): string {
  const date = new Date(created);
  if (Number.isNaN(date.getTime())) return t('history.undated');
  // A day is 23 or 25 hours long when the clocks change.
  const daysAgo = Math.round((midnight(now) - midnight(date)) / DAY_MS);
  if (daysAgo === 0) return t('history.today');
  if (daysAgo === 1) return t('history.yesterday');
  return date.toLocaleDateString(
    language(),
    daysAgo > 1 && daysAgo < 7 ? { weekday: 'long' } : { dateStyle: 'medium' },
  );
}

export function clockOf(created: string): string {
  const date = new Date(created);
  return Number.isNaN(date.getTime()) ? '' : date.toLocaleTimeString(language(), { timeStyle: 'short' });
}
