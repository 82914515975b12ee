import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { readJson, scratch, sql } from '../../../test/support/files';

test('a million rows, which are scored on two threads, show a planted fault in its week', async () => {
  const path = scratch();
  const run = (line) => chronosplit(line.split(' '), { cwd: path() });
  // 1,000 users with a window an hour for six weeks. In the last, `pulse` jumps and every prediction is wrong.
  const rows = `SELECT range AS row_id, range % 1000 AS user_id, range // 1000 AS hour, hour >= 840 AS broken FROM range(1008000)`;
  await sql(`COPY (SELECT user_id, TIMESTAMP '2026-01-01' + to_hours(hour) AS bucket_start_ts, hour % 2 AS label,
      hour % 7 + 50 * broken::INT AS pulse, 'place ' || hour % 3 AS place FROM (${rows})) TO '${path('w.parquet')}';
    COPY (SELECT row_id, (hour + broken::INT) % 2 AS prediction FROM (${rows})) TO '${path('p.parquet')}'`);
  expect(run('split w.parquet --out snapshot').status).toBe(0);
  expect(run('drift --snapshot snapshot --predictions p.parquet --out drift').status).toBe(1);

  const { folds } = readJson(path('drift/drift.json'));
  expect(folds.map(({ metrics }) => metrics.overall.macroF1)).toEqual([1, 1, 1, 0]);
  expect(folds.map(({ alerts }) => alerts.length)).toEqual([0, 0, 0, 1]);
  expect(folds.map(({ psi }) => psi.marked)).toEqual([[], [], [], ['pulse']]);
});

test('a log of a million rows is scored on another thread, which names the row of a bad score', async () => {
  const path = scratch();
  // 1,000 users with a row an hour for six weeks. The model gives nothing in every tenth hour.
  const write = (name, score) =>
    sql(`COPY (SELECT range % 1000 AS user_id, TIMESTAMP '2026-01-01' + to_hours(range // 1000) AS timestamp,
      range % 2 AS label, if(range // 1000 % 10 = 0, NULL, ${score})::DOUBLE AS p_1 FROM range(1008000)) TO '${path(name)}'`);
  const run = (name) => chronosplit(['monitor', name, '--out', `${name}.out`], { cwd: path() });
  await write('good.parquet', 'if(range % 4 = 0, 0.2, 0.9)');
  await write('bad.parquet', 'if(range = 901234, 7, 0.9)');

  run('good.parquet');
  const { folds, windows } = readJson(path('good.parquet.out/drift.json'));
  expect(folds.map(({ metrics }) => metrics.overall.accuracy)).toEqual(Array(6).fill(0.75));
  expect(windows.unscored).toBe(101_000);
  expect(run('bad.parquet').stderr).toContain('bad.parquet, data row 901235, column "p_1", value "7"');
});
