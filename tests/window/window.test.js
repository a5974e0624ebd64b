// The window's front end in Chromium, over the fake backend.
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { FIVE, setStage } from './stage.js';

vi.setConfig({ testTimeout: 120_000, hookTimeout: 120_000 });

const SITE = 'https://site.test/file';
const PASTED = `curl '${SITE}' -H 'Cookie: id=hush'`;
const HELPDESK = { name: 'Service desk', address: 'desk@corp.test' };
const NO_LOGIN = { headers: [], certificate: null, origin: null };
const NARROW = { width: 720, height: 600 };
const problem = (code) => ({ code, text: { title: code, advice: '' } });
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

/** Gives the first address, and leaves its field. */
async function enter(address) {
  await page.fill('#address-0', address);
  await page.keyboard.press('Tab');
}

async function uploadTo(address) {
  await menu('upload');
  await page.fill('#upload-address', address);
  await page.check('#upload-confirm');
  await calling('upload', () => page.click('#start-upload'));
}

/** The second click comes once the first has had its effect, as a hand's does. */
async function doubleClick(selector, effect) {
  await page.click(selector);
  await effect();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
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
    expect((await lastOrder()).request.ticket).toBe(null);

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

  test('a certificate and headers go to the origin that they were given for, and to no other', async () => {
    await open();
    await direct(SIGN_IN);
    await setOption('headers', 'Cookie: id=hush');
    await testOf(SITE);
    await fromMore('certificate');
    await shows('dialog', 'only to https://site.test.');
    await page.click('#certificate-file');
    await page.fill('#certificate-password', 'word');
    await run('#use-certificate');
    for (const other of ['other.test', 'http://site.test/file', 'site.test:8443', 'cdn.site.test']) {
      await testOf(other);
      expect((await lastOrder()).secrets).toMatchObject(NO_LOGIN);
    }
    await testOf(`${SITE}s`);
    expect((await lastOrder()).secrets).toMatchObject({
      headers: ['Cookie: id=hush'],
      certificate: { id: 'file-1', password: 'word' },
      origin: 'https://site.test',
    });
  });

  test.each([
    ['before', () => setOption('headers', 'Cookie: id=hush').then(() => enter(SITE))],
    ['after', () => enter(SITE).then(() => setOption('headers', 'Cookie: id=hush'))],
  ])('headers typed %s an address stay with it, tested or not, and say so', async (_, give) => {
    await open();
    await give();
    await shows('#address-notes', 'go only to https://site.test.');
    await enter('other.test');
    await shows('#address-notes', 'for https://site.test are not used');
    await page.click('#options');
    await shows('#login-origin', 'https://other.test');
    expect(await page.inputValue('#headers')).toBe('');
    await page.keyboard.press('Escape');

    await uploadTo('inbox.test/drop');
    await page.waitForSelector('#answer');
    expect((await lastCall('upload'))[0].secrets).toMatchObject(NO_LOGIN);
    await page.click('#options');
    await page.click('.other-login button');
    await page.keyboard.press('Escape');
    await testOf(SITE);
    expect((await lastOrder()).secrets).toMatchObject(NO_LOGIN);
  });

  test('headers never fall to the second address', async () => {
    await open({ preset: { compare_with: 'healthy.test' } });
    await setOption('headers', 'Cookie: id=hush');
    await run();
    expect((await lastOrder()).secrets).toMatchObject(NO_LOGIN);

    await page.click('#new-test');
    await enter(SITE);
    await setOption('headers', 'Cookie: id=hush');
    await direct({ next: 'healthy' });
    await run();
    expect((await lastOrder()).secrets.origin).toBe('https://site.test');
    await page.click('#tab-experiments');
    await page.click('#choose-experiments');
    await page.check('dialog input >> nth=0');
    await calling('experiment', () => page.click('#experiment-1'));
    expect((await lastCall('experiment')).slice(1, 3)).toMatchObject([
      { addresses: ['healthy.test'] },
      NO_LOGIN,
    ]);
  });

  test.each([
    PASTED,
    `$ curl '${SITE}' \\\n  -b id=hush`,
    `wget --header 'Cookie: id=hush' ${SITE}`,
    'ann:hush@site.test/file',
    `${SITE}?token=hush`,
  ])('the secret in %j shows in no field, with the focus or without', async (secret) => {
    async function expectMasked(field) {
      await page.focus(field);
      await expect.poll(() => page.inputValue(field)).toBe(SITE);
      const values = await page.$$eval('input', (inputs) => inputs.map((input) => input.value));
      expect([...values, await page.innerText('body')].join()).not.toContain('hush');
    }
    await open();
    await page.evaluate((text) => navigator.clipboard.writeText(text), secret);
    await focused('address-0');
    for (let pastes = 0; pastes < 2; pastes++) {
      await page.keyboard.press('Control+v');
      await expectMasked('#address-0');
    }
    await page.click('#welcome-watch');
    await expectMasked('#watch-0');
    await page.keyboard.press('Escape');
    await page.click('#welcome-ask');
    await expect.poll(() => page.inputValue('#ask-0')).toBe(SITE);
    await page.keyboard.press('Escape');
    await direct({ holds: true });
    await calling('runTest', () => page.click('#start'));
    await expectMasked('#address-0');
    expect((await lastOrder()).request.addresses).toEqual([secret]);
  });

  test('a password can be typed by hand, outlives a stray key, and is left out of an edited address', async () => {
    await open();
    await focused('address-0');
    await page.keyboard.type('ann:hush@site.test/file');
    await run();
    await page.focus('#address-0');
    expect(await page.inputValue('#address-0')).toBe(SITE);
    for (const key of ['End', 'x', 'Backspace']) await page.keyboard.press(key);
    await run();
    await page.focus('#address-0');
    for (const key of ['End', 's']) await page.keyboard.press(key);
    await run();
    expect((await callsOf('runTest')).flatMap(([order]) => order.request.addresses)).toEqual([
      'ann:hush@site.test/file',
      'ann:hush@site.test/file',
      `${SITE}s`,
    ]);
  });

  test('a paste is neither drawn nor tested until the backend has read it', async () => {
    await open();
    await direct({ stalled: ['describeAddress'] });
    await page.fill('#address-0', PASTED);
    for (const key of ['x', 'Enter']) await page.keyboard.press(key);
    expect(await page.$eval('#address-0', (field) => getComputedStyle(field).color)).toBe('rgba(0, 0, 0, 0)');
    expect([await page.isVisible('#start'), await callsOf('runTest')]).toEqual([true, []]);
  });

  test('a paste that cannot be read is hidden as well', async () => {
    await open();
    await page.fill('#address-0', 'curl -b id=hush');
    await expect.poll(() => page.inputValue('#address-0')).toBe('Pasted request');
  });

  test('an address with a token is said to be opened once, and is neither watched nor confirmed', async () => {
    await open();
    await shows('#address-notes', 'A page is loaded several times');
    await page.fill('#address-0', `${SITE}?token=hush`);
    await shows('#address-notes', 'this test uses it up');
    await page.click('#welcome-watch');
    await page.waitForSelector('#start-watch:disabled');
    await page.keyboard.press('Enter');
    await page.keyboard.press('Escape');
    await run();
    await page.click('#more');
    await page.waitForSelector('#again');
    expect(await page.locator('#watch-this, #confirm-0').count()).toBe(0);
    expect(await callsOf('watch')).toEqual([]);
  });

  test('a watch that ends on a refused password says so, and keeps its chart', async () => {
    await open();
    await direct({ holds: true });
    await page.click('#welcome-watch');
    await page.fill('#watch-0', 'ann:hush@site.test');
    await page.click('#start-watch');
    await page.waitForSelector("#watching[data-samples='1']");
    await page.evaluate((refusal) => globalThis.fake.finish(refusal), problem('password_refused'));
    await shows('[role=alert]', 'password_refused');
    await shows("#watching[data-samples='1']", 'The watch has stopped');
    await page.click('#new-test');
    await gone('#watching');
  });

  test('a pasted request is kept while the window is open, unseen, and asked for after that', async () => {
    await open();
    await direct(SIGN_IN);
    await testOf(SITE);
    await fromMore('paste');
    await page.fill('#pasted', PASTED);
    await direct({ next: 'download', step: null, change: {} });
    await run('#test-pasted');
    expect(await page.inputValue('#address-0')).toBe(SITE);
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

  test.each(['would_replace', 'may_replace'])(
    'after %s, only a yes to that host and file replaces it',
    async (code) => {
      await open();
      await direct({ occupied: problem(code) });
      await uploadTo('ann:hush@inbox.test/dav/Q3 plan.xls');
      await focused('replace-no');
      expect((await page.innerText('#replace-yes')).trim()).toBe(
        'Yes, replace /dav/Q3 plan.xls on inbox.test',
      );
      await page.keyboard.press('Enter');
      await gone('dialog');

      await uploadTo('inbox.test/a');
      await page.click('#replace-other');
      expect(await page.inputValue('#upload-address')).toBe('inbox.test/a');
      await page.check('#upload-confirm');
      await calling('upload', () => page.click('#start-upload'));
      await run('#replace-yes', 'upload');
      await uploadTo('inbox.test/a');
      await page.waitForSelector('#replace-no');
      expect((await callsOf('upload')).map(([, , replace]) => replace)).toEqual([
        false,
        false,
        false,
        true,
        false,
      ]);
    },
  );
});

describe('a slip of the hand', () => {
  test('a double click or Enter twice does not cancel the test that it began', async () => {
    await open();
    await testOf(SITE);
    await direct({ holds: true });
    const running = () => page.waitForSelector('#live .side-0 [data-plot=speed]');
    const twice = (field, key) => async () => {
      await page.press(field, key);
      await running();
      await page.keyboard.press(key);
    };
    for (const slip of [
      () => doubleClick('#start', running),
      twice('#address-0', 'Enter'),
      twice('#start', 'Enter'),
      twice('#start', 'Space'),
    ]) {
      await calling('runTest', slip);
      expect(await callsOf('cancel')).toEqual([]);
      await page.evaluate(() => globalThis.fake.finish());
      await page.waitForSelector('#answer');
    }
  });

  test('a double click on Stop watching starts no test', async () => {
    await open();
    await direct({ holds: true });
    await page.fill('#address-0', SITE);
    await page.click('#welcome-watch');
    await page.click('#start-watch');
    await page.waitForSelector("#watching[data-samples='1']");
    await doubleClick('#cancel', () => page.waitForSelector('#answer'));
    expect([await page.isVisible('#start'), await callsOf('runTest')]).toEqual([true, []]);
  });

  test('a button that steps takes both clicks', async () => {
    await open();
    await page.click('#settings');
    await page.dblclick('#larger');
    expect(await callsOf('setZoom')).toEqual([[1.1], [1.25]]);
  });

  test('the bin deletes one test at a double click, and Undo brings each back', async () => {
    await open({ kept: FIVE });
    const listed = () => page.$$eval('#history li', (rows) => rows.map((row) => row.dataset.id));
    const all = await listed();
    await page.click('.open >> nth=0');
    await page.waitForSelector('#answer');
    await doubleClick('.delete >> nth=0', () => gone('#answer'));
    expect([await callsOf('deleteKept'), await callsOf('openKept')]).toEqual([[[all[0]]], [[all[0]]]]);
    await page.dblclick('.delete >> nth=0');
    await expect.poll(listed).toEqual(all.slice(2));
    await page.dblclick('#undo');
    await expect.poll(listed).toEqual(all.slice(1));
    await page.click('#undo');
    await page.waitForSelector(`[data-id=${all[0]}] [aria-current=true]`);
    expect([await listed(), await page.isVisible('#undo')]).toEqual([all, false]);
  });

  test('Esc saves a note, a link does not lose it, and only Cancel drops it', async () => {
    await open();
    await testOf(SITE);
    const note = async (text) => {
      await page.click('#edit-note');
      const before = await page.inputValue('#note-text');
      await page.fill('#note-text', text);
      return before;
    };
    await note('since Monday');
    await page.keyboard.press('Escape');
    await gone('dialog');
    expect((await lastCall('annotate'))[1]).toBe('since Monday');
    await note('never mind');
    await page.click('#drop-note');
    expect(await note('since Tuesday')).toBe('since Monday');
    await handLink(null);
    await page.click('.open');
    expect(await note('')).toBe('since Tuesday');
  });

  test('a stray key in the address loses nothing of a request, even if that address is tested', async () => {
    const asked = { request: { ticket: 'INC42', options: { runs: 9 } }, details: { helpdesk: HELPDESK } };
    await open();
    await handLink(HELPDESK, { runs: 9 });
    await run('#accept');
    await page.focus('#address-0');
    for (const key of ['End', 'x', 'Backspace']) await page.keyboard.press(key);
    await run();
    expect(await lastOrder()).toMatchObject(asked);

    await testOf(`${SITE}x`);
    expect(await lastOrder()).toMatchObject({ request: { ticket: null }, details: { helpdesk: null } });
    await testOf(SITE);
    expect([(await lastOrder()).request.ticket, await mainButton()]).toEqual(['INC42', 'send-back']);
  });

  test('“Compare with before” keeps the ticket and Send back, for the next run too', async () => {
    await open();
    await handLink(HELPDESK);
    await run('#accept');
    await run();
    await calling('compose', () => fromMore('before-0'));
    await gone('#cancel');
    expect(await mainButton()).toBe('send-back');
    await run();
    expect(await lastOrder()).toMatchObject({
      request: { ticket: 'INC42' },
      details: { helpdesk: HELPDESK },
    });
  });

  test('a ticket goes to another address only when the user says so', async () => {
    await open();
    await enter('stie.test');
    await setOption('ticket', 'INC7');
    await enter(SITE);
    await shows('#address-notes', 'Ticket INC7 belongs to the earlier address');
    await page.click('#keep-ticket');
    await run();
    expect((await lastOrder()).request.ticket).toBe('INC7');
  });

  test('a link with brackets or words round it is opened, and not tested', async () => {
    const request = { addresses: [SITE], ticket: 'INC42', options: stage.recordings.download.report.options };
    const link = `burstscope://test?${encodeURIComponent(JSON.stringify({ request, helpdesk: null }))}`;
    for (const text of [`<${link}>`, `Please open ${link} today`]) {
      await open();
      await page.fill('#address-0', text);
      await page.keyboard.press('Enter');
      await shows('#asked', 'INC42');
      expect([await callsOf('readLink'), await callsOf('runTest')]).toEqual([[[text]], []]);
    }
  });

  test('the drawer makes way for a test, and Esc closes it before it stops one', async () => {
    await open({ viewport: NARROW });
    await direct({ holds: true });
    await page.fill('#address-0', SITE);
    await page.click('#unfold');
    await page.click('#tools');
    await page.click('#watch');
    await page.click('#start-watch');
    await page.waitForSelector("#watching[data-samples='1']");
    await gone('nav');
    await page.click('#unfold');
    await page.keyboard.press('Escape');
    await gone('nav');
    expect(await callsOf('cancel')).toEqual([]);
    await calling('cancel', () => page.keyboard.press('Escape'));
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
    await gone('#answer');
    await page.click('#pick');
    await page.check('#history input >> nth=0');
    await page.check('#history input >> nth=-1');
    const listed = await page.$$eval('#history li', (rows) => rows.map((row) => row.dataset.id));
    await run('#compare-picked', 'compose');
    expect((await lastCall('compose'))[0].map(({ id }) => id)).toEqual([listed.at(-1), listed[0]]);
  });

  test('a comparison is no new test, is reached again from either, and can be called before and after', async () => {
    await open({ kept: FIVE });
    await page.click('#pick');
    for (const id of ['page', 'path']) await page.check(`[data-id=${id}] input`);
    await run('#compare-picked', 'compose');
    const [picks] = await lastCall('compose');
    await calling('compose', () => fromMore('before-after'));
    expect((await lastCall('compose')).slice(0, 2)).toEqual([picks, true]);
    expect(await page.locator('.open').count()).toBe(5);
    for (const id of ['page', 'path']) {
      await calling('openKept', () => page.click(`[data-id=${id}] .open`));
      await calling('compose', () => fromMore('pair-0'));
      expect((await lastCall('compose'))[0]).toEqual(picks);
    }
  });

  test('what to do is in sight for every report, with a button for each thing that it says', async () => {
    await open({ kept: FIVE });
    for (const name of FIVE.filter((name) => name !== 'healthy')) {
      await calling('openKept', () => page.click(`[data-id=${name}] .open`));
      await shows('#headline', stage.recordings[name].explanations.en.answer.headline);
      const { y, height } = await page.locator('#what-to-do').boundingBox();
      expect(y + height).toBeLessThan(page.viewportSize().height);
    }
    await page.click('[data-id=path] .open');
    await page.click('#advised-export');
    await page.waitForSelector('dialog #save');
  });

  test('three or more say who else has it, in a table that sorts and whose rows open their reports', async () => {
    await open({ kept: FIVE });
    await page.click('#pick');
    await page.click('#tick-all');
    await calling('groupKept', () => page.click('#compare-picked'));
    await shows('#group-headline', 'slow through the VPN');
    expect(await page.locator('#group .lane .dot').count()).toBe(12);
    const first = page.locator('#group tbody tr').first();
    await page.click('#group .sorts >> nth=0');
    await page.click('#group .sorts >> nth=0');
    const sorted = await first.textContent();
    await calling('openMember', () => first.getByRole('button').click());
    const opened = stage.group.en.rows.find(({ cells }) => sorted.includes(cells[0]));
    expect(await lastCall('openMember')).toEqual([opened.report]);
    await page.click('#back');
    await focused('group-headline');
    expect(await first.textContent()).toBe(sorted);
    await calling('exportGroup', () => page.click('#export-group-csv'));
    expect(await lastCall('exportGroup')).toEqual(['csv', true]);
  });

  test('leaves the choice of a capture’s connection open, until one is picked or its site is named', async () => {
    const lastPick = async () => (await lastCall('compose'))[0][0];
    await open();
    await page.evaluate(() => globalThis.fake.hand([{ kind: 'capture', file: 0, name: 'all.pcap' }]));
    await page.fill('#site-0', ' site.test ');
    expect(await lastPick()).toMatchObject({ connection: null, site: null });
    await calling('compose', () => page.keyboard.press('Enter'));
    expect(await lastPick()).toMatchObject({ connection: null, site: 'site.test' });
    await calling('compose', () => page.selectOption('#connection-0', '1'));
    expect(await lastPick()).toMatchObject({ connection: 1, site: null });
    await expect.poll(() => page.inputValue('#site-0')).toBe('');

    await direct({ failures: { compose: problem('no_such_site') } });
    await page.fill('#site-0', 'none.test');
    await page.click('#find-site-0');
    await shows('[role=alert]', 'no_such_site');
    expect([await page.inputValue('#site-0'), await page.isVisible('#answer')]).toEqual(['none.test', true]);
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
    await direct({ occupied: problem('would_replace') });
    await check('replace', () => uploadTo(SITE));
    await page.click('#more');
    await expectAccessible('menu', '[role=menu]');
  });
});

describe('what is slow', () => {
  const SEARCH = { kind: 'clicking', name: 'Search', control: null };
  const tell = (stage, host = null) =>
    page.evaluate((live) => globalThis.fake.tell({ event: 'page', live }), {
      side: 0,
      stage,
      host,
      elapsed_ms: 0,
      load: null,
    });

  test('is asked on the first screen, is recorded at once, and is the same when tested again', async () => {
    await open();
    await direct({ next: 'page', signIns: ['https://site.test'] });
    await page.check('#slow-clicking');
    await page.fill('#slow-name', 'Search');
    await testOf(SITE);
    await run();
    const asked = (await callsOf('runTest')).map(([{ request }, pages]) => [request.action, pages]);
    expect(asked).toEqual([
      [SEARCH, 'action'],
      [SEARCH, 'action'],
    ]);

    await menu('new_test');
    expect(await page.isChecked('#slow-opening')).toBe(true);
    await shows('#sign-ins', 'site.test');
    await page.click('#forget-sign-ins');
    await gone('#sign-ins');
  });

  test('travels in a link, and is shown before the user agrees', async () => {
    await open();
    await menu('ask');
    await page.fill('#ask-0', SITE);
    await page.check('#ask-slow-saving');
    await expect.poll(() => page.inputValue('#link')).toContain('saving');
    const link = await page.inputValue('#link');
    await page.click('#close');
    await page.fill('#address-0', link);
    await page.click('#start');
    await shows('#asked-action', 'The Save is real');
    await run('#accept');
    const [{ request }, pages] = await lastCall('runTest');
    expect([request.action.kind, pages]).toEqual(['saving', 'action']);
  });

  test('pictures reach History or an export only by choice, after a preview, and never a redacted one', async () => {
    await open();
    const { load } = stage.recordings.page.report.sides[0];
    const jpeg = (
      await page.screenshot({ type: 'jpeg', clip: { x: 0, y: 0, width: 40, height: 20 } })
    ).toString('base64');
    const pictures = [0, 900].map((at_ms) => ({ at_ms, jpeg }));
    const screen = { progress: [], content_ms: 900, offers_sign_in: true };
    await direct({ next: 'page', change: { load: { ...load, pictures, screen } } });
    await testOf(SITE);
    await page.click('#tab-page');
    await shows('#panel-page .pictures li:last-child', /Drawn at 900 ms\s+not signed in/);
    await calling('keepPictures', () => page.click('#keep-pictures'));
    await shows('#keep-pictures', 'Take them out');

    const exported = async (choose) => {
      await menu('export');
      await page.uncheck('#redact');
      await choose();
      const previewed = await page.locator('#preview img').count();
      await calling('export', () => page.click('#save'));
      await gone('dialog');
      return [previewed, (await lastCall('export'))[0].pictures];
    };
    const include = () => page.check('#with-pictures');
    expect(await exported(() => {})).toEqual([0, undefined]);
    expect(await exported(include)).toEqual([2, true]);
    expect(await exported(() => include().then(() => page.check('#redact')))).toEqual([0, undefined]);
  });

  test('a hanging page names whom it waits for, and its first answer can be kept before it is checked', async () => {
    await open();
    await direct({ next: 'page', holds: true });
    await page.fill('#address-0', SITE);
    await calling('runTest', () => page.click('#start'));
    await tell('cold', 'cdn.test');
    await shows('#browsing [role=status]', 'waiting for cdn.test');
    await page.evaluate(() => globalThis.fake.answerEarly());
    await tell('without_host', 'cdn.test');
    await shows('#early [role=status]', 'without cdn.test');
    const first = await page.textContent('#early #headline');
    await calling('cancel', () => page.click('#keep-early'));
    expect(await page.textContent('#answer #headline')).toBe(first);
  });

  test('where our browser is kept out, the user’s own records it, and the ticket goes along', async () => {
    await open();
    await handLink(HELPDESK);
    await direct({ ...SIGN_IN, change: { ...SIGN_IN.change, evidence: 'browser' } });
    await run('#accept');
    expect(await mainButton()).toBe('own-browser');
    await page.click('#own-browser');
    await shows('#own-steps', 'chrome://net-export');
    await page.check('#own-Safari');
    await shows('#own-steps', 'Export');
    await direct({ next: 'page' });
    await calling('annotate', () =>
      page.evaluate(() => globalThis.fake.hand([{ kind: 'capture', file: 0, name: 'a.har' }])),
    );
    expect(await lastCall('annotate')).toMatchObject(['INC42', '', { helpdesk: HELPDESK }]);
  });

  test('a watch loads a page, lets the user sign in, and is told of at the next start if it was killed', async () => {
    await open();
    await direct({ next: 'page' });
    await testOf(SITE);
    await direct({ holds: true });
    await fromMore('watch-this');
    await calling('watch', () => page.click('#start-watch'));
    expect((await lastCall('watch'))[2]).toBe('load');
    await tell('signing_in');
    await page.waitForSelector('#browsing[data-stage=signing_in]');
    await tell('cold');
    await page.waitForSelector('#watching[data-samples="1"] #watch-run');

    await open({ remembers: true });
    await shows('[role=alert]', 'The last watch was cut off');
    await open({ remembers: true });
    expect(await page.isVisible('[role=alert]')).toBe(false);
  });
});
