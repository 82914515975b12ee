import { readFileSync, rmSync } from 'node:fs';
import { temporalSplit, tuningFolds } from '@chronosplit/temporal/internal';
import { auditFiles, benchmarkSplitFiles, foldsFiles, splitFiles } from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, FORMAT_1, readJson, scratch, sql } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';

const noLock = { knownVersions: [] };

/** Sessions of seven windows with a pause between them. Some begin without a label, and some windows have none. */
const ROWS = [...'abcdef'].flatMap((user, shift) =>
  windowsOf(user, 90 + 5 * shift, (i) => ({
    bucket_start_ts: minute(shift + i + 10 * Math.floor(i / 7)),
    label: i % 14 === 0 ? null : String(i % 3),
    session_id: i % 31 === 5 ? null : `s${Math.floor(i / 7)}`,
    hr: i % 11 === 3 ? null : 60 + (i % 17),
  })),
);

async function rowsOfFolds(file, count) {
  const ids = async (use, k) =>
    (
      await sql(`SELECT row_id::INT AS id FROM '${file}' WHERE ${use}_from <= ${k} AND ${k} < ${use}_until`)
    ).map(({ id }) => id);
  const folds = [];
  for (let k = 0; k < count; k++) folds.push([await ids('train', k), await ids('evaluate', k)]);
  return folds;
}

test.each([
  [{}],
  [{ task: 'regression', assignmentsOnly: true }],
  [{ task: 'none', format: 'jsonl' }],
  [{ strategy: 'global-time', gap: '2m', policyVersion: '2' }],
  [{ cuts: [minute(120), minute(170)] }],
  [{ boundary: 'session', gap: '11m', policyVersion: '2', since: minute(20) }],
  [{ boundary: 'session', format: 'parquet', rowIdColumn: 'n' }],
  [{ boundary: 'session', sessionGap: '5m', assignmentsOnly: true }],
])('a snapshot has the folds of the same rows in memory: %j', async (options) => {
  const at = scratch({ 'w.csv': csv(ROWS.map((row) => ({ ...row, session_id: row.session_id ?? 'NA' }))) });
  await splitFiles({ inputs: [at('w.csv')], out: at('s'), critical: ['hr'], ...options }, noLock);
  const result = await foldsFiles({ snapshot: at('s'), count: 3, out: at('f') });

  const { assignmentsOnly, format, rowIdColumn, ...rules } = options;
  const { folds } = tuningFolds(temporalSplit(ROWS, { critical: ['hr'], ...rules }), { count: 3 });
  expect(await rowsOfFolds(at('f/folds.parquet'), 3)).toEqual(
    folds.map((fold) => [[...fold.trainRows], [...fold.evaluateRows]]),
  );
  expect(folds).toMatchObject(result.folds);
  expect(readJson(at('f/folds.json'))).toEqual(result);
});

test.each([
  ['NA', {}],
  ['?', { naValues: ['?'] }],
])('%s is no session in a Parquet partition either, for folds and the audit', async (mark, reading) => {
  const at = scratch({ 'w.csv': csv(ROWS.map((row) => ({ ...row, session_id: row.session_id ?? mark }))) });
  const snapshot = at('s');
  await splitFiles({
    inputs: [at('w.csv')],
    out: snapshot,
    boundary: 'session',
    format: 'parquet',
    ...reading,
  });
  const { folds } = await foldsFiles({ snapshot, out: at('f') });
  expect(tuningFolds(temporalSplit(ROWS, { boundary: 'session' })).folds).toMatchObject(folds);
  const { checks } = await auditFiles({ snapshot });
  expect(checks.find(({ code }) => code === 'session_in_two_partitions').status).toBe('passed');
});

test('two runs give the same bytes, and --force replaces the folder', async () => {
  const at = scratch();
  const options = { snapshot: `${FORMAT_1}/snapshot`, count: 2, out: at('f') };
  const bytes = () =>
    ['folds.parquet', 'folds.json', 'report.html'].map((name) => readFileSync(at(`f/${name}`)));
  await foldsFiles(options);
  const first = bytes();
  await expect(foldsFiles(options)).rejects.toThrow('`force: true`');
  await foldsFiles({ ...options, force: true });
  expect(bytes()).toEqual(first);
  rmSync(at('f/folds.json'));
  await foldsFiles({ ...options, force: true });
  expect(bytes()).toEqual(first);
});

test('what cannot be cut is refused', async () => {
  const at = scratch({ 'w.csv': csv(ROWS) });
  const inputs = [at('w.csv')];
  const refusal = (snapshot) =>
    foldsFiles({ snapshot: at(snapshot), out: at('f') }).catch(({ code }) => code);
  await splitFiles({ inputs, out: at('bare'), boundary: 'session', assignmentsOnly: true });
  expect(await refusal('bare')).toBe('assignments_only');
  await benchmarkSplitFiles({ inputs, out: at('b'), target: 'user_id', independentRows: true });
  expect(await refusal('b')).toBe('wrong_snapshot_kind');
  expect(await refusal('nothing')).toBe('not_a_snapshot');
});
