// The window's front end in Chromium, over the fake backend.
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { FIVE, setStage } from './stage.js';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

const SITE = 'https://site.test/file';
const PASTED = `curl '${SITE}' -H 'Cookie: id=hush'`;
const HELPDESK = { name: 'Service desk', address: 'desk@corp.test' };
let stage, page;

beforeAll(async () => (stage = await setStage()));
afterAll(() => stage?.close());
afterEach(() => expect(stage.trouble.splice(0)).toEqual([]));

const open = async (options) => (page = await stage.open(options));
const direct = (controls) =>
  page.evaluate((controls) => void Object.assign(globalThis.fake, controls), controls);
const menu = (item) => page.evaluate((item) => globalThis.fake.choose(item), item);
const callsOf = (name) =>
  page.evaluate(
    (name) => globalThis.fake.calls.filter((call) => call.name === name).map((call) => call.values),
    name,
  );
const lastCall = async (name) => (await callsOf(name)).at(-1);
const lastOrder = async () => (await lastCall('runTest'))[0];
const gone = (selector) => page.waitForSelector(selector, { state: 'hidden' });
const shows = (selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
const focused = (id) => page.waitForSelector(`#${id}:focus`);
const mainButton = () => page.getAttribute('#answer .primary', 'id');

/** Waits for the call that `start` leads to. */
async function calling(name, start) {
  const before = (await callsOf(name)).length;
  await start();
  await expect.poll(async () => (await callsOf(name)).length, { timeout: 30_000 }).toBe(before + 1);
}

async function run(button = '#start', name = 'runTest') {
  await calling(name, () => page.click(button));
  await gone('#cancel');
  await page.waitForSelector('#answer');
}

async function testOf(address) {
  await page.fill('#address-0', address);
  await run();
}

async function fromMore(id) {
  await page.click('#more');
  await page.click(`[role=menu] #${id}`);
}

async function setOption(id, value) {
  await page.click('#options');
  await page.fill(`#${id}`, value);
  await page.click('#options-done');
}

function handLink(helpdesk, options = {}) {
  const usual = stage.recordings.download.report.options;
  const request = { addresses: [SITE], ticket: 'INC42', options: { ...usual, ...options } };
  return page.evaluate((link) => globalThis.fake.hand([{ kind: 'request', ...link }]), { request, helpdesk });
}

const instead = (kind, more = {}) => ({
  instead: { kind, status: null, host: null, forwards_to: null, ...more },
});

const SIGN_IN = { next: 'sign-in', step: 'sign_in', change: instead('sign_in_form') };

describe('a test', () => {
  test('starts from one address, and offers a second whose live charts stand beside the first', async () => {
    await open();
    expect(await page.isVisible('#address-1')).toBe(false);
    await focused('address-0');
    await page.keyboard.type(SITE);
    await calling('runTest', () => page.keyboard.press('Enter'));
    await focused('headline');
    expect((await lastOrder()).request.addresses).toEqual([SITE]);

    await direct({ holds: true });
    await page.click('#add-second');
    await page.fill('#address-1', 'healthy.test/file');
    await page.click('#start');
    for (const side of [0, 1])
      for (const plot of ['speed', 'bursts'])
        await page.waitForSelector(`#live .side-${side} [data-plot=${plot}]:not([data-points='0'])`);
    expect(await hiddenOf(['#live [data-plot=speed]', '#live [data-plot=bursts]'])).toEqual([]);
    await page.keyboard.press('Escape');
    await page.waitForSelector('#answer');
    expect(await callsOf('cancel')).toHaveLength(1);
  });

  test('keeps its ticket when it is repeated, and passes it to no other', async () => {
    await open();
    await setOption('ticket', 'INC7');
    await testOf(SITE);
    await run();
    expect((await lastOrder()).request.ticket).toBe('INC7');
    expect(await mainButton()).toBe('before-0');
    await testOf('other.test');
    expect((await lastOrder()).request.ticket).toBe(null);

    await setOption('ticket', 'INC9');
    await testOf('third.test');
    expect((await lastOrder()).request.ticket).toBe('INC9');

    await page.click('.open >> nth=-1');
    await page.waitForFunction((site) => document.getElementById('address-0').value === site, SITE);
    await page.click('#new-test');
    await testOf(SITE);
    expect((await lastOrder()).request.ticket).toBe(null);

    await menu('ask');
    await page.fill('#ask-ticket', 'INC8');
    await page.keyboard.press('Escape');
    await run();
    expect((await lastOrder()).request.ticket).toBe(null);
  });

  test('stays on screen during “Confirm this”', async () => {
    await open();
    await testOf(SITE);
    await direct({ holds: true });
    await fromMore('confirm-0');
    await page.waitForSelector('#experimenting');
    expect(await hiddenOf(['#headline', '#proof'])).toEqual([]);
    await page.evaluate(() => globalThis.fake.finish());
    await gone('#experimenting');
    expect((await lastCall('experiment'))[1]).toMatchObject({
      addresses: [SITE],
      options: { confirm: true },
    });
  });

  test('that fails says why, and keeps what was typed', async () => {
    await open();
    await direct({
      failures: { runTest: { code: 'bad_address', text: { title: '<b>No</b>', advice: 'Try' } } },
    });
    await page.fill('#address-0', 'nonsense');
    await page.click('#start');
    await shows('[role=alert]', '<b>No</b>');
    expect(await page.inputValue('#address-0')).toBe('nonsense');
  });

  test('takes no limit that is out of range', async () => {
    await open();
    await page.click('#options');
    await page.fill('#runs', '-5');
    await page.click('#options-done');
    expect(await page.isVisible('dialog')).toBe(true);
    await page.keyboard.press('Escape');
    await testOf(SITE);
    expect((await lastOrder()).request.options.runs).toBe(3);
  });

  test('can be watched, or set against other sites', async () => {
    await open();
    await direct({ holds: true });
    await page.click('#welcome-watch');
    await page.fill('#watch-0', SITE);
    await page.fill('#every', '5');
    await page.click('#start-watch');
    await page.waitForSelector("#watching[data-samples='1']");
    await page.click('#cancel');
    await page.waitForSelector('#answer');
    expect((await lastCall('watch'))[1]).toBe(5);

    await menu('just_me');
    await page.fill('#sites', ' a.test \r\n\r\nb.test');
    await run('#check', 'checkConnection');
    expect(await lastCall('nameSites')).toEqual([['a.test', 'b.test']]);
  });
});

describe('getting in', () => {
  test('the way to what was meant is the main button, even where a helpdesk waits for the result', async () => {
    await open();
    const expected = {
      sign_in_form: ['sign_in', 'sign-in'],
      company_login: ['company_login', 'negotiate'],
      forwarding: ['follow', 'follow'],
      busy: ['test_again', 'again'],
      proxy_block: ['send', 'send-back'],
      missing: ['edit_address', 'correct'],
    };
    await handLink(HELPDESK);
    await run('#accept');
    for (const [kind, [step, button]] of Object.entries(expected)) {
      await direct({ next: 'sign-in', step, change: instead(kind, { forwards_to: 'https://next.test/' }) });
      await run();
      expect([kind, await mainButton()]).toEqual([kind, button]);
    }
    await page.click('#correct');
    await focused('address-0');
    await direct(SIGN_IN);
    await testOf(`${SITE}s`);
    expect((await lastOrder()).request.ticket).toBe('INC42');
    await run('#sign-in');
    expect((await lastCall('runTest'))[1]).toBe('sign_in');
  });

  test('the company sign-in is used only after a yes, for the host that asked', async () => {
    await open();
    await direct({
      next: 'sign-in',
      step: 'company_login',
      change: instead('company_login', { host: 'sso.corp.test' }),
    });
    await testOf(SITE);
    await page.click('#negotiate');
    await shows('dialog', 'sso.corp.test');
    await page.keyboard.press('Enter');
    await run();
    expect((await lastOrder()).secrets.negotiate_hosts).toEqual([]);
    await page.click('#negotiate');
    await run('#allow');
    expect((await lastOrder()).secrets.negotiate_hosts).toEqual(['sso.corp.test']);
  });

  test('a certificate and headers go to their own host, and to no other', async () => {
    await open();
    await direct(SIGN_IN);
    await setOption('headers', 'Cookie: id=hush');
    await testOf(SITE);
    await fromMore('certificate');
    await page.click('#certificate-file');
    await page.fill('#certificate-password', 'word');
    await run('#use-certificate');
    await testOf(`${SITE}s`);
    const own = { headers: ['Cookie: id=hush'], certificate: { id: 'file-1', password: 'word' } };
    expect((await lastOrder()).secrets).toMatchObject(own);
    await testOf('other.test');
    expect((await lastOrder()).secrets).toMatchObject({ headers: [''], certificate: null });
  });

  test('a pasted request is kept while the window is open, unseen, and asked for after that', async () => {
    await open();
    await direct(SIGN_IN);
    await testOf(SITE);
    await fromMore('paste');
    await page.fill('#pasted', PASTED);
    await direct({ next: 'download', step: null, change: {} });
    await run('#test-pasted');
    expect(await page.inputValue('#address-0')).toBe('Pasted request');
    await testOf('other.test');
    await page.click('.open >> nth=1');
    await page.waitForSelector('li:nth-child(2) [aria-current=true]');
    await run();
    expect((await lastOrder()).request.addresses).toEqual([PASTED]);
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('hush');

    // The next start, with that test in its history.
    await open({ kept: ['download-2'], remembers: true });
    await page.click('.open');
    await page.waitForSelector('#answer');
    await page.click('#start');
    await shows('dialog', 'needs your sign-in again');
    expect(await callsOf('runTest')).toEqual([]);
  });

  test('an address whose query no report kept is not tested without it unawares', async () => {
    await open();
    await testOf(`${SITE}?id=7`);
    await run();
    expect((await lastOrder()).request.addresses).toEqual([`${SITE}?id=7`]);

    await open({ kept: ['download-1'], remembers: true });
    await page.click('.open');
    await page.waitForSelector('#answer');
    await page.click('#start');
    await shows('[role=alert]', 'Part of this address was not kept');
    expect(await callsOf('runTest')).toEqual([]);
    await run();
  });

  test('an upload starts only when its address, size and method are confirmed, each time', async () => {
    await open();
    await testOf(SITE);
    await menu('upload');
    expect(await page.inputValue('#upload-address')).toBe('');
    await page.fill('#upload-address', SITE);
    await page.check('#upload-confirm');
    await page.fill('#upload-address', 'inbox.test/drop');
    await page.keyboard.press('Enter');
    expect(await page.isChecked('#upload-confirm')).toBe(false);
    await page.fill('#upload-size', '2001');
    await shows('[role=alert]', '2,000 MB');
    await page.fill('#upload-size', '2.5');
    await page.selectOption('#upload-method', 'POST');
    await page.check('#upload-confirm');
    await run('#start-upload', 'upload');
    const [order, upload] = await lastCall('upload');
    expect([order.request.addresses, upload]).toEqual([
      ['inbox.test/drop'],
      { method: 'POST', bytes: 2.5e6 },
    ]);

    await page.keyboard.press('Control+r');
    await page.waitForSelector('#start-upload:disabled');
    expect(await page.inputValue('#upload-size')).toBe('2.5');
    expect([(await callsOf('upload')).length, (await callsOf('runTest')).length]).toEqual([1, 1]);
  });
});

describe('the helpdesk', () => {
  test('asks by a link, which waits for a click, and gets the result sent back', async () => {
    await open();
    await page.click('#welcome-ask');
    await page.fill('#ask-0', SITE);
    await page.fill('#ask-ticket', 'INC42');
    await page.fill('#ask-address', HELPDESK.address);
    await page.click('text=Copy the link');
    await shows('dialog button', 'Copied');
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await open();

    await page.fill('#address-0', link);
    await page.click('#start');
    await shows('#asked', HELPDESK.address);
    await shows('#asked', 'Each is downloaded 3 times.');
    await page.click('#asked-options');
    await page.fill('#runs', '1');
    await page.click('#options-done');
    await shows('#asked', 'Each is downloaded once.');
    expect(await callsOf('runTest')).toEqual([]);
    await run('#accept');
    expect(await page.textContent('#answer .primary')).toBe('Send back');
    await page.click('#send-back');
    await shows('dialog', 'site.test-2026-01-05-INC42.html');
    expect(await lastCall('sendBack')).toMatchObject([
      { form: 'html', redact: true },
      { address: HELPDESK.address },
    ]);
    await calling('showSent', () => page.click('#show-sent'));
    await page.click('#close');

    await direct({ hasMailProgram: false });
    await page.click('#send-back');
    await shows('dialog', 'No mail program opened');
  });

  test('leaves nothing of its request in the user’s next test, and does not break into a running one', async () => {
    await open();
    await direct({ holds: true });
    await page.fill('#address-0', 'own.test');
    await calling('runTest', () => page.click('#start'));
    await handLink(HELPDESK, { runs: 9, confirm: true });
    expect(await page.isVisible('#live')).toBe(true);
    await direct({ holds: false });
    await page.evaluate(() => globalThis.fake.finish());
    await run('#accept');
    expect((await lastOrder()).request).toMatchObject({
      ticket: 'INC42',
      options: { runs: 9, confirm: false },
    });
    await testOf('other.test');
    expect(await lastOrder()).toMatchObject({
      request: { ticket: null, options: { runs: 3 } },
      details: { helpdesk: null },
    });
  });

  test('is preset by the administrator, with a language and a site to compare with', async () => {
    await open({ preset: { helpdesk: HELPDESK, compare_with: 'healthy.test', language: 'zh-CN' } });
    await testOf(SITE);
    expect((await lastOrder()).request.addresses).toEqual([SITE, 'healthy.test']);
    expect(await page.textContent('#answer .primary')).toBe('发送给Service desk');
  });
});

describe('the window', () => {
  test('searches, names, compares and deletes kept tests', async () => {
    await open({ kept: FIVE });
    await page.click('.open >> nth=0');
    await page.click('#edit-note');
    await page.fill('#note-text', 'slow since Monday');
    await page.fill('#note-location', 'Leeds');
    await page.fill('#note-label-0', '<i>Portal</i>');
    await page.keyboard.press('Enter');
    await shows('.open', '<i>Portal</i>');
    await page.keyboard.press('Control+f');
    await focused('search');
    await page.keyboard.type('LEEDS since');
    expect(await page.locator('.open').count()).toBe(1);
    await page.keyboard.press('Escape');
    expect(await page.locator('.open').count()).toBe(5);

    await page.click('.delete >> nth=0');
    expect(await callsOf('deleteKept')).toEqual([]);
    await page.click('.delete >> nth=0');
    await gone('#answer');
    await page.click('#pick');
    await page.check('#history input >> nth=0');
    await page.check('#history input >> nth=-1');
    const listed = await page.$$eval('#history li', (rows) => rows.map((row) => row.dataset.id));
    await run('#compare-picked', 'compose');
    expect((await lastCall('compose'))[0].map(({ id }) => id)).toEqual([listed.at(-1), listed[0]]);
  });

  test('remembers its settings, and rewords what is on screen', async () => {
    await open();
    await page.click('#example-download');
    await page.keyboard.press('Control+=');
    await page.keyboard.press('Control+,');
    await page.fill('#own-name', 'Ann');
    await page.selectOption('#unit', 'bytes');
    await page.selectOption('#language', 'zh-CN');
    await shows('#headline', stage.recordings.download.explanations['zh-CN'].answer.headline);
    await open({ remembers: true });
    await testOf(SITE);
    expect([await lastCall('applySettings'), await lastCall('setZoom')]).toEqual([['bytes'], [1.1]]);
    expect([await page.getAttribute('html', 'lang'), (await lastOrder()).details.name]).toEqual([
      'zh-CN',
      'Ann',
    ]);
  });

  test('has a menu for the keyboard, and the browser’s only over text', async () => {
    await open();
    await testOf(SITE);
    await page.focus('#more');
    await page.keyboard.press('Enter');
    await focused('copy-summary');
    await page.keyboard.press('Enter');
    await shows('#notice', 'copied');
    expect(await page.evaluate(() => navigator.clipboard.readText())).toContain('64 KB');
    await page.keyboard.press('Enter');
    await page.keyboard.press('ArrowDown');
    await focused('note');
    await page.keyboard.press('Escape');
    await focused('more');
    const opensMenu = (selector) =>
      page.$eval(selector, (node) =>
        node.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, cancelable: true })),
      );
    expect([await opensMenu('#headline'), await opensMenu('#address-0')]).toEqual([false, true]);
    await menu('save_log');
    await shows('#notice', 'Saved to');
  });

  test('closes a dialog on Esc without stopping the test behind it', async () => {
    await open();
    await direct({ holds: true });
    await page.fill('#address-0', SITE);
    await calling('runTest', () => page.click('#start'));
    await page.keyboard.press('F1');
    await page.waitForSelector('dialog');
    await page.keyboard.press('Escape');
    await gone('dialog');
    expect(await callsOf('cancel')).toEqual([]);
  });
});

