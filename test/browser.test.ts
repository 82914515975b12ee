import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { verifyFiles } from '@chronosplit/workflows';
import { buildSync } from 'esbuild';
import { type Browser, chromium as playwright } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { findChromium } from './support/chromium';
import { scratch } from './support/files';
import { layoutFaults } from './support/layout';
import { readmeExamples } from './support/readme';
import { className, featureName, makeReports, modelName, userName } from './support/reports';

const ROOT = join(import.meta.dirname, '..');
const [{ code, output }] = readmeExamples(readFileSync(join(ROOT, 'docs/workflow.md'), 'utf8'));
// This package depends on all the others, so their built files resolve from here.
const cwd = join(ROOT, 'packages/workflows');

test("the manual's split, model and metrics run in Node", () => {
  const run = spawnSync(process.execPath, ['--input-type=module', '-e', code], { cwd, encoding: 'utf8' });
  expect(run).toMatchObject({ stderr: '', stdout: output });
});

test('and in a browser', ({ skip }) => {
  const chromium = findChromium();
  skip(!chromium, 'there is no chromium on PATH');
  const path = scratch();
  buildSync({
    stdin: { contents: code, resolveDir: cwd },
    bundle: true,
    platform: 'browser',
    tsconfigRaw: {},
    outfile: path('bundle.js'),
  });
  const show = 'console.log = onerror = (text) => document.body.append(text)';
  writeFileSync(
    path('page.html'),
    `<meta charset="utf-8"><body><script>${show}</script><script src="bundle.js"></script>`,
  );
  const flags = [
    '--headless',
    '--disable-gpu',
    '--no-first-run',
    '--disable-background-networking',
    '--disable-component-update',
    '--disable-sync',
  ];
  if (process.getuid?.() === 0) flags.push('--no-sandbox');
  const page = spawnSync(
    chromium,
    [...flags, `--user-data-dir=${path('profile')}`, '--dump-dom', pathToFileURL(path('page.html')).href],
    { encoding: 'utf8' },
  );
  expect(page.stdout).toContain(output.trim());
});

