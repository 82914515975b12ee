import { readdirSync, readFileSync } from 'node:fs';
import { evaluateFiles, recordModel, splitFiles } from '@chronosplit/workflows/internal';
import { describe, expect, test, vi } from 'vitest';
import { scratch, sql } from '../../../test/support/files';
import { writeBlocks, writePredictions, writeWindows } from '../../../test/support/large';

// The least budget that users can give still holds millions of rows.
vi.mock('../../io/src/memory', async (original) => ({
  ...(await original()),
  shareMemory: (_engine, memory) => () => (memory ? 8e6 : 1e9),
}));

/** Three slices. */
const ROWS = 600_000;

async function bothWays(path, workflow, options) {
  const stages = [];
  const result = await workflow({ ...options, out: path('whole') }, { knownVersions: [] });
  const onProgress = ({ stage, fraction }) => stages.push([stage, fraction]);
  await workflow({ ...options, out: path('parts'), memory: '500MB' }, { knownVersions: [], onProgress });
  expect(readdirSync(path('parts'))).toEqual(readdirSync(path('whole')));
  const read = (folder, name) =>
    readFileSync(path(`${folder}/${name}`), name.endsWith('.json') ? 'utf8' : 'base64');
  for (const name of readdirSync(path('whole')).sort((a, b) => b.endsWith('.json') - a.endsWith('.json')))
    expect(read('parts', name), name).toBe(read('whole', name));
  return {
    result,
    steps: (name) => stages.filter(([stage, fraction]) => stage === name && fraction > 0).length,
  };
}

async function sameRefusal(path, workflow, options) {
  const refusal = (more) =>
    workflow({ ...options, out: path('out'), ...more }).catch(({ message }) => message);
  const message = await refusal({ memory: '500MB' });
  expect(message).toBe(await refusal({}));
  return message;
}

const LOCAL_TEXT = (format) => `strftime(TIMESTAMP '2026-03-01' + to_seconds(i * 3), '${format}')`;

describe('a split in shards has the same bytes as one in memory', () => {
  test.each([
    ['by default', { critical: ['hr'] }],
    ['with global cuts', { strategy: 'global-time', assignmentsOnly: true, until: '2026-03-01' }],
    ['with given cuts', { cuts: ['2026-01-10', '2026-01-15'], assignmentsOnly: true }],
    ['with whole, derived sessions', { boundary: 'session', sessionGap: '30m', assignmentsOnly: true }],
    [
      'for regression, with missing labels and a copy of them',
      { assignmentsOnly: true },
      { label: 'nullif(hash(i) % 100000, 5) / 7', copy: '(hash(i) % 100000)::DOUBLE' },
    ],
    ['without labels', { task: 'none', assignmentsOnly: true }],
    ['with a balanced sample', { imbalance: 'balanced-sampling', assignmentsOnly: true }],
    [
      'with invalid rows, ends, text sessions and numbers for users',
      { dropInvalid: true, assignmentsOnly: true },
      {
        user_id: 'nullif(hash(i) % 3000, 7)::INTEGER',
        session_id: "'s' || i // 90000",
        bucket_end_ts: 'bucket_start_ts + to_minutes(i % 40 - 1)',
      },
    ],
    [
      'when only the last slice shows that dates are day-first, and a clock changes',
      { timezone: 'America/New_York', assignmentsOnly: true },
      {
        bucket_start_ts: `if(i < ${ROWS - 1}, ${LOCAL_TEXT('%d/%m/%Y %H:%M:%S').replace('i * 3', 'i * 1.5')}, '13/03/2026 00:00')`,
      },
    ],
  ])('%s', async (_, options, columns = {}) => {
    const path = scratch();
    await writeWindows(path('w.parquet'), ROWS, 60, columns);
    const { steps } = await bothWays(path, splitFiles, { inputs: [path('w.parquet')], ...options });
    expect(steps('Reading')).toBe(3);
    expect(steps('Splitting')).toBeGreaterThan(10);
  });

  test.each([{}, { strategy: 'global-time' }])('in an extension with backfilled labels: %j', async (mode) => {
    const path = scratch();
    const options = { ...mode, assignmentsOnly: true };
    await writeWindows(path('early.parquet'), ROWS, 60, { label: `if(i < ${ROWS * 0.7}, NULL, 'a')` });
    await writeWindows(path('w.parquet'), ROWS, 60);
    await splitFiles({ inputs: [path('early.parquet')], out: path('first'), ...options });
    await bothWays(path, splitFiles, { inputs: [path('w.parquet')], extend: path('first'), ...options });
    const [earlier, later] = ['first', 'parts'].map((name) => `'${path(name)}/assignments.parquet'`);
    expect(
      await sql(
        `SELECT DISTINCT b.split FROM ${earlier} a JOIN ${later} b USING (row_id) WHERE a.split = 'train' AND b.reason IS NULL`,
      ),
    ).toEqual([{ split: 'train' }]);
  });

  test('with label blocks, from CSV files named for their users', async () => {
    const path = scratch({ 'in/.keep': '' });
    for (const user of [0, 1, 2, 3, 4, 5])
      await writeWindows(path(`in/u${user}.csv`), 50_000, 1, { user_id: null });
    await writeBlocks(path('blocks.parquet'), 50_000, 6);
    const options = {
      inputs: [path('in')],
      userFromFilename: true,
      blocks: path('blocks.parquet'),
      format: 'parquet',
    };
    const { result, steps } = await bothWays(path, splitFiles, options);
    expect(steps('Splitting')).toBe(6);
    expect(result.classes).toEqual(['x', 'y', 'z']);
    expect(result.warnings.map(({ code }) => code)).toContain('blocks_without_windows');
  });

  test.each([
    [
      { user_id: "if(i IN (400000, 550000), NULL, 'u' || i % 9)" },
      /data row 400001, column "user_id", empty cell/,
    ],
    [
      { bucket_start_ts: "if(i < 300000, '13/01/2026', '01/13/2026')" },
      /data row 300001.* both day-first and month-first/,
    ],
  ])('a bad row in a later slice is named', async (columns, message) => {
    const path = scratch();
    await writeWindows(path('w.parquet'), ROWS, 60, columns);
    expect(await sameRefusal(path, splitFiles, { inputs: [path('w.parquet')] })).toMatch(message);
  });
});

