// Paper cannot be unfolded, scrolled or zoomed, so a report is laid out anew before it is printed.
import { flushSync } from 'svelte';

let current = $state(false);

export function isPrinting(): boolean {
  return current;
}

/** For `beforeprint` and `afterprint`. The browser lays the page out as soon as this returns. */
export function followPrinting(event: Event): void {
  const next = event.type === 'beforeprint';
  document.documentElement.classList.toggle('printing', next);
  flushSync(() => (current = next));
}
