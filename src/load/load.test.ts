import { expect, test } from 'vitest';
import { piecesOf, ticks, visible } from './bars';
import { fileName, filtered, forPaper } from './rows';

const request = (more) => ({
  url: 'https://site.test/js/app.js',
  host: 'site.test',
  method: 'GET',
  kind: 'script',
  role: 'needed',
  outcome: 'answered',
  status: 200,
  start_ms: 100,
  end_ms: 200,
  phases: { stalled_ms: 10, dns_ms: 20, wait_ms: 30 },
  ...more,
});
const spans = (pieces) => pieces.map(({ kind, from, to }) => `${kind} ${from}-${to}`);

test('the pieces of a request fill it from its start to its end', () => {
  expect(spans(piecesOf(request({})))).toEqual([
    'queue 100-110',
    'dns 110-130',
    'wait 130-160',
    'receive 160-200',
  ]);
  expect(spans(piecesOf(request({ end_ms: 115 })))).toEqual(['queue 100-110', 'dns 110-115']);
  expect(spans(piecesOf(request({ end_ms: 100 })))).toEqual(['receive 100-100']);
});

test('a request without a response is not drawn as queued', () => {
  const silent = request({ status: null, outcome: 'timed_out', phases: { stalled_ms: 100 } });
  expect(spans(piecesOf(silent))).toEqual(['failing 100-200']);
});

test('a hundred thousand steps are drawn as about a thousand', () => {
  const steps = Array.from({ length: 100_000 }, (_, at) => ({
    kind: at % 2 ? 'wait' : 'dns',
    from: at,
    to: at + 1,
  }));
  expect(visible(steps, [0, 100_000]).length).toBeLessThan(1100);
  expect(visible(steps, [10.5, 19.5])).toHaveLength(10);
});

test('times on the axis are round', () => {
  expect(ticks([0, 8500], 8)).toEqual([0, 2000, 4000, 6000, 8000]);
  expect(ticks([130, 170], 4)).toEqual([130, 140, 150, 160, 170]);
});

test('rows are kept by every word, the host and the chain, and on paper the chain comes first', () => {
  const rows = [{}, { status: 404, host: 'cdn.test' }, { role: 'chain' }].map((more, index) => ({
    index,
    request: request(more),
  }));
  const kept = (filter) =>
    filtered(rows, { text: '', host: null, onlyChain: false, ...filter }, ({ status }) => `${status}`).map(
      ({ index }) => index,
    );
  expect([kept({ text: ' APP 404' }), kept({ host: 'site.test' }), kept({ onlyChain: true })]).toEqual([
    [1],
    [0, 2],
    [2],
  ]);
  expect(forPaper(rows, 2).map(({ index }) => index)).toEqual([0, 2]);
});

test('a request is named by the end of its path', () => {
  const urls = [
    'https://site.test/',
    'https://site.test/a/b/',
    'https://site.test/a.js',
    'https://site.test/a/row/7',
  ];
  expect(urls.map((url) => fileName(request({ url })))).toEqual(['/', 'b', 'a.js', 'row/7']);
});
