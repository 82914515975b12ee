import { expect, test } from 'vitest';
import { falseAlerts, faultsCaught } from '../simulation/simulate.js';
import { at, drift, range, saying, weekly, wrongOn } from './support';

const users = range(6).map((n) => `u${n}`);
const codes = ({ folds }) => folds.map((fold) => fold.alerts.map(({ code }) => code));
const warned = ({ warnings }) => warnings.map(({ code }) => code);
const run = (rows, say, options = {}) => drift(rows, { model: saying(rows, say), ...options });

test('a fall of a tenth alerts and names its week, and a smaller one does not', async () => {
  const rows = weekly(range(5), users);
  const fallTo = (errors) => run(rows, (row) => wrongOn(row.week === 4 ? errors : 0, row));
  const result = await fallTo(2);
  expect([result.verdict, codes(result)]).toEqual(['alert', [[], [], ['macro_f1_drop']]]);
  expect(result.folds[2].alerts[0].message).toBe(
    'Macro F1 fell from 1.000 to 0.900 in the week of 2026-03-29, for the same 6 users. The feature that moved is "week".',
  );
  const slight = await fallTo(1);
  expect([slight.verdict, slight.folds.map(({ checks }) => checks.includes('macro_f1_drop'))]).toEqual([
    'clear',
    [false, true, true],
  ]);
});

test('a reject rate that rises by ten points alerts', async () => {
  const say = ({ label, i, week }) => ({
    prediction: label,
    confidence: week === 4 && i % 20 < 2 ? 0.5 : 0.9,
  });
  expect(codes(await run(weekly(range(5), users), say))).toEqual([[], [], ['reject_rate_rise']]);
});

test('a model that improves and then falls back to where it began alerts', async () => {
  const result = await run(weekly(range(12), users), (row) =>
    wrongOn(row.week === 2 || row.week === 11 ? 4 : 0, row),
  );
  expect(result.folds.at(-1).change.difference.macroF1).toBe(0);
  expect(codes(result).at(-1)).toEqual(['macro_f1_drop']);
});

test("a fall is caught after the first fold's users have all left", async () => {
  const rows = [
    ...weekly(range(3), users),
    ...weekly(
      [3, 4, 5],
      users.map((user) => `new ${user}`),
    ),
  ];
  const result = await run(rows, (row) => wrongOn(row.week === 5 ? 4 : 0, row));
  expect(codes(result)).toEqual([[], [], [], ['macro_f1_drop']]);
});

test('one bad week alerts once, and not again after it has passed', async () => {
  const many = range(60).map((n) => `u${n}`);
  const result = await run(weekly(range(8), many), (row) => wrongOn(row.week === 5 ? 16 : 0, row));
  expect(codes(result)).toEqual([[], [], [], ['macro_f1_drop'], [], []]);
});

test('hard users who join lower the score but raise no alert', async () => {
  const rows = [
    ...weekly(range(4), users),
    ...weekly(
      [3],
      range(6).map((n) => `new${n}`),
    ),
  ];
  const result = await run(rows, (row) => wrongOn(row.user_id.startsWith('new') ? 10 : 0, row));
  expect(result.folds[1].metrics.overall.macroF1).toBe(0.75);
  expect(result.folds[1].users).toMatchObject({ total: 12, shared: 6, joined: 6, left: 0 });
  expect(result.alertCount).toBe(0);
});

test('a fall in only three of six users is a near miss, which names its week', async () => {
  const isHit = ({ week, user_id }) => week === 5 && user_id < 'u3';
  const result = await run(weekly(range(6), users), (row) => wrongOn(isHit(row) ? 10 : 0, row));
  expect([result.verdict, warned(result)]).toEqual(['clear', ['unconfirmed_change']]);
  expect(result.warnings[0].message).toContain('fell from 1.000 to 0.750 in the week of 2026-04-05');
});

test('with one user, the days of the week are compared', async () => {
  const result = await run(weekly(range(4), ['ann']), (row) => wrongOn(row.week === 3 ? 6 : 0, row));
  expect(result.folds[1].change.intervals).toMatchObject({ unit: 'day', units: 7 });
  expect(codes(result)).toEqual([[], ['macro_f1_drop']]);
});

test('two users in two folds are too little for an all-clear', async () => {
  const result = await run(weekly(range(4), ['ann', 'bo']), (row) => wrongOn(0, row));
  expect([result.verdict, result.folds[1].checks, warned(result)]).toEqual(['untested', [], ['untested']]);
});

test('among few users, a hard one who has a busy week raises no alert', async () => {
  const isQuiet = ({ user_id, week }) => (user_id === 'hard') !== (week === 3);
  const rows = weekly(range(4), ['easy', 'hard']).flatMap((row) => (isQuiet(row) ? [row] : [row, row]));
  const { folds, alertCount } = await run(rows, (row) => wrongOn(row.user_id === 'hard' ? 12 : 0, row));
  expect(folds.map((fold) => fold.metrics.overall.accuracy)).toEqual([0.8, 0.6]);
  expect([folds[1].change.difference.accuracy, alertCount]).toEqual([0, 0]);
});