/** Set CHRONOSPLIT_SCREENSHOTS to a folder to keep a picture of each. */
describe.skipIf(!findChromium())('reports', () => {
  const REPORTS =
    `demo/snapshot demo/evaluation demo/calibration demo/drift split folds evaluation calibration card
    drift audit monitor two-classes regression-split regression regression-card regression-drift benchmark
    comparison`.split(/\s+/);
  let folder = '';
  let browser: Browser;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'chronosplit-reports-'));
    await makeReports(folder);
    browser = await playwright.launch({ executablePath: findChromium() });
  }, 600_000);
  afterAll(async () => {
    await browser?.close();
    rmSync(folder, { recursive: true });
  });

  async function open(report, width = 390) {
    const page = await browser.newPage({ viewport: { width, height: 844 } });
    onTestFinished(() => page.close());
    await page.goto(pathToFileURL(join(folder, report, 'report.html')).href);
    return page;
  }

  test.each(REPORTS)('%s reads at 390, 768 and 1,280 px, in light and dark', async (report) => {
    const page = await open(report);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const background = await page.evaluate(
        () => getComputedStyle(document.documentElement).backgroundColor,
      );
      expect(background).toBe(colorScheme === 'dark' ? 'rgb(20, 24, 29)' : 'rgb(255, 255, 255)');
      for (const width of [390, 768, 1280]) {
        await page.setViewportSize({ width, height: 844 });
        expect.soft(await page.evaluate(layoutFaults), `${width} px, ${colorScheme}`).toEqual([]);
        const pictures = process.env.CHRONOSPLIT_SCREENSHOTS;
        const name = `${report.replace('/', '-')}-${width}-${colorScheme}.png`;
        if (pictures) await page.screenshot({ path: join(pictures, name), fullPage: true });
      }
    }
    expect(await page.locator('main').innerText()).not.toMatch(/NaN|undefined|\[object/);
  });

  test('the layout check finds each kind of fault', async () => {
    const page = await open('folds');
    await page.addStyleTag({
      content: `h1{color:#eee} h2{font-size:8px} table{min-width:900px} .rows>svg{width:40px!important} .minor{display:block!important}`,
    });
    const kinds = (await page.evaluate(layoutFaults)).map((fault) => fault.split(':')[0]);
    expect(kinds).toEqual(
      expect.arrayContaining(['faint', 'tiny', 'columns out of view', 'off the page', 'labels overlap']),
    );
  });

  /** The heat map's columns that are whole in view, and its first row's name if that is. */
  const inView = (page) =>
    page.locator('.heat > div').evaluate((box) => {
      const frame = box.getBoundingClientRect();
      const isBetween = (cell, from) => {
        const { left, right } = cell.getBoundingClientRect();
        return left >= from - 1 && right <= frame.right + 1;
      };
      const names = [...box.querySelectorAll('tbody th')];
      const edge = names[0].getBoundingClientRect().right;
      const textsOf = (cells, from) =>
        cells.filter((cell) => isBetween(cell, from)).map((cell) => cell.textContent);
      return {
        weeks: textsOf([...box.querySelectorAll('th[scope=col]')], edge),
        names: textsOf(names, frame.left),
      };
    });

  test.each([
    ['monitor', 390, /^2025-06-(09|16|23)$/],
    ['monitor', 1280, /^2025-06-(09|16|23)$/],
    ['drift', 390, /^2025-(11-24|12-..)$/],
  ])('the heat map of %s opens on the weeks that moved at %i px', async (report, width, moved) => {
    const { weeks } = await inView(await open(report, width));
    expect(weeks).toContainEqual(expect.stringMatching(moved));
  });

  test("the heat map keeps the features' names when it is scrolled to either end", async () => {
    const page = await open('monitor');
    for (const [left, week] of [
      [-10_000, '2025-01-06'],
      [10_000, '2025-12-22'],
    ]) {
      await page.locator('.heat > div').evaluate((box, left) => box.scrollBy({ left }), left);
      const { weeks, names } = await inView(page);
      expect(weeks).toContain(week);
      expect(names).toEqual(expect.arrayContaining([0, 1, 2].map(featureName)));
    }
  });

  test('on a phone, a row of a wide table is a card that labels each value', async () => {
    const page = await open('demo/evaluation');
    const row = page.locator('section:has(> h2:text-is("Classes")) tbody tr').first();
    const labels = await row
      .locator('td.number')
      .evaluateAll((cells) => cells.map((cell) => getComputedStyle(cell, '::before').content));
    expect(labels.slice(0, 6)).toEqual([
      '"Rows"',
      '"Precision"',
      '"Recall"',
      '"F1"',
      '"F1 seen"',
      '"F1 unseen"',
    ]);
  });

  test.each([
    ['split', [0, 1].map(userName)],
    ['evaluation', [0, 1].map(className)],
    ['benchmark', [0, 1].map(className)],
    ['comparison', [1, 2, 3].map(modelName)],
  ])('%s shows long names whole', async (report, names) => {
    const text = await (await open(report)).locator('main').innerText();
    for (const name of names) expect(text).toContain(name);
    expect(text).not.toMatch(/[a-z]…[a-z]/i);
  });

  test.each(['split', 'benchmark'])('%s says that ignored columns are in the download', async (report) => {
    const page = await open(report);
    expect(await page.getByText(/^Ignored columns are still in the files .* download/).isVisible()).toBe(
      true,
    );
  });

  test.each([
    ['card', `Compared with ${modelName(1)}`],
    ['regression-card', 'Compared with the model of "mean.csv"'],
  ])('%s names the champion, and its record still verifies', async (report, heading) => {
    expect(await (await open(report)).locator('h2').allInnerTexts()).toContain(heading);
    expect(await verifyFiles({ record: join(folder, report) })).toMatchObject({ differences: [] });
  });

  test("no report's own text names a flag", () => {
    const flags = REPORTS.flatMap((report) => {
      const page = readFileSync(join(folder, report, 'report.html'), 'utf8');
      return (
        page
          .slice(page.indexOf('<body>'))
          .replace(/<[^>]*>/g, ' ')
          .match(/.{0,40} --[a-z-]+/g) ?? []
      );
    });
    expect(flags).toEqual([]);
  });
});
