// What the tab shows now. That it is answered at all tells that the page's main thread is free.
(() => {
  // In characters: a form's labels, and the same with a legal notice under it.
  const [FEW_WORDS, ONE_SCREEN] = [400, 3000];
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter((field) => field.getClientRects().length > 0);
  // A sign-in box in the corner of a page with content of its own is only an offer.
  const isThePage = (field) => {
    if (field.closest('dialog, [aria-modal=true]')) return true;
    if (field.closest('header, nav, aside, footer')) return false;
    const words = document.body.innerText.length;
    const { left, right, top } = (field.form ?? field).getBoundingClientRect();
    if (left > innerWidth / 2 && top < innerHeight / 8) return false;
    const isCentred =
      Math.abs(left - (innerWidth - right)) < innerWidth / 8 && right - left < innerWidth * 0.75;
    return (
      words < FEW_WORDS ||
      (words < ONE_SCREEN && (isCentred || /(log|sign).?[io]n|登录/i.test(document.title)))
    );
  };
  return {
    url: location.href,
    isParsed: document.readyState !== 'loading',
    asksSecret: shown(
      'input[type=password]:not([autocomplete=new-password]), input[autocomplete~=one-time-code]',
    ).some(isThePage),
    asksAnything: shown('input:not([type=hidden], [type=search]), button, [role=button]').length > 0,
  };
})();
