// Runs in each frame, in a world of its own that the page cannot see. It tells only times, never content.
/* global burstscopeTell */
(() => {
  const tell = (kind, start, duration = 0) =>
    burstscopeTell(JSON.stringify({ kind, start: performance.timeOrigin + start, duration }));
  const onInput = (event) => {
    if (event.isTrusted && (event.type === 'click' || event.key === 'Enter')) tell('input', event.timeStamp);
  };
  addEventListener('click', onInput, true);
  addEventListener('keydown', onInput, true);
  if (window !== top) return;
  for (const type of ['longtask', 'paint', 'largest-contentful-paint']) {
    new PerformanceObserver((list) => {
      for (const { name, startTime, duration } of list.getEntries())
        tell(type === 'paint' ? name : type, startTime, duration);
    }).observe({ type, buffered: true });
  }
})();