test('a fold of 99 windows is no reference, raises no alert and gives no all-clear', async () => {
  const rows = weekly(range(5), ['ann']).filter(({ week, i }) => week % 2 === 1 || i < 99);
  const result = await run(rows, (row) => wrongOn(row.week === 4 ? 20 : 0, row));
  expect([result.reference, result.verdict]).toEqual([1, 'untested']);
  expect(warned(result)).toEqual(['untested']);
});

test("fit gets class weights from the fold's own training windows", async () => {
  const rows = [at(0), at(1), at(2), at(3, { label: '__proto__' }), at(14, { label: 'c' }), at(15), at(21)];
  const weights = [];
  const fit = (_, { classWeights }) => weights.push(Object.entries(classWeights));
  await drift(rows, { model: { ...saying(rows, () => ({ prediction: 'a' })), fit } });
  expect(weights).toEqual([
    [
      ['__proto__', 2],
      ['a', 2 / 3],
    ],
    [
      ['__proto__', 2],
      ['a', 0.5],
      ['c', 2],
    ],
  ]);
});

test('a class that only one fold predicts is a class of that fold', async () => {
  const say = ({ label, week }) => ({ prediction: week === 3 && label === 'b' ? 'A?' : label });
  const result = await run(weekly(range(5), users), say);
  expect(result.folds.map((fold) => fold.metrics.classes.join())).toEqual(['a,b', 'A?,a,b', 'a,b']);
  expect(result.folds.map((fold) => fold.change?.current.macroF1)).toEqual([undefined, 1 / 3, 1]);
  expect(warned(result)).toEqual(['unknown_class']);
});

test('a frozen model is scored outside its training set, and compared without what was unfit to train on', async () => {
  const rows = weekly(range(10), ['ann']).map((row) => ({ ...row, rejected: row.week === 2 }));
  const { predict } = saying(rows, (row) => wrongOn(row.week === 9 ? 6 : row.rejected ? 10 : 0, row));
  const result = await drift(rows, { model: { predict } });
  // The first 882 of the 1,260 eligible windows train.
  expect(result.folds.map((fold) => fold.evaluationCount)).toEqual([140, 0, 0, 0, 0, 98, 140, 140]);
  expect(result.folds[0].metrics.seen.macroF1).toBe(0.5);
  expect(result.reference).toBe(6);
  expect(codes(result).at(-1)).toEqual(['macro_f1_drop']);
});

test('the users of a frozen model are compared once they leave their training period', async () => {
  const rows = weekly(
    range(10),
    range(20).map((n) => `u${n}`),
  );
  const { predict } = saying(rows, (row) => wrongOn(row.week === 9 && row.user_id !== 'u0' ? 6 : 0, row));
  const { folds, reference, alertCount } = await drift(rows, { model: { predict } }, { holdout: ['u0'] });
  expect([reference, folds[0].users.total, alertCount]).toEqual([0, 1, 1]);
  expect(folds[7].alerts[0].message).toContain(
    'Macro F1 fell from 1.000 to 0.715 in the week of 2026-05-03, for the same 20 users.',
  );
});

test('too few predictions are an error that names the fold', async () => {
  const model = { fit() {}, predict: () => [{ prediction: 'a' }] };
  await expect(drift(weekly(range(3), ['ann']), { model })).rejects.toThrow(
    'predictions for the fold of 2026-03-15T00:00:00Z: The model gave 1 row for 140 windows.',
  );
});

test('weeks whose labels are late are folds, and a dead critical sensor in them alerts', async () => {
  const rows = weekly(range(10), users).map(({ week, i, label, ...row }) => ({
    ...row,
    label: week < 8 ? label : null,
    pulse: week < 9 ? 60 + (i % 17) : null,
  }));
  const { predict } = saying(rows, () => ({ prediction: 'a' }));
  const result = await drift(rows, { model: { predict } }, { critical: ['pulse'] });
  expect(result.folds.slice(-3).map(({ labelled, windowCount }) => [labelled, windowCount])).toEqual([
    [1, 840],
    [0, 840],
    [0, 840],
  ]);
  expect(codes(result).flat()).toEqual(['feature_missing']);
  // Five users train on 784 windows each, of which 280 lie in the 14 days of history.
  expect(result.windows).toEqual({
    total: 8400,
    unlabelled: 1680,
    unscored: 0,
    inFolds: 4200,
    history: 1680,
    trained: 2520,
    betweenFolds: 0,
    dropped: 0,
  });
});

test('a regression is refitted without class weights, and a rise of its MAE alerts', async () => {
  const rows = weekly(range(5), users).map((row) => ({ ...row, label: row.i / 8 }));
  const say = ({ label, week }) => ({ prediction: label + (week === 4 ? 3 : -2) });
  const result = await run(rows, say);
  expect(result.folds.map(({ metrics }) => metrics.overall.mae)).toEqual([2, 2, 3]);
  expect(result.folds[2].alerts[0].message).toContain('MAE rose from 2 to 3 in the week of 2026-03-29');
});

test.each([
  '8 users',
  '100 users who come and go',
  '8 users, two classes',
  '30 users, regression',
  '8 users, no labels',
])('with %s, a stable year is quiet, and a worse model and dead sensors are caught', (name) => {
  expect(falseAlerts(name, 0, 20)).toEqual([]);
  expect(faultsCaught(name, 1)).toEqual({ model: true, missing: true, zero: true, stuck: true });
});
