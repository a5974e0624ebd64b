// Runs in each frame, in a world of its own that the page cannot see. It tells times, and of the page's content only
// the label of a control that the user has used.
/* global burstscopeTell */
(() => {
  const CONTROL =
    'button, a, summary, label, input, select, [role=button], [role=link], [role=tab], [role=menuitem]';
  const LONGEST_LABEL = 200;
  const tell = (kind, start, duration = 0, label = '') =>
    burstscopeTell(JSON.stringify({ kind, start: performance.timeOrigin + start, duration, label }));

  /** Choosing a file counts anew, since the time in the system's dialog is the user's own. */
  const startsWork = ({ type, key, ctrlKey, metaKey, target }) => {
    if (type === 'keydown') return key === 'Enter' || (key === 's' && (ctrlKey || metaKey));
    return type !== 'change' || target.type === 'file';
  };
  globalThis.onUserInput = (listener) => {
    for (const type of ['click', 'keydown', 'change', 'drop'])
      addEventListener(type, (event) => event.isTrusted && startsWork(event) && listener(event), true);
  };

  /** Never what was typed into a field. */
  const labelOf = (control) => {
    if (!control) return '';
    const isButton = control.matches('input:is([type=submit], [type=button])');
    const own = isButton ? control.value : !control.matches('select') && control.textContent.trim();
    return control.ariaLabel || own || control.title || control.placeholder || '';
  };
  globalThis.onUserInput((event) => {
    const control = event.composedPath().find((node) => node.matches?.(CONTROL));
    tell('input', event.timeStamp, 0, labelOf(control).slice(0, LONGEST_LABEL));
  });
  if (window !== top) return;
  for (const type of ['longtask', 'paint', 'largest-contentful-paint']) {
    new PerformanceObserver((list) => {
      for (const { name, startTime, duration } of list.getEntries())
        tell(type === 'paint' ? name : type, startTime, duration);
    }).observe({ type, buffered: true });
  }
})();
