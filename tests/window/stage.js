// Builds the window's front end over the fake backend, and opens it in Chromium. No port is opened.
import { svelte } from '@sveltejs/vite-plugin-svelte';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { build } from 'vite';
import { launch } from '../chromium.js';

/** A capped site, a blocked host, weak Wi-Fi, a sign-in form and a healthy pair. */
export const REPORTS = {
  download: 'static/samples/download.json',
  page: 'static/samples/page.json',
  path: 'static/samples/path.json',
  'sign-in': 'tests/reports/sign-in.json',
  healthy: 'tests/reports/healthy.json',
};
export const FIVE = Object.keys(REPORTS);
export const SCREEN = { width: 1366, height: 768 };
/** What is left of that screen under a title bar and a menu, and above a task bar. */
export const WINDOW = { width: 1366, height: 768 - 90 };

const ORIGIN = 'https://window.test';
const { csp } = JSON.parse(readFileSync('src-tauri/tauri.conf.json', 'utf8')).app.security;

/** The words that the product's own code gives a report, or a folder of them. */
function wordsOf(path) {
  const explain = (language) =>
    JSON.parse(
      execFileSync(resolve('target/debug/examples/explain'), [path, language], { encoding: 'utf8' }),
    );
  return { en: explain('en'), 'zh-CN': explain('zh-CN') };
}

const recordingOf = (file) => ({
  report: JSON.parse(readFileSync(file, 'utf8')),
  explanations: wordsOf(file),
});

async function bundle() {
  const { output } = await build({
    configFile: false,
    logLevel: 'error',
    plugins: [svelte()],
    build: { write: false, minify: false, rolldownOptions: { input: 'tests/window/main.js' } },
  });
  const files = Object.fromEntries(output.map((file) => [`/${file.fileName}`, file.code ?? file.source]));
  const named = (ending) => Object.keys(files).find((name) => name.endsWith(ending));
  const tags = `<link rel="stylesheet" href="${named('.css')}"><script src="/script.js"></script><script type="module" src="${named('.js')}"></script>`;
  return { ...files, '/': readFileSync('index.html', 'utf8').replace(/<script.*<\/script>/, tags) };
}

export async function setStage() {
  const [files, browser] = await Promise.all([bundle(), launch()]);
  const recordings = Object.fromEntries(
    Object.entries(REPORTS).map(([name, file]) => [name, recordingOf(file)]),
  );
  const group = wordsOf('tests/reports/groups/vpn');
  const TYPES = {
    css: 'text/css',
    js: 'text/javascript; charset=utf-8',
    svg: 'image/svg+xml',
    '/': 'text/html',
  };

  // One page for every start, since a new one costs more than most tests.
  const page = await browser.newPage({
    timezoneId: 'UTC',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  /** Errors, and requests for anything but the window's own files. */
  const trouble = [];
  page.on('pageerror', (error) => trouble.push(error.message));
  page.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
  await page.route('**', (route) => {
    const path = route.request().url().replace(ORIGIN, '');
    if (!files[path]) return route.abort();
    const headers = { 'content-type': TYPES[path.split('.').at(-1)], 'content-security-policy': csp };
    return route.fulfill({ body: files[path], headers });
  });

  /** Starts the window anew. With `remembers`, it is the same user's next start. */
  async function open({
    kept = [],
    preset = {},
    colorScheme = 'light',
    viewport = WINDOW,
    remembers = false,
  } = {}) {
    if (!remembers && page.url().startsWith(ORIGIN)) await page.evaluate(() => localStorage.clear());
    const script = JSON.stringify({ recordings, kept, group, preset });
    files['/script.js'] = `globalThis.script = JSON.parse(${JSON.stringify(script)})`;
    await Promise.all([page.emulateMedia({ colorScheme }), page.setViewportSize(viewport)]);
    await page.goto(ORIGIN);
    await page.waitForSelector('#history > *', { state: 'attached' });
    return page;
  }
  return { open, recordings, group, trouble, close: () => browser.close() };
}
