// What the exported report does besides showing its answer, in a real browser.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { exported, FOLDER, opened, read, SLOW, violations } from './exported.js';

const MARKUP = '</script><img src=x onerror="document.title=1">';
const capped = () => read('static/samples/download.json');

test('every chart is drawn, and a saved one has its title, site and legend', SLOW, async () => {
  const { page, trouble } = await opened(exported(capped(), 'report'));
  const colourful = await page.$$eval('canvas', (charts) =>
    charts.map((chart) => {
      const { data } = chart.getContext('2d').getImageData(0, 0, chart.width, chart.height);
      return data.some((red, at) => at % 4 === 0 && Math.abs(red - data[at + 2]) > 100);
    }),
  );
  expect(colourful).toEqual(Array(13).fill(true));

  await page.evaluate(() => {
    const { prototype } = globalThis.CanvasRenderingContext2D;
    const { fillText } = prototype;
    globalThis.written = [];
    prototype.fillText = function (text, ...rest) {
      if (!this.canvas.isConnected) globalThis.written.push(text);
      fillText.call(this, text, ...rest);
    };
  });
  const [picture] = await Promise.all([page.waitForEvent('download'), page.click('#proof button')]);
  await picture.saveAs(join(FOLDER, 'saved-picture.png'));
  expect(picture.suggestedFilename()).toBe('site.test.png');
  expect(await page.evaluate(() => globalThis.written)).toEqual(
    expect.arrayContaining(['Data received in each round trip', 'https://site.test/file', 'healthy.test']),
  );
  expect(trouble).toEqual([]);
});

test('a command is copied whole', SLOW, async () => {
  const permissions = ['clipboard-read', 'clipboard-write'];
  const { page } = await opened(exported(capped(), 'report'), { permissions });
  await page.locator('#fix').getByRole('button', { name: 'Windows' }).click();
  await page.getByText('Copied').waitFor();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toMatch(
    /^curl\.exe -gsS .* -o NUL -w "[^"]+" "https:\/\/site\.test\/file"$/,
  );
});

test('printing keeps folded remedies, and the rows that a zoom has hidden', SLOW, async () => {
  const report = capped();
  const [side] = report.sides;
  side.findings.push({ ...side.findings[0], cause: 'redirects', cost_ms: 50 });
  const { page } = await opened(exported(report, 'report-print'));
  await page.focus('#tab-answer');
  await page.keyboard.press('End');
  await page.getByRole('button', { name: 'Zoom in' }).click({ clickCount: 2 });
  const rows = page.locator('.side-0 tbody tr');
  const seen = async () => [await rows.count(), await page.locator('details:not([open])').count()];
  const [zoomed, folded] = await seen();
  expect([zoomed < side.bursts.length / 2, folded]).toEqual([true, 2]);
  await page.evaluate(() => globalThis.dispatchEvent(new Event('beforeprint')));
  expect(await seen()).toEqual([side.bursts.length, 0]);
  await page.evaluate(() => globalThis.dispatchEvent(new Event('afterprint')));
  expect(await seen()).toEqual([zoomed, folded]);
});

test('the charts return to the size of the screen after printing', SLOW, async () => {
  const { page } = await opened(exported(capped(), 'report'));
  const width = async () => (await page.locator('#proof canvas').boundingBox()).width;
  const onScreen = await width();
  await page.pdf();
  await expect.poll(width, SLOW).toBe(onScreen);
});

test('without scripts it still has the cause, the setting and the command', SLOW, async () => {
  const { page } = await opened(exported(capped(), 'report'), { javaScriptEnabled: false });
  expect(await page.textContent('h1')).toBe('site.test sends too little at a time');
  expect(await page.innerText('body')).toMatch(/remove sndbuf=[^]*ss -tim state[^]*curl\.exe/);
});

test('a located report marks the part at fault, and is accessible', SLOW, async () => {
  const report = JSON.parse(gunzipSync(readFileSync('tests/verdicts/routed/narrow_vpn.json.gz')));
  const { page, trouble } = await opened(exported(report, 'path'));
  await page.click('#tab-path');
  expect(await page.getAttribute('#path [data-state=at_fault]', 'data-place')).toBe('vpn');
  expect(await page.locator('#path [data-plot=delay] g').count()).toBe(report.sides[0].path.hops.length + 1);
  expect(await violations(page)).toEqual([]);
  expect(trouble).toEqual([]);
});

test('markup in a URL, name, header, certificate or note stays text', SLOW, async () => {
  const ran_by = { name: MARKUP, location: MARKUP, utc_offset_minutes: 0 };
  const report = { ...capped(), note: MARKUP, ticket: MARKUP, ran_by };
  const [side, other] = report.sides;
  const [hop] = side.hops;
  side.source.name = other.label = hop.response.headers[0].value = hop.tls.chain[0].subject = MARKUP;
  const html = exported(report, 'report-markup');
  for (const javaScriptEnabled of [true, false]) {
    const { page, trouble } = await opened(html, { javaScriptEnabled });
    expect(await page.locator('img').count()).toBe(0);
    expect((await page.innerText('body')).split(MARKUP).length).toBeGreaterThan(5);
    expect(trouble).toEqual([]);
  }
});

test('the longest report stays under 2 MB', SLOW, async () => {
  const report = capped();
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
  const html = exported(report, 'report-long', 'zh');
  expect(statSync(html).size).toBeLessThan(2e6);
  const { page, trouble } = await opened(html);
  expect([await page.locator('canvas').count(), trouble]).toEqual([13, []]);
});