describe('an evaluation in parts has the same bytes as one in memory', () => {
  async function prepare(users) {
    const path = scratch();
    await writeWindows(path('w.parquet'), 200_000, users);
    await splitFiles({ inputs: [path('w.parquet')], out: path('snapshot'), assignmentsOnly: true });
    const rows = `'${path('snapshot/assignments.parquet')}'`;
    return { path, rows, options: { snapshot: path('snapshot'), predictions: path('p.parquet') } };
  }

  test.each([
    [60, 'user'],
    [1, 'day'],
  ])('for %i users, with intervals by %s, against a shuffled second model', async (users, unit) => {
    const { path, rows, options } = await prepare(users);
    const said =
      "CASE WHEN split = 'train' THEN 'never scored' WHEN row_id > 199900 THEN 'late' ELSE 'a' END AS prediction";
    await writePredictions(path('p.parquet'), rows, `row_id, label, ${said}`);
    await writePredictions(path('q.csv'), `${rows} WHERE split = 'test' ORDER BY hash(row_id)`, 'row_id', 5);
    const { result, steps } = await bothWays(path, evaluateFiles, { ...options, against: path('q.csv') });
    expect(steps('Scoring')).toBeGreaterThan(1);
    expect(result.classes).toEqual(['a', 'b', 'c', 'late']);
    expect(result.overall.intervals.unit).toBe(unit);
  });

  test("without the rows that another snapshot's model trained on", async () => {
    const { path, rows, options } = await prepare(60);
    const earlier = { policyVersion: 'other', holdout: ['u0'], assignmentsOnly: true };
    await splitFiles(
      { inputs: [path('w.parquet')], out: path('earlier'), ...earlier },
      { knownVersions: [] },
    );
    await writePredictions(path('p.parquet'), rows, 'row_id, row_id % 3 AS side');
    await recordModel({ snapshot: path('earlier'), model: path('p.parquet'), out: path('card') });
    const checked = { ...options, record: path('card'), by: ['side'] };
    const { result, steps } = await bothWays(path, evaluateFiles, { ...checked, dropTrained: true });
    const [expected] = await sql(`SELECT count_if(unseen AND "user" <> 'u0')::INT AS dropped,
      count(*)::INT - dropped AS kept FROM ${rows} WHERE split = 'test'`);
    expect(steps('Scoring')).toBeGreaterThan(1);
    expect({ dropped: result.droppedRows.total, kept: result.overall.count }).toEqual(expected);
    expect(await sameRefusal(path, evaluateFiles, checked)).toMatch(/trained on users who are called unseen/);
  });

  test.each([
    [
      'SELECT * FROM p WHERE row_id % 1000 > 0 UNION ALL FROM p WHERE row_id > 199990',
      /missing rows.*repeated rows/,
    ],
    [
      'SELECT * REPLACE (if(row_id > 199990, 2, p_a) AS p_a) FROM p',
      /data row 1999\d\d, column "p_a", value "2/,
    ],
  ])('and the same error', async (query, message) => {
    const { path, rows, options } = await prepare(60);
    await writePredictions(path('sound.parquet'), rows, 'row_id');
    await sql(`COPY (WITH p AS (FROM '${path('sound.parquet')}') ${query}) TO '${path('p.parquet')}'`);
    expect(await sameRefusal(path, evaluateFiles, options)).toMatch(message);
  });
});