/** Those that are not wholly inside the window. */
function hiddenOf(selectors) {
  const isInView = (selector) => {
    const { top, bottom, left, right, height } =
      document.querySelector(selector)?.getBoundingClientRect() ?? {};
    return height > 0 && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  };
  return Promise.all(selectors.map((selector) => page.evaluate(isInView, selector))).then((seen) =>
    selectors.filter((_, index) => !seen[index]),
  );
}

/** A label that is missing shows as its key, and a value that is missing as its name. */
const UNWORDED =
  /\b(help|example|address|side-label|form|tells|stage)-\w+|[a-z]\.(text|meaning|placeholder)\b|\{\$/;

async function expectAccessible(screen, within = 'html') {
  expect.soft((await page.innerText(within)).match(UNWORDED)?.[0], screen).toBeUndefined();
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (within) => globalThis.axe.run(within, { resultTypes: ['violations'] }),
    within,
  );
  expect.soft(violations.map(({ id, nodes }) => `${screen}: ${id} in ${nodes[0].html}`)).toEqual([]);
}

describe.each([
  ['en', 'light'],
  ['en', 'dark'],
  ['zh-CN', 'light'],
  ['zh-CN', 'dark'],
])('in %s, %s', (language, colorScheme) => {
  test('each answer’s cause, owner, next step and proof are in view, and accessible', async () => {
    await open({ kept: FIVE, preset: { language }, colorScheme });
    await expectAccessible('welcome');
    for (const name of FIVE) {
      await page.click(`[data-id=${name}] .open`);
      await shows('#headline', stage.recordings[name].explanations[language].answer.headline);
      await page.waitForSelector('#proof');
      expect
        .soft([name, await hiddenOf(['#headline', '#owner', '#answer .primary', '#proof'])])
        .toEqual([name, []]);
      await expectAccessible(name, 'main');
    }
  });

  // Each language and each scheme once: a dialog's words do not change its colours.
  if ((language === 'en') !== (colorScheme === 'light')) return;

  test('every dialog is accessible, and Esc closes it', async () => {
    await open({ preset: { language, helpdesk: HELPDESK }, colorScheme });
    async function check(name, show) {
      await show();
      await page.waitForSelector('dialog[open]');
      await expectAccessible(name, 'dialog');
      await page.keyboard.press('Escape');
      await gone('dialog');
    }
    await handLink(null);
    await page.waitForSelector('#asked');
    await expectAccessible('asked');
    await direct({ holds: true });
    await calling('runTest', () => page.click('#accept'));
    await expectAccessible('live');
    await direct({ holds: false });
    await page.click('#cancel');
    await page.waitForSelector('#answer');

    for (const item of ['export', 'ask', 'upload', 'just_me', 'settings', 'help', 'about'])
      await check(item, () => menu(item));
    for (const id of ['options', 'edit-note', 'send-back']) await check(id, () => page.click(`#${id}`));
    await check('watch', () => fromMore('watch-this'));
    await page.click('#tab-experiments');
    await check('experiments', () => page.click('#choose-experiments'));
    await direct({ next: 'sign-in', step: 'company_login', change: instead('company_login') });
    await run();
    await check('negotiate', () => page.click('#negotiate'));
    for (const id of ['paste', 'certificate']) await check(id, () => fromMore(id));
    await page.click('#more');
    await expectAccessible('menu', '[role=menu]');
  });
});
