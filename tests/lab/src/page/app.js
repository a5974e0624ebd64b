// The portal's own script. When all is shown it tells the server its own clock, which is the lab's truth.
/* global settings */
(async () => {
  const api = 'https://api.portal.test';
  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
  const ask = async (path) => {
    for (;;) {
      const response = await fetch(`${api}${path}?token=hush`, { credentials: 'include' });
      if (response.ok) return response.text();
      await pause(settings.retry_ms);
    }
  };
  const shown = (picture) =>
    picture.complete || new Promise((resolve) => (picture.onload = picture.onerror = resolve));

  document.querySelector('#search').onclick = async () => {
    document.querySelector('output').textContent = (await ask('/search')).length;
    navigator.sendBeacon('/searched');
  };
  const until = performance.now() + settings.script_ms;
  while (performance.now() < until);
  if (settings.listens) new EventSource(`${api}/events`);
  if (settings.poll_ms) setInterval(() => ask('/unread'), settings.poll_ms);
  for (let step = 0; step < settings.chain; step++) await ask(`/step/${step}`);
  const rows = Array.from({ length: settings.rows }, (_, row) => `/row/${row}`);
  const show = async (path) => {
    const text = `The portal has ${(await ask(path)).length} bytes to show for ${path}. `;
    document.querySelector('main').append(text);
  };
  if (settings.export_bytes) await (await fetch('/export', { method: 'POST' })).arrayBuffer();
  await Promise.all(rows.map(ask));
  await Promise.all(['/profile', '/news', '/orders'].map(show));
  await Promise.all([...document.images].map(shown));
  navigator.sendBeacon(`/clock/${Math.round(performance.now())}`);
})();
