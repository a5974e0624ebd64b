// Many people double-click everything. By the second click, a button has often turned into another, or made way for one.

const CONTROLS = 'button, a, label, input, select, textarea, summary';

/**
 * Lets only the first click of a double click press a button, or reach a control that was not there before.
 * Buttons inside `data-repeats` take every click. The system says what a double click is, so no time is set here.
 */
export function ignoreSecondClicks(page: Document): () => void {
  let first: Element | null = null;
  let isIgnored = false;

  function onPress(event: MouseEvent): void {
    const control = (event.target as Element).closest(CONTROLS);
    if (event.detail <= 1) first = control;
    const takesOneClick = control?.matches('button:not([data-repeats] *)') ?? false;
    isIgnored = event.detail > 1 && (control !== first || takesOneClick);
    // Nor does it move the focus.
    if (isIgnored) event.preventDefault();
  }

  function onClick(event: MouseEvent): void {
    if (!isIgnored || event.detail <= 1) return;
    event.preventDefault();
    event.stopPropagation();
  }

  const listening = new AbortController();
  page.addEventListener('mousedown', onPress, { capture: true, signal: listening.signal });
  page.addEventListener('click', onClick, { capture: true, signal: listening.signal });
  return () => listening.abort();
}
