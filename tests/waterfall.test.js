// A page's exported report in a real browser, and its exported HAR in that browser's developer tools.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as shared from './exported.js';
import { portalHar } from './portal-har.js';

const { FOLDER, PROGRAM, SLOW, violations } = shared;

function exported(name, requests, form, language = 'en', change = () => {}) {
  const har = join(FOLDER, `${name}.in.har`);
  writeFileSync(har, [...portalHar(requests)].join(''));
  const report = JSON.parse(execFileSync(PROGRAM, ['analyze', har, '--json'], { maxBuffer: 1e8 }));
  change(report.sides[0].load);
  return shared.exported(report, name, language, form);
}

async function opened(html, colorScheme = 'light') {
  const { page, trouble } = await shared.opened(html, { colorScheme });
  await page.click('#tab-page');
  return { page, trouble };
}

const files = (page, rows = '[role=option]') => page.locator(`${rows} .file`).allTextContents();

test.each([
  ['en', 'light', 'No answer · 7.0 s'],
  ['zh', 'dark', '没有应答 · 7.0 s'],
])(
  'the waterfall in %s picks out the chain and is accessible in %s',
  SLOW,
  async (language, scheme, words) => {
    const { page, trouble } = await opened(exported(`page-${language}`, 12, 'html', language), scheme);
    expect(await page.textContent('[data-host="cdn.widget.test"]')).toContain(words);
    expect(await files(page, '.chain')).toEqual(['/', 'embed.js', 'orders']);
    await page.click('[data-request="2"]');
    expect(await page.textContent('.details')).toContain('net::ERR_CONNECTION_TIMED_OUT');
    expect(await violations(page)).toEqual([]);
    expect(trouble).toEqual([]);
  },
);

test('2,000 requests are filtered, zoomed and reached by keyboard, with few drawn', SLOW, async () => {
  const { page, trouble } = await opened(exported('page-long', 2000, 'html'));
  await page.focus('[role=listbox]');
  await page.keyboard.press('End');
  expect(await page.textContent('.details')).toContain('GET https://api.portal.test/orders');
  const details = await page.locator('.details').boundingBox();
  expect(details.y + details.height).toBeLessThan(page.viewportSize().height + 1);
  expect((await files(page)).length).toBeLessThan(40);
  expect(await page.textContent('[aria-selected=true] .file')).toBe('orders');

  await page.keyboard.press('Home');
  const width = async () => (await page.locator('[data-request="2"] i').boundingBox()).width;
  const whole = await width();
  await page.keyboard.press('+');
  expect(await width()).toBeGreaterThan(whole);

  await page.selectOption('.tools select', 'took');
  expect((await files(page))[0]).toBe('embed.js');
  await page.selectOption('.tools select', 'start');
  await page.fill('[type=search]', 'failed');
  expect(await files(page)).toEqual(['embed.js']);
  await page.evaluate(() => globalThis.dispatchEvent(new Event('beforeprint')));
  expect(await page.textContent('.waterfall')).toMatch(/Printed: 1 of [\d,]+ requests/);
  await page.evaluate(() => globalThis.dispatchEvent(new Event('afterprint')));

  await page.fill('[type=search]', 'pictures/199');
  expect(await files(page)).toHaveLength(11);
  await page.fill('[type=search]', '');
  await page.click('[data-host="cdn.widget.test"] button');
  expect(await files(page)).toEqual(['embed.js']);
  await page.click('[data-host="cdn.widget.test"] button');

  await page.evaluate(() => globalThis.dispatchEvent(new Event('beforeprint')));
  expect(await files(page)).toHaveLength(120);
  expect(await files(page, '.chain')).toEqual(['/', 'embed.js', 'orders']);
  expect(trouble).toEqual([]);
});

test('markup in an address, a host or a header stays text', SLOW, async () => {
  const markup = '</script><img src=x>';
  const spoil = (load) => {
    load.hosts[0].host = markup;
    Object.assign(load.requests[0], {
      url: markup,
      host: markup,
      headers: [{ name: markup, value: markup }],
    });
  };
  const { page, trouble } = await opened(exported('page-markup', 5, 'html', 'en', spoil));
  await page.click('[data-request="0"]');
  expect(await page.locator('img').count()).toBe(0);
  expect((await page.textContent('.waterfall')).split(markup).length).toBeGreaterThan(5);
  expect(trouble).toEqual([]);
});

test("the exported HAR is read by the developer tools' own importer", SLOW, async () => {
  const har = readFileSync(exported('page-tools', 5, 'har'), 'utf8');
  const page = await shared.browser.newPage();
  await page.goto('devtools://devtools/bundled/devtools_app.html');
  const requests = await page.evaluate(`(async (text) => {
    const { HARFormat, Importer } = await import('./models/har/har.js');
    const requests = Importer.Importer.requestsFromHARLog(new HARFormat.HARRoot(JSON.parse(text)).log);
    return requests.map((r) => [r.url(), r.resourceType().name(), r.statusCode, Math.round(r.duration * 1000)]);
  })(${JSON.stringify(har)})`);
  // Their durations leave out the millisecond in the queue.
  expect(requests).toEqual([
    ['https://www.portal.test/', 'document', 200, 191],
    ['https://static.portal.test/main.css', 'stylesheet', 200, 191],
    ['https://cdn.widget.test/embed.js', 'script', 0, 7000],
    ['https://static.portal.test/pictures/4.png', 'image', 200, 61],
    ['https://api.portal.test/orders', 'fetch', 200, 191],
  ]);
});
