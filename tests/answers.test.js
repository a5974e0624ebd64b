// Five kinds of answer as an administrator gets them: on a phone, on a laptop and on paper.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exported, FOLDER, opened, PROGRAM, read, SLOW, violations } from './exported.js';

// Each with its report, and what its administrator must find on paper.
const ANSWERS = [
  ['capped', 'static/samples/download.json', ['remove sndbuf=', 'ss -tim state established', 'curl.exe']],
  ['blocked', 'static/samples/page.json', ['No answer for', 'allow the host', 'embed.js']],
  ['wifi', 'static/samples/path.json', ['Loss begins here', 'check the signal', 'ping -n 300']],
  ['sign-in', 'tests/reports/sign-in.json', ['A sign-in form', 'login.test/sign-in']],
  ['healthy', 'tests/reports/healthy.json', ['No fault found', 'Not looked at']],
];
const [PHONE, LAPTOP] = [
  { width: 390, height: 844 },
  { width: 1366, height: 768 },
];
// Between them the two languages meet each width in each scheme.
const LOOKS = {
  en: [
    [PHONE, 'light'],
    [LAPTOP, 'dark'],
  ],
  zh: [
    [PHONE, 'dark'],
    [LAPTOP, 'light'],
  ],
};

function wordsAboveProof() {
  const range = document.createRange();
  range.setStartBefore(document.body.querySelector('main'));
  range.setEndBefore(document.getElementById('proof'));
  const texts = document.createTreeWalker(range.cloneContents(), NodeFilter.SHOW_TEXT);
  const words = [];
  while (texts.nextNode()) words.push(...(texts.currentNode.data.match(/\S*\w\S*/g) ?? []));
  return words;
}

/** What sticks out of the screen or out of its own box. A waterfall's names are shortened on purpose. */
function cutOff() {
  const shown = [...document.querySelectorAll('main *:not(.unseen, svg *)')].filter((element) =>
    element.checkVisibility({ visibilityProperty: true }),
  );
  const isCut = (element) => {
    const { left, right } = element.getBoundingClientRect();
    const clips =
      globalThis.getComputedStyle(element).overflowX !== 'visible' &&
      !(element instanceof globalThis.SVGElement);
    return left < 0 || right > innerWidth || (clips && element.scrollWidth > element.clientWidth + 1);
  };
  return shown
    .filter((it) => !it.closest('.lane .name, .bar') && isCut(it))
    .map((it) => it.outerHTML.slice(0, 120));
}

const settled = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 4; frame++) await new Promise(globalThis.requestAnimationFrame);
  });

test.each(
  ANSWERS.flatMap((answer) => ['en', 'zh'].map((language) => [answer[0], language, ...answer.slice(1)])),
)(
  'the %s report in %s is whole and accessible on a phone, on a laptop and on paper',
  SLOW,
  async (name, language, file, printed) => {
    const { page, trouble } = await opened(exported(read(file), `${name}-${language}`, language), {
      viewport: PHONE,
    });
    for (const [viewport, colorScheme] of LOOKS[language]) {
      await page.setViewportSize(viewport);
      await page.emulateMedia({ colorScheme });
      await settled(page);
      await page.screenshot({ path: join(FOLDER, `${name}-${language}-${viewport.width}.png`) });
      for (const box of await page.locator('#headline, #owner, #proof, #fix > h3:first-child').all()) {
        const { y, height } = await box.boundingBox();
        expect(y + height).toBeLessThan(viewport.height);
      }
      const tabs = await page.getByRole('tab').all();
      for (const [index, tab] of [...tabs.entries()].reverse()) {
        await tab.click();
        expect(await page.evaluate(cutOff)).toEqual([]);
        // axe is slow, so the other tabs meet it in one look alone.
        if (index === 0 || (language === 'en' && viewport === PHONE))
          expect(await violations(page)).toEqual([]);
      }
    }

    const pdf = join(FOLDER, `${name}-${language}.pdf`);
    await page.pdf({ path: pdf, format: 'A4' });
    if (language === 'en') {
      expect((await page.evaluate(wordsAboveProof)).length).toBeLessThan(60);
      expect(await page.textContent('main')).not.toMatch(
        /administrator|this report to|[Yy]our (computer|line|Wi-Fi|IT)/,
      );
    }
    if (language === 'en' && process.platform === 'linux') {
      const text = execFileSync('pdftotext', ['-raw', pdf, '-']).toString().replace(/\s+/g, ' ');
      // The method ends the last tab.
      for (const words of [...printed, 'Method']) expect(text).toContain(words);
    }
    expect(trouble).toEqual([]);
    await page.close();
  },
);

test.each(['en', 'zh'])(
  'who else has it is whole and accessible on a phone in %s',
  SLOW,
  async (language) => {
    const to = join(FOLDER, `who-else-${language}.html`);
    execFileSync(PROGRAM, ['show', 'tests/reports/groups/vpn', '--to', to, '--lang', language], {
      stdio: 'pipe',
    });
    const { page, trouble } = await opened(to, { viewport: PHONE }, '#group');
    await page.screenshot({ path: join(FOLDER, `who-else-${language}-390.png`) });
    expect(await page.locator('tbody tr').count()).toBe(12);
    expect([await page.evaluate(cutOff), await violations(page), trouble]).toEqual([[], [], []]);
    await page.close();
  },
);
