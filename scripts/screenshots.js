// Pictures the window with each of five saved reports, after `npm run build`.
// Usage: node scripts/screenshots.js [FOLDER [en|zh-CN [light|dark]]]
import { join } from 'node:path';
import { FIVE, SCREEN, setStage } from '../tests/window/stage.js';

const [folder = 'target/screenshots', language = 'en', colorScheme = 'light'] = process.argv.slice(2);
const stage = await setStage();
const page = await stage.open({ kept: FIVE, preset: { language }, colorScheme, viewport: SCREEN });
for (const name of FIVE) {
  await page.click(`[data-id=${name}] .open`);
  await page.mouse.move(0, 0);
  await page.waitForSelector('#proof');
  // Charts are drawn over the next few frames.
  await page.waitForTimeout(1000);
  const path = join(folder, `window-${name}.png`);
  await page.screenshot({ path });
  console.log(path);
}
await stage.close();
