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
