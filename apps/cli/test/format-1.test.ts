import { cpSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { FORMAT_1, readJson, scratch, sql } from '../../../test/support/files';

function json(...args) {
  const { status, stdout, stderr } = chronosplit([...args, '--json'], { cwd: FORMAT_1 });
  expect(status, stderr + stdout).toBe(0);
  return JSON.parse(stdout);
}

test.each([
  ['benchmark/snapshot', 'benchmark/table.csv'],
  ['several-files/snapshot', 'several-files/lr=0.1/delta'],
  ['moved-back/extended', 'moved-back/backfilled.csv'],
  ['first-rules/labels', 'first-rules/windows.csv'],
  ['first-rules/blocks', 'first-rules/*.csv'],
  ['first-rules/benchmark', 'first-rules/table.csv'],
])('%s verifies and is reproduced', (snapshot, input) => {
  expect(json('verify', snapshot, input)).toMatchObject({ verified: true, reproduced: true });
});

test('a model is fitted and scored on the benchmark snapshot', () => {
  const at = scratch();
  const snapshot = ['--snapshot', 'benchmark/snapshot'];
  const { counts } = json('predict', ...snapshot, '--model', 'baseline', '--out', at('p.parquet'));
  expect(counts).toMatchObject({ train: 24, test: 6 });
  expect(json('benchmark', 'compare', at('p.parquet'), ...snapshot, '--out', at('out')).snapshot).toBe(
    readJson(`${FORMAT_1}/benchmark/snapshot/manifest.json`).id,
  );
});

test('the result is replaced by one with the same scores under the same names', () => {
  const out = scratch()('result');
  cpSync(`${FORMAT_1}/evaluation/result`, out, { recursive: true });
  // How sure a score is may be estimated and worded better later.
  const recorded = JSON.parse(readFileSync(`${out}/metrics.json`, 'utf8'), (key, value) =>
    ['intervals', 'warnings'].includes(key) ? undefined : value,
  );
  json('evaluate', 'evaluation/predictions.csv', '--snapshot', 'snapshot', '--out', out, '--force');
  expect(readJson(`${out}/metrics.json`)).toMatchObject(recorded);
});

test.each(['temperature', 'isotonic'])('the %s calibrators give the same probabilities', async (method) => {
  const out = scratch()('out.csv');
  json(
    'calibrate',
    'apply',
    'calibrators/raw.csv',
    '--calibrators',
    `calibrators/${method}.json`,
    '--out',
    out,
  );
  const rows = (file) => sql(`SELECT user_id, round(p_rest, 12), round(p_work, 12) FROM '${file}'`);
  expect(await rows(out)).toEqual(await rows(`${FORMAT_1}/calibrators/${method}.csv`));
});

test('diff calls out the stored extension that tests training rows, and a new one tests none', () => {
  const diff = (later) => chronosplit(['diff', 'moved-back/first', later], { cwd: FORMAT_1 }).stdout;
  const stored = diff('moved-back/extended');
  expect(stored).toMatch(
    /2 windows moved from validation to test.*\n.*6 windows moved from train to validation/,
  );
  expect(stored).toContain(
    '2 windows of 2 users moved from train to test: do not score a model trained on moved-back/first on the test set of moved-back/extended.',
  );
  const out = scratch()('out');
  json('split', 'moved-back/backfilled.csv', '--extend', 'moved-back/first', '--out', out);
  expect(diff(out)).toContain('No window moved from test to train.\n  No window moved from train to test.\n');
});
