import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { findChromium } from './support/chromium';
import { scratch } from './support/files';
import { readmeExamples } from './support/readme';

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
