// A HAR as Chrome writes it, of a portal that waits seven seconds for a host that never answers.

const BEGAN = Date.parse('2026-01-01T10:00:00Z');
const PAGE = 'https://www.portal.test/';
const HEADERS = Array.from({ length: 12 }, (_, number) => ({
  name: `x-header-${number}`,
  value: 'a value of ordinary length, as browsers send them',
}));

function entry(url, type, start, body, more = {}) {
  const isNew = !url.includes('/pictures/');
  const setUp = isNew ? { dns: 30, connect: 130, ssl: 50 } : { dns: -1, connect: -1, ssl: -1 };
  return {
    pageref: 'page_1',
    startedDateTime: new Date(BEGAN + start).toISOString(),
    time: isNew ? 222 : 62,
    request: { method: 'GET', url, headers: HEADERS, cookies: [] },
    response: {
      status: 200,
      httpVersion: 'h2',
      headers: HEADERS,
      content: { size: 1200, mimeType: 'text/plain', text: body },
      _transferSize: 1300,
    },
    timings: { blocked: 2, _blocked_queueing: 1, ...setUp, send: 0, wait: 55, receive: 5 },
    _resourceType: type,
    _priority: type === 'image' ? 'Low' : 'High',
    _initiator: { type: type === 'fetch' ? 'script' : 'parser', url: PAGE },
    ...more,
  };
}

/** The file's text in pieces, so that a large one need not be held. */
export function* portalHar(requests, body = '') {
  const silent = {
    time: 7000,
    timings: { blocked: 7000 },
    response: { status: 0, _error: 'net::ERR_CONNECTION_TIMED_OUT' },
  };
  const page = {
    id: 'page_1',
    startedDateTime: new Date(BEGAN),
    pageTimings: { onContentLoad: 7215, onLoad: 7216 },
  };
  const first = [
    entry(PAGE, 'document', 0, body, { _initiator: { type: 'other' } }),
    entry('https://static.portal.test/main.css', 'stylesheet', 200, body),
    entry('https://cdn.widget.test/embed.js', 'script', 201, body, silent),
    entry('https://api.portal.test/orders?token=1', 'fetch', 7210, body),
  ];
  yield `{"log": {"pages": ${JSON.stringify([page])}, "entries": ${JSON.stringify(first).slice(0, -1)}`;
  for (let number = first.length; number < requests; number++) {
    const start = 400 + (number * 6000) / requests;
    yield `,\n${JSON.stringify(entry(`https://static.portal.test/pictures/${number}.png`, 'image', start, body), null, 2)}`;
  }
  yield ']}}';
}
