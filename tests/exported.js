// Exports reports with the program, and opens them offline in a real browser.
import axe from 'axe-core';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll } from 'vitest';
import { launch } from './chromium.js';

export const FOLDER = resolve('target/screenshots');
export const PROGRAM = resolve('target/debug/burstscope');
export const SLOW = { timeout: 180_000 };
export let browser;

beforeAll(async () => {
  mkdirSync(FOLDER, { recursive: true });
  browser = await launch();
}, SLOW.timeout);
afterAll(() => browser?.close(), SLOW.timeout);

export const read = (path) => JSON.parse(readFileSync(path, 'utf8'));

export function exported(report, name, language = 'en', form = 'html') {
  const [saved, to] = ['json', form].map((ending) => join(FOLDER, `${name}.${ending}`));
  writeFileSync(saved, JSON.stringify(report));
  execFileSync(PROGRAM, ['export', saved, '--to', to, '--lang', language], { stdio: 'pipe' });
  return to;
}

/** `trouble` collects every request, exception and error that the page causes. */
export async function opened(html, options = {}, last = '#evidence') {
  const page = await (await browser.newContext({ offline: true, ...options })).newPage();
  page.setDefaultTimeout(SLOW.timeout);
  const trouble = [];
  page.on('request', (request) => request.isNavigationRequest() || trouble.push(request.url()));
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
  await page.goto(pathToFileURL(html).href);
  // The last panel is drawn after the first is on screen.
  if (options.javaScriptEnabled !== false) await page.waitForSelector(last, { state: 'attached' });
  return { page, trouble };
}

export async function violations(page) {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  const found = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  return found.violations.map(({ id, nodes }) => [id, nodes[0].html]);
}
