import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, chronosplit } from '../../../test/support/cli';
import { readJson, scratch, sql } from '../../../test/support/files';
import { writeWindows } from '../../../test/support/large';

const ROWS = 900_000;

/** Enough cells for row groups to be encoded on two threads. */
async function project() {
  const path = scratch();
  const more = {
    note: "if(i % 9 = 0, NULL, 'note number ' || i)",
    x: 'hash(i) / 7',
    y: '(i % 999)::FLOAT',
    z: '-i',
  };
  await writeWindows(path('w.parquet'), ROWS, 40, more);
  return path;
}

test.each([
  [
    ['split', 'w.parquet'],
    ['train', 'validation', 'test', 'excluded'],
  ],
  [
    ['benchmark', 'split', 'w.parquet', '--target', 'rejected', '--independent-rows'],
    ['train', 'test'],
  ],
])('%j on two threads copies every cell, to the same bytes each time', async (args, parts) => {
  const path = await project();
  for (const out of ['a', 'b']) expect(chronosplit([...args, '--out', out], { cwd: path() }).status).toBe(0);
  expect(readJson(path('b/manifest.json'))).toEqual(readJson(path('a/manifest.json')));
  const source = `SELECT *, file_row_number AS row_id FROM '${path('w.parquet')}'`;
  const copies = `FROM read_parquet([${parts.map((part) => `'${path(`a/${part}.parquet`)}'`)}])`;
  expect(
    await sql(
      `SELECT (SELECT count(*)::INT ${copies}) AS copied, count(*)::INT AS lost FROM (${source} EXCEPT ALL ${copies})`,
    ),
  ).toEqual([{ copied: ROWS, lost: 0 }]);
});

test('a disk that fills while two threads encode is blamed on the machine, and nothing is left', async () => {
  const path = await project();
  const split = [process.execPath, CLI, 'split', 'w.parquet', '--out', 'out'];
  // Room for the assignments, and not for the training rows.
  const { status, stderr } = spawnSync('sh', ['-c', 'ulimit -f 14000; exec "$@"', 'sh', ...split], {
    encoding: 'utf8',
    cwd: path(),
  });
  expect([status, stderr]).toEqual([3, expect.stringMatching(/^error \[machine_fault\]: .*\n$/)]);
  expect(readdirSync(path())).toEqual(['w.parquet']);
});

test('the baseline scores a long table on two threads as it would on one', async () => {
  const path = scratch();
  await writeWindows(path('w.parquet'), 1_700_000, 40, {
    label: `['a', 'b', 'c'][1 + i % 3]`,
    hr: 'i % 3 + i % 2',
  });
  const run = (...args) => expect(chronosplit(args, { cwd: path() }).status).toBe(0);
  run('split', 'w.parquet', '--assignments-only', '--features', 'hr', '--out', 'snapshot');
  run(
    'predict',
    '--snapshot',
    'snapshot',
    '--inputs',
    'w.parquet',
    '--model',
    'baseline',
    '--out',
    'p.parquet',
  );
  // The one feature has four values, and each has one set of probabilities in both halves.
  const found = await sql(`
    SELECT row_id % 3 + row_id % 2 AS hr, round(p_a, 1) AS a, round(p_b, 1) AS b, round(p_c, 1) AS c, count(*)::INT AS count
    FROM '${path('p.parquet')}' GROUP BY hr, p_a, p_b, p_c ORDER BY hr`);
  expect(found.map(({ a, b, c }) => [a, b, c])).toEqual([
    [1, 0, 0],
    [0.5, 0.5, 0],
    [0, 0.5, 0.5],
    [0, 0, 1],
  ]);
  expect(found.reduce((total, { count }) => total + count, 0)).toBeGreaterThan(1_000_000);
});
