import { expect, test } from 'vitest';
import { countAlerts } from '../simulation/simulate.js';
import { at, drift, range, saying, weekly, wrongOn } from './support';

const users = range(6).map((n) => `u${n}`);
const codes = ({ folds }) => folds.map((fold) => fold.alerts.map(({ code }) => code));
const warned = ({ warnings }) => warnings.map(({ code }) => code);
const run = (rows, say, options = {}) => drift(rows, { model: saying(rows, say), ...options });

test('a fall of a tenth of the reference alerts, and a smaller one does not', async () => {
  const rows = weekly(range(5), users);
  const result = await run(rows, (row) => wrongOn([0, 0, 0, 1, 2][row.week], row));
  expect(result.reference).toBe(0);
  expect(codes(result)).toEqual([[], [], ['macro_f1_drop']]);
  expect(result.folds[2].alerts[0].message).toBe(
    'Macro F1 fell from 1.000 to 0.900 for the 6 users also in the reference.',
  );
});

test('a reject rate that rises by ten points alerts', async () => {
  const say = ({ label, i, week }) => ({ prediction: label, confidence: i % 20 < week - 2 ? 0.5 : 0.9 });
  expect(codes(await run(weekly(range(5), users), say))).toEqual([[], [], ['reject_rate_rise']]);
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

test('a fall in only four of six users is a warning, not an alert', async () => {
  const isHit = ({ week, user_id }) => week === 3 && user_id < 'u4';
  const result = await run(weekly(range(4), users), (row) => wrongOn(isHit(row) ? 10 : 0, row));
  expect([result.alertCount, warned(result)]).toEqual([0, ['unconfirmed_change']]);
});

test('with few shared users their days are left out, also when others have joined', async () => {
  const rows = [...weekly(range(4), ['ann']), ...weekly([3], ['bo'])];
  const result = await run(rows, (row) => wrongOn(row.week === 3 ? 6 : 0, row));
  expect(result.folds[1].change.intervals).toMatchObject({ unit: 'day', units: 7 });
  expect(codes(result)).toEqual([[], ['macro_f1_drop']]);
});

test('among few users, a hard one who has a busy week raises no alert', async () => {
  const isQuiet = ({ user_id, week }) => (user_id === 'hard') !== (week === 3);
  const rows = weekly(range(4), ['easy', 'hard']).flatMap((row) => (isQuiet(row) ? [row] : [row, row]));
  const { folds, alertCount } = await run(rows, (row) => wrongOn(row.user_id === 'hard' ? 12 : 0, row));
  expect(folds.map((fold) => fold.metrics.overall.accuracy)).toEqual([0.8, 0.6]);
  expect([folds[1].change.difference.accuracy, alertCount]).toEqual([0, 0]);
});

test('a fold of 99 windows is no reference and raises no alert, and a warning says so', async () => {
  const rows = weekly(range(5), ['ann']).filter(({ week, i }) => week % 2 === 1 || i < 99);
  const result = await run(rows, (row) => wrongOn(row.week === 4 ? 20 : 0, row));
  expect([result.reference, result.alertCount, warned(result)]).toEqual([1, 0, ['folds_not_compared']]);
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

test('a frozen model is also compared with a later fold, when the reference has only a few held-out users', async () => {
  const rows = weekly(
    range(10),
    range(20).map((n) => `u${n}`),
  );
  const { predict } = saying(rows, (row) => wrongOn(row.week === 9 && row.user_id !== 'u0' ? 6 : 0, row));
  const { folds, reference, alertCount } = await drift(rows, { model: { predict } }, { holdout: ['u0'] });
  expect([reference, folds[0].users.total, alertCount]).toEqual([0, 1, 1]);
  expect(folds[7].alerts[0].message).toBe(
    'Macro F1 fell from 1.000 to 0.715 for the 20 users also in the fold of 2026-04-19T00:00:00Z.',
  );
});

test('too few predictions are an error that names the fold', async () => {
  const model = { fit() {}, predict: () => [{ prediction: 'a' }] };
  await expect(drift(weekly(range(3), ['ann']), { model })).rejects.toThrow(
    'predictions for the fold of 2026-03-15T00:00:00Z: The model gave 1 row for 140 windows.',
  );
});

test.each(['30 users', '60 users who come and go'])(
  'with %s, stable data are quiet and a fall of a fifth is caught',
  (name) => {
    const { falseAlarms, caught } = countAlerts(name, 8);
    expect(falseAlarms).toBe(0);
    expect(caught).toBe(8);
  },
);

test.each(['8 users who come and go', '3 users', '1 user', 'frozen, 8 users'])(
  'with %s, stable data are quiet too',
  (name) => {
    expect(countAlerts(name, 40).falseAlarms).toBeLessThanOrEqual(2);
  },
);
