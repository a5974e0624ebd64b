// Says on the console when the app's own content is first drawn. It sends nothing, and sets no timer.
/* global CONTENT */
(() => {
  const tell = (what) => console.log('lab-truth', Math.round(performance.timeOrigin), what);
  const isShown = (element) =>
    element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    element.getBoundingClientRect().height > 0;
  const look = () => {
    if (![...document.querySelectorAll(CONTENT)].some(isShown)) return requestAnimationFrame(look);
    // The first task after this frame is painted.
    scheduler.postTask(() => tell(Math.round(performance.now())), { priority: 'user-blocking' });
  };
  const changes = new MutationObserver(() => {
    if (!document.querySelector(CONTENT)) return;
    changes.disconnect();
    requestAnimationFrame(look);
  });
  if (window !== top) return;
  tell('begun');
  changes.observe(document, { childList: true, subtree: true, attributeFilter: ['class'] });
})();
