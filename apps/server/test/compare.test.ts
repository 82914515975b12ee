import { expect, test } from 'vitest';
import { csv } from '../../../test/support/files';
import { conclude } from '../src/jobs/conclusions';
import { labelled, predictions, serve, windows } from './support';

async function scorer() {
  const server = await serve();
  const score = async (name, text, options = {}) =>
    server.run('evaluate', { predictions: (await server.upload(name, text)).id, ...options });
  const compare = (first, second) => server.run('compare', { first: first.id, second: second.id });
  return { server, score, compare };
}

test('two evaluations are compared, each read in its own way', async () => {
  const { server, score, compare } = await scorer();
  const base = await score('base.csv', labelled('base'));
  // Its column `prediction` is not the one that was scored.
  const awkward = labelled('steady', 'y_pred')
    .replace('label', 'truth')
    .replaceAll('\n', ',prediction\n')
    .replaceAll(',', ';');
  const steady = await score('steady.txt', awkward, {
    prediction: 'y_pred',
    label: 'truth',
    inputFormat: 'csv',
  });
  for (const [first, second, verdict, sign] of [
    [steady, base, 'better', 1],
    [base, steady, 'worse', -1],
  ]) {
    const { id, error } = await compare(first, second);
    expect(error).toBeUndefined();
    const { macroF1, intervals } = (await server.get(`/runs/${id}/result`)).difference.overall;
    // From scikit-learn's macro F1 with each user left out, and SciPy's t.
    expect(
      [macroF1, intervals.macroF1.low, intervals.macroF1.high].map((value) => sign * value).sort(),
    ).toEqual([0.013740935413, 0.014997681675, 0.016254427937].map((value) => expect.closeTo(value, 10)));
    expect(await server.get(`/runs/${id}/difference`)).toMatchObject({ verdict, units: '10 users' });
  }
});

test('a smaller error is the better one, and other labels are refused', async () => {
  const { server, score, compare } = await scorer();
  const off = (by, column = 'prediction', shift = 0) =>
    csv(
      Array.from({ length: 40 }, (_, row) => ({
        label: row + 0.5 + shift,
        [column]: row + 0.5 + by * (1 + (row % 2)),
      })),
    );
  const [near, far] = [
    await score('near.csv', off(1, 'guess'), { prediction: 'guess' }),
    await score('far.csv', off(3)),
  ];
  const { verdict, rows } = await server.get(`/runs/${(await compare(near, far)).id}/difference`);
  expect([verdict, rows[0].metric, Number(rows[0].difference.value.replace('−', '-'))]).toEqual([
    'better',
    'MAE',
    -3,
  ]);
  expect((await compare(far, await score('other.csv', off(3, 'prediction', 1)))).error.code).toBe(
    'label_mismatch',
  );
});

test("a snapshot's models are ranked, apart from those scored on other rows", async () => {
  const { server, score, compare } = await scorer();
  const { id: snapshot } = await server.run('split', {
    inputs: [(await server.upload('a.csv', windows())).id],
  });
  const half = await score(
    'half.csv',
    predictions((index) => index % 2),
    { snapshot },
  );
  const renamed = predictions(() => false, 'y')
    .replace('row_id', 'n')
    .replace('p_sit,p_walk,p_run', 'a,b,c');
  const perfect = await score('perfect.csv', renamed, {
    snapshot,
    rowIdColumn: 'n',
    prediction: 'y',
    probabilities: ['run=c', 'sit=a', 'walk=b'],
  });
  const twin = await score(
    'twin.csv',
    predictions((index) => index % 2),
    { snapshot },
  );
  const tuned = await score(
    'tuned.csv',
    predictions(() => false),
    { snapshot, split: 'validation' },
  );
  const { columns, ranked, unranked } = await server.get(`/runs/${snapshot}/standings`);
  const accuracy = columns.indexOf('accuracy');
  expect(ranked.map(({ model, rank, cells }) => [model, rank, cells[accuracy].value])).toEqual([
    [perfect.id, 1, '1.000'],
    [half.id, 2, '0.500'],
    [twin.id, 2, '0.500'],
  ]);
  expect(unranked).toEqual([{ model: tuned.id, reason: 'it was not scored on the test rows' }]);
  const { overall, against } = await server.get(`/runs/${(await compare(half, perfect)).id}/result`);
  expect([overall.accuracy, against.overall.accuracy, against.overall.rocAuc]).toEqual([0.5, 1, 1]);
  expect((await compare(half, twin)).conclusion.label).toBe('no clear difference');
  expect((await compare(half, tuned)).error.code).toBe('row_mismatch');
});

test('a lone probability stays that of the class it was scored for, in a ranking and a comparison', async () => {
  const { server, score, compare } = await scorer();
  const { id: snapshot } = await server.run('split', {
    inputs: [(await server.upload('a.csv', windows(6, 60).replaceAll('run', 'walk'))).id],
  });
  /** The same perfect model, giving the probability of one class or the other. */
  const scored = (positive) => {
    const rows = Array.from({ length: 360 }, (_, row) => {
      const prediction = row % 3 ? 'walk' : 'sit';
      return { row_id: row, prediction, score: prediction === positive ? 0.75 : 0.25 };
    });
    return score(`${positive}.csv`, csv(rows), { snapshot, positive, probabilities: ['score'] });
  };
  const standings = () => server.get(`/runs/${snapshot}/standings`);
  const sit = await scored('sit');
  expect(await standings()).toMatchObject({
    positive: 'sit',
    columns: expect.arrayContaining(['average precision']),
  });
  const walk = await scored('walk');
  const { columns, positive, ranked } = await standings();
  expect([positive, ...ranked.map(({ rank }) => rank)]).toEqual([undefined, 1, 1]);
  expect(columns).toEqual(['ROC AUC', 'ROC AUC, unseen users', 'balanced accuracy', 'MCC']);
  const { overall, against } = await server.get(`/runs/${(await compare(sit, walk)).id}/result`);
  expect([overall.rocAuc, against.overall.rocAuc]).toEqual([1, 1]);
});

test.each([
  [{ reproduced: true }, 'verified'],
  [{ reproduced: null }, 'files intact'],
  [{ kind: 'record', checked: { modelFiles: 1 } }, 'verified'],
  [{ kind: 'record', checked: { modelFiles: 0 } }, 'files intact'],
])('a verification of %j reads "%s"', (result, label) => {
  expect(conclude('verify', { verified: true, differences: [], ...result }).label).toBe(label);
});

test.each([
  ['evaluate', { gates: [], overall: null }, 'caution', 'nothing tested'],
  ['evaluate', { gates: [{ gate: 'overall.accuracy>=1', passed: false }] }, 'finding', 'gate not met'],
  ['calibrate', { after: { overall: null }, warnings: [] }, 'caution', 'nothing tested'],
  [
    'audit',
    {
      passed: true,
      findings: [],
      checks: [{ code: 'out_of_order', status: 'skipped', reason: 'no time column' }],
    },
    'caution',
    'order not tested',
  ],
  ['drift', { mode: 'frozen', alertCount: 2 }, 'finding', '2 alerts'],
  ['split', { warnings: [{ code: 'too_few_users' }] }, 'caution', 'done'],
])('%s of %j is not green', (kind, result, tone, label) => {
  expect(conclude(kind, result)).toMatchObject({ tone, label });
});
