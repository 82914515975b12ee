import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CLI, chronosplit } from '../../../test/support/cli';
import { scratch, sql } from '../../../test/support/files';

const ROOT = join(import.meta.dirname, '../../..');

test("the manual's example logs the split and ranks two models", () => {
  const [, example] = /```sh\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/benchmark.md'), 'utf8'));
  const script = `chronosplit() { "$NODE" "$CLI" "$@"; }\n${example}`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  const { status, stdout } = spawnSync('sh', ['-ec', script], { cwd: scratch()(), env, encoding: 'utf8' });
  expect(status).toBe(0);
  expect(stdout).toMatch(/train +160 +80\.0%\n +test +40 +20\.0%/);
  expect(stdout).toMatch(/cat +80 +50\.0% +20/);
  expect(stdout).toContain('Ranked 2 models by macro F1 on 40 test rows.');
  expect(stdout).toMatch(
    /model +accuracy +weighted F1 +balanced accuracy +MCC +ROC AUC +average precision\n/,
  );
  expect(stdout.split('\n').filter(({ length }) => length > 110)).toEqual([]);
});

test.each([
  '--seed=1',
  '--test-size 0.3',
  '--no-shuffle',
  '--shuffle',
  '--ratios 70/30',
  '--cv 5',
  '--test t.csv',
])('%s is refused with the reason', (flag) => {
  const path = scratch({ 'a.csv': 'y\na\nb\n' });
  const args = `benchmark split a.csv --target y --out out ${flag}`.split(' ');
  const { status, stderr } = chronosplit(args, { cwd: path() });
  expect(stderr).toMatch(/^error \[fixed_split\].*always 80\/20/);
  expect([status, existsSync(path('out'))]).toEqual([2, false]);
});

test('a workbook gives Parquet, which --force can replace, and --json prints the manifest', async () => {
  const path = scratch();
  const workbook = join(ROOT, 'packages/io/test/fixtures/workbook.xlsx');
  const args = [
    'benchmark',
    'split',
    workbook,
    '--sheet',
    'pets',
    '--target',
    'weight',
    '--out',
    path('out'),
  ];
  expect(chronosplit(args).stderr).toContain('warning [time_column]');
  const { stdout } = chronosplit([...args, '--force', '--json']);
  expect(JSON.parse(stdout)).toMatchObject({ task: 'regression', counts: { train: 2, test: 1 } });
  expect(await sql(`SELECT code, weight FROM '${path('out/test.parquet')}'`)).toEqual([
    { code: '007', weight: 3 },
  ]);
});
