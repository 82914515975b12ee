import { readFileSync, writeFileSync } from 'node:fs';
import { evaluateFiles, splitFiles } from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, readJson, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

/** Ann's rows are 0 to 19: 14 to 16 validate and 17 to 19 test. Bo, held out, has 20 to 39. Even rows are `a`. */
async function snapshot(options = {}) {
  const windows = ['ann', 'bo'].flatMap((user) =>
    windowsOf(user, 20, (i) => ({ label: i % 2 ? 'b' : 'a', x: i })),
  );
  const path = scratch({ 'windows.csv': csv(windows) });
  const policy = { holdout: ['bo'], policyVersion: 'own', ...options };
  const manifest = await splitFiles(
    { inputs: [path('windows.csv')], out: path('snapshot'), ...policy },
    { knownVersions: [] },
  );
  const score = async (rows, more = {}) => {
    writeFileSync(path('p.csv'), csv(rows));
    await evaluateFiles({
      predictions: path('p.csv'),
      snapshot: path('snapshot'),
      out: path('out'),
      force: true,
      ...more,
    });
    return readJson(path('out/metrics.json'));
  };
  return { path, manifest, score };
}

const ALWAYS_A = Array.from({ length: 40 }, (_, row_id) => ({ row_id, p_a: 0.6, p_b: 0.4 }));

test('the test rows are scored with the truths, users and cohorts of the snapshot, and other rows counted', async () => {
  const { manifest, score } = await snapshot();
  const metrics = await score(ALWAYS_A);
  expect(metrics).toMatchObject({
    snapshot: { id: manifest.id, policyVersion: 'own', split: 'test' },
    ignoredRows: 17,
  });
  expect(metrics.seen.confusion).toEqual([
    [1, 0],
    [2, 0],
  ]);
  expect(metrics.unseen.confusion).toEqual([
    [10, 0],
    [10, 0],
  ]);
  expect(metrics.users).toMatchObject([
    { user: 'ann', unseen: false },
    { user: 'bo', unseen: true },
  ]);
});

test('the validation rows are scored on request', async () => {
  const { score } = await snapshot();
  const { overall, unseen } = await score(ALWAYS_A, { split: 'validation' });
  expect(overall).toMatchObject({ count: 3, accuracy: 2 / 3 });
  expect(unseen).toBeNull();
});

test('neither row order nor what is predicted for other partitions changes a byte', async () => {
  const { path, score } = await snapshot();
  const rows = ALWAYS_A.map(({ row_id }) => ({
    row_id,
    prediction: row_id % 3 ? 'a' : 'b',
    confidence: row_id / 41,
  }));
  await score(rows);
  const before = readFileSync(path('out/metrics.json'), 'utf8');
  await score(rows.map((row) => (row.row_id ? row : { ...row, prediction: 'c', confidence: 'x' })).reverse());
  expect(readFileSync(path('out/metrics.json'), 'utf8')).toBe(before);
});

test('missing, repeated and unknown rows are refused with counts and examples', async () => {
  const { path, score } = await snapshot();
  const rows = [...ALWAYS_A.slice(0, 38), ALWAYS_A[20], { ...ALWAYS_A[0], row_id: 40 }];
  await expect(score(rows)).rejects.toMatchObject({
    code: 'row_mismatch',
    place: { file: path('p.csv') },
    message: expect.stringContaining(
      '2 missing rows (row_id 38, 39); 1 repeated row (row_id 20); 1 unknown row (row_id 40)',
    ),
  });
});

test('a label column must agree with the snapshot', async () => {
  const { score } = await snapshot();
  const rows = ALWAYS_A.map((row) => ({ ...row, label: row.row_id % 2 ? 'b' : 'a' }));
  expect((await score(rows)).overall.count).toBe(23);
  rows[30].label = 'b';
  await expect(score(rows)).rejects.toMatchObject({ code: 'label_mismatch', place: { row: 31, value: 'b' } });
});

test('an unreadable probability is named by its row in the file', async () => {
  const { path, score } = await snapshot();
  const rows = ALWAYS_A.map((row) => (row.row_id === 38 ? { ...row, p_b: 'n/a' } : row)).reverse();
  await expect(score(rows)).rejects.toMatchObject({
    code: 'invalid_probability',
    place: { file: path('p.csv'), row: 2, column: 'p_b', value: 'n/a' },
  });
});

test("the reject threshold and label are the policy's, and cannot be overridden", async () => {
  const { score } = await snapshot({ rejectThreshold: 0.7, rejectLabel: 'unsure' });
  expect((await score(ALWAYS_A, { rejectThreshold: 0.7 })).overall.rejectRate).toBe(1);
  expect((await score(ALWAYS_A)).overall.rejectRate).toBe(1);
  const unsure = await score(ALWAYS_A.map(({ row_id }) => ({ row_id, prediction: 'unsure' })));
  expect(unsure.overall.abstentions).toEqual([11, 12]);
  for (const change of [{ rejectThreshold: 0.55 }, { rejectLabel: 'other' }]) {
    await expect(score(ALWAYS_A, change)).rejects.toMatchObject({ code: 'policy_version_conflict' });
  }
});

test('users cannot be taken from the predictions instead', async () => {
  const { score } = await snapshot();
  await expect(score(ALWAYS_A, { user: 'who' })).rejects.toMatchObject({ code: 'conflicting_options' });
});

test("the snapshot's own name for row_id is used where the predictions have it", async () => {
  const { score } = await snapshot({ rowIdColumn: 'position' });
  expect(
    (await score(ALWAYS_A.map((row) => ({ ...row, row_id: 'theirs', position: row.row_id })))).overall.count,
  ).toBe(23);
  expect((await score(ALWAYS_A)).overall.count).toBe(23);
});

test('a second model is scored on the same rows', async () => {
  const { path, score } = await snapshot();
  const perfect = ALWAYS_A.slice(17).map(({ row_id }) => ({ row_id, prediction: row_id % 2 ? 'b' : 'a' }));
  writeFileSync(path('other.csv'), csv(perfect.reverse()));
  const { against, difference } = await score(ALWAYS_A, { against: path('other.csv') });
  expect(against.overall.macroF1).toBe(1);
  expect(difference.unseen.accuracy).toBe(-0.5);
});

test('--force never replaces the snapshot', async () => {
  const { path, score } = await snapshot();
  await expect(score(ALWAYS_A, { out: path('snapshot') })).rejects.toMatchObject({ code: 'output_exists' });
});
