import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../../../test/support/chromium';
import { scratch } from '../../../test/support/files';
import { serve, windows } from './support';

const executablePath = findChromium();
const isSkipped = !executablePath;
if (isSkipped)
  process.stderr.write('The tests of the web page were skipped: there is no chromium on PATH.\n');

/** Set CHRONOSPLIT_SCREENSHOTS to a folder to keep a picture of each step. */
async function open(url) {
  const browser = await chromium.launch({ executablePath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
  await page.goto(url);
  const folder = process.env.CHRONOSPLIT_SCREENSHOTS;
  return {
    page,
    faults,
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    async sees(text, picture) {
      await page.getByText(text).first().waitFor();
      if (folder && picture) await page.screenshot({ path: join(folder, `${picture}.png`) });
    },
  };
}

const file = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

test.skipIf(isSkipped)(
  'a file is dropped, mapped and split; predictions are scored; runs are compared',
  { timeout: 300_000 },
  async () => {
    const server = await serve();
    const { page, faults, press, sees } = await open(server.url);
    const home = () => page.getByRole('link', { name: 'chronosplit' }).click();
    const path = scratch({
      'tracker.csv': windows().replace('user_id', 'person').replace('label', 'activity'),
    });
    await sees('Nothing has been uploaded yet.', '1-empty');
    // A real drop, which a page's own script cannot imitate.
    const { x, y } = await page.locator('.drop').boundingBox();
    const devtools = await page.context().newCDPSession(page);
    const data = { items: [], files: [path('tracker.csv')], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await devtools.send('Input.dispatchDragEvent', { type, x: x + 50, y: y + 50, data });
    }
    await sees('4 columns and 2,400 rows');
    await press('Split');
    await sees('the likeliest is', '2-failed');
    await page.getByRole('link', { name: 'Back to the columns' }).click();
    const split = async (picture, cuts = '') => {
      await page.locator('[name=user]').selectOption('person');
      await page.locator('[name=label]').selectOption('activity');
      await page.getByText('More settings').click();
      await page.locator('[name=strategy]').selectOption(cuts);
      await sees('Map the columns', picture);
      await press('Split');
      await page.getByRole('status').waitFor();
      await page.frameLocator('iframe').getByRole('heading', { level: 1 }).waitFor();
    };
    await split('3-columns');
    await sees('Drop predictions here', '4-snapshot');

    const snapshot = page.url();
    for (const [name, guess] of [
      ['perfect.csv', (row) => ['sit', 'walk', 'run'][(row % 400) % 3]],
      ['lazy.csv', () => 'sit'],
    ]) {
      await page.goto(snapshot);
      await sees('Drop predictions here');
      const rows = Array.from({ length: 2400 }, (_, row) => `${row},${guess(row)}\n`);
      await page.locator('[type=file]').setInputFiles(file(name, `row_id,prediction\n${rows.join('')}`));
      await sees(`Evaluate · ${name}`);
      await page.frameLocator('iframe').getByRole('heading', { level: 1 }).waitFor();
    }
    await sees('Back to the snapshot', '5-evaluation');
    await home();
    for (const name of ['perfect.csv', 'lazy.csv'])
      await page.getByLabel(`Compare Evaluate · ${name}`).check();
    // Five seen users with 280, 60 and 60 windows each, and one held out with 400.
    await sees('train: 1,400 · validation: 300 · test: 700', '6-runs');
    await press('Compare');
    await sees('Comparison', '7-comparison');
    // 234 of the 700 test windows are `sit`.
    expect(
      await page
        .getByRole('row', { name: /^accuracy/ })
        .getByRole('cell')
        .allTextContents(),
    ).toEqual(['accuracy', '1', '0.334']);

    await home();
    await page.getByRole('link', { name: 'tracker.csv', exact: true }).click();
    await split(undefined, 'global-time');
    await home();
    await sees('Tick two or more');
    for (const tick of await page.locator('[aria-label^="Compare Split"]:enabled').all()) await tick.check();
    await press('Compare');
    await sees('Where the windows went', '8-diff');
    expect(
      await page
        .getByRole('row', { name: /^strategy/ })
        .getByRole('cell')
        .allTextContents(),
    ).toEqual(['strategy', 'per-user', 'global-time']);
    expect(faults).toEqual([]);
  },
);

test.skipIf(isSkipped)("the page asks for the token, and shows users' text as text", async () => {
  const token = 'a-token-for-this-test';
  const { page, faults, press, sees } = await open((await serve(['--token', token])).url);
  await page.getByLabel('Token').fill('wrong');
  await press('Sign in');
  await sees("Send the server's token", '9-sign-in');
  await page.getByLabel('Token').fill(token);
  await press('Sign in');
  const table = windows(6, 20).replace('pulse', '<u>pulse').replaceAll('sit', '<u>sit');
  await page.locator('[type=file]').setInputFiles(file('<u>.csv', table));
  await sees('<u>sit');
  expect(await page.locator('h1').textContent()).toBe('<u>.csv');
  expect(await page.locator('u').count()).toBe(0);
  await press('Split');
  await page.frameLocator('iframe').getByText('<u>sit').first().waitFor({ state: 'attached' });
  expect(faults).toEqual([]);
});
