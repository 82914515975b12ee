// Makes the README's two pictures from the demo's data: `node apps/server/screenshots.mjs`, after a build.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { findChromium } from '../../test/support/chromium.ts';
import { CLI, startServer } from './test/server.mjs';

const IMAGES = join(import.meta.dirname, '../../docs/images');
const WIDTH = 980;

const executablePath = findChromium();
if (!executablePath) throw new Error('There is no chromium on PATH.');
await using cleanup = new AsyncDisposableStack();
const folder = mkdtempSync(join(tmpdir(), 'chronosplit-screenshots-'));
cleanup.defer(() => rmSync(folder, { recursive: true, force: true }));
const chronosplit = (words) =>
  execFileSync(process.execPath, [CLI, ...words.split(' ')], { cwd: folder, stdio: 'ignore' });
chronosplit('demo --out demo');
// A second model for the same rows, which knows only the pulse.
chronosplit('split demo/synthetic-windows.parquet --critical heart_rate --features heart_rate --out pulse');
chronosplit('predict --snapshot pulse --model baseline --out pulse-only.parquet');

const server = await startServer(join(folder, 'data'));
cleanup.defer(() => server.stop());
async function run(kind, options, name) {
  const { id, error } = await server.run(kind, options);
  if (error) throw new Error(error.detail);
  if (name) await server.call('PATCH', `/runs/${id}`, { body: { name } });
  return id;
}
const upload = async (name) => (await server.uploadFile(join(folder, name))).id;
const snapshot = await run('split', {
  inputs: [await upload('demo/synthetic-windows.parquet')],
  critical: ['heart_rate'],
});
const first = await run('evaluate', {
  snapshot,
  predictions: await run('predict', { snapshot, model: 'baseline' }),
});
const second = await run(
  'evaluate',
  { snapshot, predictions: await upload('pulse-only.parquet') },
  'Pulse only',
);
const comparison = await run('compare', { first, second });

const browser = await chromium.launch({ executablePath });
cleanup.defer(() => browser.close());
mkdirSync(IMAGES, { recursive: true });
for (const [name, id, lastCard, colorScheme] of [
  ['snapshot', snapshot, 'Models', 'light'],
  ['comparison', comparison, 'Verdict', 'dark'],
]) {
  const page = await browser.newPage({ viewport: { width: WIDTH, height: 1400 }, colorScheme });
  await page.goto(`${server.url}/#/runs/${id}`);
  const { y, height } = await page.getByRole('region', { name: lastCard }).boundingBox();
  await page.screenshot({
    path: join(IMAGES, `${name}.png`),
    clip: { x: 0, y: 0, width: WIDTH, height: y + height + 14 },
  });
}
