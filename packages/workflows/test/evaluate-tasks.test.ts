import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { evaluateFiles, splitFiles } from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, readJson, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

/**
 * Ann's rows are 0 to 19: the last training window is her minute 13, and 17 to 19 test. Bo, held out, has 20 to 39,
 * at the same minutes. Odd minutes are on a phone.
 */
async function project(label, options = {}) {
  const windows = ['ann', 'bo'].flatMap((user) =>
    windowsOf(user, 20, (i) => ({ label: label(i), device: i % 2 ? 'phone' : 'watch', x: i % 3 })),
  );
  const path = scratch({ 'windows.csv': csv(windows) });
  await splitFiles(
    {
      inputs: [path('windows.csv')],
      out: path('snapshot'),
      holdout: ['bo'],
      policyVersion: 'own',
      ...options,
    },
    { knownVersions: [] },
  );
  const write = (name, predict) => {
    const rows = windows.map((_, row_id) => ({ row_id, ...predict(row_id % 20, row_id) }));
    writeFileSync(path(name), csv(rows.reverse()));
    return path(name);
  };
  const score = (predict, more = {}, context = {}) =>
    evaluateFiles(
      {
        predictions: write('p.csv', predict),
        snapshot: path('snapshot'),
        out: path('out'),
        force: true,
        ...more,
      },
      context,
    );
  return { path, write, score };
}

const quantity = (i) => i + 0.5;
const twoTooHighOnPhones = (i) => ({ prediction: quantity(i) + (i % 2 ? 2 : 0) });
const thirds = (i) => (i % 3 ? 'b' : 'a');

test('a regression is scored by cohort, by user, by a column of the snapshot and against a second model', async () => {
  const { path, write, score } = await project(quantity);
  const against = write('old.csv', (i) => ({ prediction: quantity(i) - 3 }));
  const result = await score(twoTooHighOnPhones, { by: ['device'], against, gates: ['unseen.mae<=1'] });
  expect(result).toMatchObject({
    task: 'regression',
    seen: { count: 3, mae: 4 / 3 },
    unseen: { count: 20, mae: 1, bias: 1, mse: 2 },
    slices: [
      { column: 'device', value: 'phone', count: 12, mae: 2 },
      { column: 'device', value: 'watch', count: 11, mae: 0 },
    ],
    difference: { unseen: { mae: -2, bias: 4 } },
    gates: [{ passed: true }],
  });
  expect(readJson(path('out/metrics.json')).users).toMatchObject([{ user: 'ann' }, { user: 'bo', mae: 1 }]);
  expect(readJson(path('out/summary.json'))).toMatchObject({ 'unseen.mae': 1, 'difference.unseen.mae': -2 });
});

test('afterTraining has the test windows that start after the last training window', async () => {
  const { score } = await project(quantity);
  // Ann's minutes 17 to 19, and Bo's 14 to 19.
  expect((await score(twoTooHighOnPhones)).afterTraining).toMatchObject({ count: 9, mae: 10 / 9 });
});

test('a column of the predictions slices by row_id, in whatever order the rows come', async () => {
  const { score } = await project(quantity);
  const { slices } = await score((i) => ({ ...twoTooHighOnPhones(i), odd: i % 2 }), { by: ['odd'] });
  expect(slices).toMatchObject([
    { value: '0', mae: 0 },
    { value: '1', mae: 2 },
  ]);
});

test('whole numbers that were split as classes can be scored as quantities', async () => {
  const { score } = await project((i) => i % 4);
  const { unseen } = await score(() => ({ prediction: 1.5 }), { task: 'regression' });
  expect(unseen).toMatchObject({ mae: 1, bias: 0, r2: 0 });
});

test('a prediction that is no number is shown, and a snapshot without labels is refused', async () => {
  const { score } = await project(quantity);
  await expect(score((_, row) => ({ prediction: row === 38 ? '' : 1 }))).rejects.toMatchObject({
    code: 'invalid_prediction',
    place: { row: 2, column: 'prediction' },
  });
  const unlabelled = await project(quantity, { task: 'none' });
  await expect(unlabelled.score(twoTooHighOnPhones)).rejects.toMatchObject({ code: 'nothing_to_score' });
});

test('another reject threshold gets a version of its own, which then means only that threshold', async () => {
  const { score } = await project(thirds);
  const knownVersions = [];
  const context = { knownVersions, onNewVersion: (definition) => knownVersions.push(definition) };
  const at = (rejectThreshold) =>
    score(() => ({ p_b: 0.6 }), { rejectThreshold, policyVersion: 'strict' }, context);
  expect(await at(0.7)).toMatchObject({ snapshot: { policyVersion: 'strict' }, overall: { rejectRate: 1 } });
  await at(0.7);
  expect(knownVersions).toHaveLength(1);
  await expect(at(0.8)).rejects.toMatchObject({ code: 'policy_version_conflict' });
});

test('a folder is replaced after a pipeline tool has deleted its metrics', async () => {
  const { path, score } = await project(thirds);
  await score(() => ({ p_b: 0.6 }));
  rmSync(path('out/metrics.json'));
  await score(() => ({ p_b: 0.4 }));
  expect(readdirSync(path('out')).sort()).toEqual([
    'metrics.json',
    'provenance.json',
    'report.html',
    'summary.json',
  ]);
});
