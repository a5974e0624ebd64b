// What the tab shows now. That it is answered at all tells that the page's main thread is free.
(() => {
  const shows = (selector) =>
    [...document.querySelectorAll(selector)].some((field) => field.getClientRects().length > 0);
  return {
    url: location.href,
    isParsed: document.readyState !== 'loading',
    asksSecret: shows(
      'input[type=password]:not([autocomplete=new-password]), input[autocomplete~=one-time-code]',
    ),
    asksAnything: shows('input:not([type=hidden], [type=search]), button, [role=button]'),
  };
})();
