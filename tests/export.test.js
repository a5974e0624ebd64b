// The exported report in a real browser, offline.
import axe from 'axe-core';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';

const FOLDER = resolve('target/screenshots');
const MARKUP = '</script><img src=x onerror="document.title=1">';
let browser;

beforeAll(async () => {
  mkdirSync(FOLDER, { recursive: true });
  const executablePath = process.env.PATH.split(delimiter)
    .map((folder) => join(folder, 'chromium'))
    .find(existsSync);
  browser = await chromium.launch(
    executablePath ? { executablePath } : { channel: process.platform === 'win32' ? 'msedge' : 'chrome' },
  );
}, 60_000);
afterAll(() => browser?.close());

async function opened(report, name, language, colorScheme = 'light') {
  const [saved, html] = ['json', 'html'].map((ending) => join(FOLDER, `${name}.${ending}`));
  writeFileSync(saved, JSON.stringify(report));
  execFileSync(resolve('target/debug/burstscope'), ['export', saved, '--to', html, '--lang', language]);
  const page = await (await browser.newContext({ offline: true, colorScheme })).newPage();
  const trouble = [];
  page.on('request', (request) => request.isNavigationRequest() || trouble.push(request.url()));
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
  await page.goto(pathToFileURL(html).href);
  await page.waitForSelector('[data-plot=rtt] canvas');
  return { page, trouble, size: statSync(html).size };
}

const example = () => JSON.parse(readFileSync('static/example.json', 'utf8'));

test.each([
  ['en', 'light', 'sends at most 64 KB'],
  ['zh', 'dark', '每次最多发送 64 KB'],
])(
  'the report in %s draws its charts, asks for nothing and is accessible in %s',
  { timeout: 60_000 },
  async (language, scheme, words) => {
    const { page, trouble, size } = await opened(example(), `report-${language}`, language, scheme);
    expect(await page.textContent('#answer')).toContain(words);
    const colourful = await page.$$eval('canvas', (charts) =>
      charts.map((chart) => {
        const { data } = chart.getContext('2d').getImageData(0, 0, chart.width, chart.height);
        return data.some((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 100);
      }),
    );
    expect(colourful).toEqual(Array(12).fill(true));
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    expect(
      violations
        .filter(({ impact }) => ['serious', 'critical'].includes(impact))
        .map(({ id, nodes }) => [id, nodes[0].html]),
    ).toEqual([]);
    await page.pdf({ path: join(FOLDER, `report-${language}.pdf`), format: 'A4' });
    expect(trouble).toEqual([]);
    expect(size).toBeLessThan(2e6);
  },
);

test('a located report marks the part at fault, and is accessible', { timeout: 60_000 }, async () => {
  const report = JSON.parse(gunzipSync(readFileSync('tests/routed/recordings/narrow_vpn-201.json.gz')));
  const { page, trouble } = await opened(report, 'path', 'en');
  expect(await page.getAttribute('#path [data-state=at_fault]', 'data-place')).toBe('vpn');
  expect(await page.locator('#path [data-plot=delay] g').count()).toBe(report.sides[0].path.hops.length + 1);
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run('#path'));
  expect(violations.map(({ id }) => id)).toEqual([]);
  await page.screenshot({ path: join(FOLDER, 'path.png'), fullPage: true });
  expect(trouble).toEqual([]);
});

test('markup in a URL, header, certificate or note stays text', { timeout: 60_000 }, async () => {
  const report = { ...example(), note: MARKUP, ticket: MARKUP };
  const [hop] = report.sides[0].hops;
  report.sides[0].source.name = hop.response.headers[0].value = hop.tls.chain[0].subject = MARKUP;
  const { page, trouble } = await opened(report, 'report-markup', 'en');
  expect(await page.locator('img').count()).toBe(0);
  expect((await page.textContent('main')).split(MARKUP).length).toBeGreaterThan(5);
  expect(trouble).toEqual([]);
});

test('the longest report stays under 2 MB', { timeout: 60_000 }, async () => {
  const report = example();
  const many = (count, item) => Array.from({ length: count }, (_, index) => item(1000.123 + index * 14.001));
  for (const side of report.sides) {
    side.bursts = many(2000, (at) => ({
      ...side.bursts[3],
      start_ms: at,
      end_ms: at + 1,
      limit: 'no_window_scaling',
      bytes: 12345678,
    }));
    side.series.throughput.bytes = many(6000, () => 12345678);
    side.series.sequence = side.series.losses = many(2000, (at) => [at, 1234567890]);
    side.series.rtt = many(2000, (at) => [at, 123.456]);
    side.series.closed_windows = many(2000, (at) => ({ start_ms: at, end_ms: at + 1 }));
  }
  expect((await opened(report, 'report-long', 'zh')).size).toBeLessThan(2e6);
});
