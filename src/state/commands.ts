// The native menu's items, and their keys.
import { tick } from 'svelte';
import type { MenuItem } from '../bindings';
import type { Session } from './session.svelte';

/** With Ctrl, or Command on a Mac. The page handles them too, since WebView2 keeps keys from the menu. */
const KEYS: Record<string, MenuItem> = {
  n: 'new_test',
  o: 'open',
  s: 'export',
  r: 'run_again',
  f: 'search',
  ',': 'settings',
  '=': 'zoom_in',
  '+': 'zoom_in',
  '-': 'zoom_out',
  '0': 'zoom_reset',
};

/** F5 would otherwise reload the page, and lose the test on screen. */
const BARE_KEYS: Record<string, MenuItem> = { F1: 'help', F5: 'run_again' };

/** These leave a running test alone. */
const WHILE_BUSY: MenuItem[] = ['zoom_in', 'zoom_out', 'zoom_reset', 'help', 'about', 'save_log', 'search'];
/** These leave alone what is being typed into a dialog. */
const OVER_A_DIALOG: MenuItem[] = ['zoom_in', 'zoom_out', 'zoom_reset', 'save_log'];

export async function focusField(id: string): Promise<void> {
  await tick();
  const field = document.getElementById(id) as HTMLInputElement | null;
  field?.focus();
  await tick();
  field?.select();
}

export function obey(session: Session, item: MenuItem): void {
  const { backend, messages, settings, testing } = session;
  const isOnlyReading = [null, 'help', 'about', 'settings'].includes(session.dialog);
  if ((session.job.isBusy && !WHILE_BUSY.includes(item)) || (!isOnlyReading && !OVER_A_DIALOG.includes(item)))
    return;
  if (!OVER_A_DIALOG.includes(item)) session.dialog = null;
  const actions: Record<MenuItem, () => unknown> = {
    new_test: () => {
      session.startAnew();
      return focusField('address-0');
    },
    open: () => session.opening.chooseFiles(),
    export: () => session.shown && session.open('export'),
    run_again: () => testing.runAgain(),
    ask: () => session.open('request'),
    upload: () => session.open('upload'),
    just_me: () => testing.checkConnection(),
    search: () => {
      session.isSidebarOpen = isNarrow();
      return focusField('search');
    },
    settings: () => session.open('settings'),
    zoom_in: () => settings.stepZoom(1),
    zoom_out: () => settings.stepZoom(-1),
    zoom_reset: () => settings.stepZoom(0),
    help: () => session.open('help'),
    save_log: () => messages.save(() => backend.saveLog()),
    about: () => session.open('about'),
  };
  void messages.attempt(async () => actions[item]());
}

/** As in the styles, which fold the sidebar away into a drawer. */
const isNarrow = (): boolean => matchMedia('(max-width: 900px)').matches;

/** Esc undoes one thing, the nearest first. */
function escape(session: Session): void {
  if (session.dialog) session.dismiss();
  else if (session.isSidebarOpen && isNarrow()) session.isSidebarOpen = false;
  else if (session.job.isBusy) session.job.cancel();
  else session.messages.notice = '';
}

export function onKey(session: Session, event: KeyboardEvent): void {
  // An input method uses Esc to drop a half-typed word.
  if (event.isComposing || event.altKey) return;
  const item = event.ctrlKey || event.metaKey ? KEYS[event.key.toLowerCase()] : BARE_KEYS[event.key];
  if (item) obey(session, item);
  else if (event.key === 'Escape' && !event.repeat) escape(session);
  // A held Enter would go on to press whatever takes the focus next.
  const isHeldEnter = event.key === 'Enter' && event.repeat && !(event.target instanceof HTMLTextAreaElement);
  if (item || event.key === 'Escape' || isHeldEnter) event.preventDefault();
}

/** The browser's menu offers Back and Reload. Over a text field it offers Paste, which stays. */
export function onContextMenu(event: MouseEvent): void {
  const isText = (event.target as Element).matches('textarea, input:not([type=checkbox], [type=radio])');
  if (!isText) event.preventDefault();
}
