import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { csv, scratch, sql } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

test('folds of a split at given cuts are printed, and written with the columns of drift', async () => {
  const at = scratch({ 'w.csv': csv(['ann', 'bo'].flatMap((user) => windowsOf(user, 20))) });
  const run = (line) => chronosplit(line.split(' '), { cwd: at() });
  expect(run('split w.csv --cuts 2026-01-01T00:10,2026-01-01T00:15 --out s').stdout).toContain(
    'under policy 1.0-cuts',
  );
  expect(readFileSync(at('s/report.html'), 'utf8')).toContain(
    '2026-01-01T00:10:00Z and 2026-01-01T00:15:00Z',
  );
  expect(
    run('folds --snapshot s --count 2 --out f').stdout,
  ).toContain(`into 2 folds, leaving out its 10 test rows

  fold  trains on  evaluates  of users  from (UTC)        to
     0         10         10         2  2026-01-01 00:05  2026-01-01 00:10
     1         20         10         2  2026-01-01 00:10  2026-01-01 00:15
`);
  const ranges = await sql(
    `SELECT concat_ws(' ', *COLUMNS(*)) AS line FROM '${at('f/folds.parquet')}' WHERE row_id IN (4, 5, 14, 15)`,
  );
  expect(ranges.map(({ line }) => line)).toEqual(['4 0 2 0 0', '5 1 2 0 1', '14 0 0 1 2', '15 0 0 0 0']);

  const refused = run('folds --snapshot s --shuffle --out g');
  expect([refused.status, refused.stderr]).toEqual([2, expect.stringContaining('shuffle_refused')]);
});
