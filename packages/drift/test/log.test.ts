import { seededRandom } from '@chronosplit/core/internal';
import { expect, test } from 'vitest';
import { aucContributions } from '../src/alerts/roc-auc';
import { monitorLog } from '../src/internal';
import { at, range, weekly } from './support';

const users = range(6).map((n) => `u${n}`);
const codes = ({ folds }) => folds.map((fold) => fold.alerts.map(({ code }) => code));
const warned = ({ warnings }) => warnings.map(({ code }) => code);

/** Six users' weeks, without labels. The model gives `b` 0.1 and 0.9 in turn, unless `edit` says otherwise. */
const log = (weeks, edit = () => ({}), names = users) =>
  weekly(range(weeks), names).map(({ label, week, i, ...row }) => ({
    ...row,
    p_b: i % 2 ? 0.9 : 0.1,
    pulse: 60 + ((7 * i) % 23),
    ...edit({ label, week, i, ...row }),
  }));

test('a calm log without labels is clear, with estimates and no measured score', async () => {
  const result = await monitorLog(log(3));
  expect([result.verdict, result.latest, warned(result)]).toEqual(['clear', 2, []]);
  expect(result.folds[2]).toMatchObject({
    start: '2026-03-15T00:00:00Z',
    labelled: 0,
    metrics: null,
    estimated: { accuracy: expect.closeTo(0.9, 9), macroF1: expect.closeTo(0.9, 9), calibrationRows: 0 },
    checks: [
      'feature_missing',
      'feature_constant',
      'feature_stuck',
      'reject_rate_rise',
      'estimated_macro_f1_drop',
      'output_constant',
    ],
  });
});

test.each([
  ['text', ({ i }) => ['low', 'high', 'mid'][i % 3], ['feature_missing', 'feature_constant']],
  ['constant', () => 60, ['feature_missing']],
])('a fold lists only the checks that a %s feature could fail', async (_, pulse, expected) => {
  const { folds } = await monitorLog(log(3, (row) => ({ pulse: pulse(row) })));
  expect(folds[2].checks.filter((code) => code.startsWith('feature'))).toEqual(expected);
});

test.each([
  ['feature_missing', () => null, 'The share of missing cells in "pulse" rose from 0.0% to 100.0%'],
  ['feature_missing', () => 'ERR', 'The share of missing cells in "pulse"'],
  ['feature_constant', () => 0, 'The share of the commonest value of "pulse"'],
  ['feature_stuck', ({ user_id }) => 60 + Number(user_id[1]), '"pulse" is stuck at one value'],
])('a dead sensor raises %s', async (code, dead, message) => {
  const result = await monitorLog(log(4, (row) => (row.week === 3 ? { pulse: dead(row) } : {})));
  expect(codes(result)).toEqual([[], [], [], [code]]);
  expect(result.folds[3].alerts[0]).toMatchObject({
    feature: 'pulse',
    message: expect.stringContaining(message),
  });
});

test('the day of the week is constant in a fold of one day, which raises no alert', async () => {
  const rows = log(4, ({ i }) => ({ weekday: Math.floor(i / 20) })).filter(
    ({ timestamp }) => timestamp < at(22).timestamp,
  );
  const result = await monitorLog(rows);
  expect([result.verdict, result.latest, result.folds[3].partial]).toEqual(['clear', 2, true]);
});

test('probabilities are calibrated on earlier labels, and that step is no fall', async () => {
  // It says 0.99, and is right in 14 windows of 20 until the labels stop.
  const rows = log(4, ({ label, week, i }) => ({
    p_b: (i % 20 < 14 ? i : i + 1) % 2 ? 0.99 : 0.01,
    label: week === 0 ? label : null,
  }));
  const result = await monitorLog(rows);
  expect(result.folds.map(({ estimated }) => [estimated.macroF1, estimated.calibrationRows])).toEqual([
    [expect.closeTo(0.99, 9), 0],
    ...range(3).map(() => [expect.closeTo(0.7, 9), 840]),
  ]);
  expect([result.verdict, warned(result)]).toEqual(['clear', ['scores_not_checked']]);
});

test('a less sure model alerts by its estimate only where labels are lacking', async () => {
  const unsure = ({ week, i }) => week === 3 && { p_b: i % 2 ? 0.7 : 0.3 };
  const result = await monitorLog(log(4, unsure));
  expect(result.folds[3].alerts.map(({ message }) => message)).toEqual([
    'Estimated macro F1 fell from 0.900 to 0.700 in the week of 2026-03-22, for the same 6 users. No feature moved.',
  ]);
  expect((await monitorLog(log(4, (row) => ({ label: row.label, ...unsure(row) })))).verdict).toBe('clear');
});

test('a score for a rare event that stops ranking alerts, though it never crosses a half', async () => {
  const rows = log(4, ({ week, i }) => ({
    label: +(i % 10 === 0),
    score: (week < 3 && i % 10 === 0 ? 0.3 : 0.1) + (i % 7) / 100,
    p_b: undefined,
  }));
  const result = await monitorLog(rows, { probabilities: ['score'], features: [] });
  expect(codes(result)).toEqual([[], [], [], ['roc_auc_drop']]);
  expect(result.folds[3].alerts[0].message).toContain('ROC AUC fell from 1.000 to 0.500');
});

test("the mean of the windows' contributions is the share of pairs in order", () => {
  const random = seededRandom('auc');
  const truth = new Int32Array(3000).map(() => +(random() < 0.3));
  const scores = Float64Array.from(truth, (code) => Math.round(2000 * (random() + 0.4 * code)));
  const [negatives, positives] = [0, 1].map((side) => scores.filter((_, row) => truth[row] === side));
  let pairs = 0;
  for (const high of positives) for (const low of negatives) pairs += Math.sign(high - low) / 2 + 0.5;
  const mean = aucContributions(truth, scores).reduce((sum, value) => sum + value) / truth.length;
  expect(mean).toBeCloseTo(pairs / positives.length / negatives.length, 3);
});

test.each([
  [
    'bare predictions',
    () => log(3).map(({ user_id, timestamp }) => ({ user_id, timestamp, prediction: 'a' })),
    'Without labels, a check takes',
  ],
  ['one fold', () => log(1), 'no fold comes before it'],
  [
    'users who never return',
    () => log(3).map((row, index) => ({ ...row, user_id: index })),
    'give `singleUser: true`',
  ],
  ['a silent week before a partial one', () => [...log(3), ...log(5).slice(-840, -835)], 'it has 0 windows'],
  [
    'only a feature that was always missing',
    () => log(3, () => ({ pulse: null, p_b: undefined, prediction: 'a' })).map(({ p_b, ...row }) => row),
    'No check could be made',
  ],
])('%s gives no all-clear', async (_, rows, reason) => {
  const { verdict, warnings } = await monitorLog(rows());
  expect(verdict).toBe('untested');
  expect(warnings.find(({ code }) => code === 'untested').message).toContain(reason);
});

test('a log needs no users, and an id is no feature', async () => {
  const rows = log(3).map(({ user_id, ...row }, index) => ({ ...row, request: `r${index}` }));
  const result = await monitorLog(rows);
  expect([result.verdict, result.features, warned(result)]).toEqual([
    'clear',
    [{ name: 'pulse', kind: 'numeric' }],
    ['features_skipped'],
  ]);
});

test('a regression without labels is known by its predictions, and has its features checked', async () => {
  const rows = log(3, ({ i, week }) => ({ prediction: i / 7, ...(week === 2 && { pulse: null }) })).map(
    ({ p_b, ...row }) => row,
  );
  const result = await monitorLog(rows);
  expect([result.task, codes(result)]).toEqual(['regression', [[], [], ['feature_missing']]]);
});

test('folds that end by alertsFrom raise no alert, and one after the data leaves nothing checked', async () => {
  const rows = log(6, ({ week }) => week === 2 && { pulse: null });
  const verdictFrom = async (alertsFrom) => (await monitorLog(rows, { alertsFrom })).verdict;
  expect(await Promise.all(['2026-03-21', '2026-03-22', '2026-04-12'].map(verdictFrom))).toEqual([
    'alert',
    'clear',
    'untested',
  ]);
});

test('months start on the first, and every row is in a fold or counted', async () => {
  const rows = [...log(10), { ...log(1)[0], timestamp: null }];
  const options = { step: '1mo', horizon: '20d', since: '2026-03-03', dropInvalid: true };
  const { folds, windows } = await monitorLog(rows, options);
  expect(folds.map(({ start, windowCount, partial }) => [start.slice(0, 10), windowCount, partial])).toEqual([
    ['2026-03-01', 18 * 120, true],
    ['2026-04-01', 20 * 120, false],
    ['2026-05-01', 9 * 120, true],
  ]);
  expect(windows).toMatchObject({ total: 8401, inFolds: 47 * 120, betweenFolds: 21 * 120, dropped: 241 });
});

test('overlapping folds are compared only with those that they share no window with', async () => {
  const { folds } = await monitorLog(log(4), { horizon: '14d' });
  expect(folds.map(({ checks }) => checks.length > 0)).toEqual([false, false, true, true]);
});

test.each([
  [{ p_b: 7 }, { code: 'invalid_probability', place: { rowId: 900, column: 'p_b', value: '7' } }],
  [{ user_id: null }, { code: 'missing_user', place: { rowId: 900 } }],
])('a bad cell in a row without a label, %j, is refused with its place', async (cell, error) => {
  const rows = log(2);
  await expect(monitorLog(rows.with(900, { ...rows[900], ...cell }))).rejects.toMatchObject(error);
});

test.each([
  ['scores that are all 0', () => ({}), { p_b: 0 }, 'output_constant'],
  ['empty scores', () => ({}), { p_b: null }, 'output_missing'],
  ['one class', ({ label }) => ({ prediction: label }), { prediction: 'a' }, 'output_constant'],
  ['one number', ({ i }) => ({ prediction: i / 7 }), { prediction: 0 }, 'output_constant'],
])('a model that dies and gives %s alerts without labels', async (_, alive, dead, code) => {
  const rows = log(4, (row) => (row.week === 3 ? dead : alive(row)));
  const given = 'prediction' in dead ? rows.map(({ p_b, ...row }) => row) : rows;
  expect(codes(await monitorLog(given))).toEqual([[], [], [], [code]]);
});

test('a row without a prediction is counted, and a bad one after it is still found', async () => {
  const rows = log(3, ({ label }) => ({ label }));
  rows[900].p_b = null;
  const { verdict, windows, folds, warnings } = await monitorLog(rows);
  expect([verdict, windows.unscored, folds[1].evaluationCount, warnings[0].code]).toEqual([
    'clear',
    1,
    839,
    'empty_predictions',
  ]);
  rows[905].p_b = 7;
  await expect(monitorLog(rows)).rejects.toMatchObject({ place: { rowId: 905 } });
});

test('a fall alerts in the run that first has its labels, and not in the next', async () => {
  // Labels come a week late. In the week of 22 March they are the opposite of the predictions.
  const verdictAfter = async (weeks) => {
    const rows = log(weeks, ({ label, week, i }) => ({
      label: week === weeks - 1 ? null : week === 3 ? 'ba'[i % 2] : label,
    }));
    return (await monitorLog(rows, { alertsFrom: at(7 * (weeks - 1)).timestamp })).verdict;
  };
  expect(await Promise.all([4, 5, 6].map(verdictAfter))).toEqual(['clear', 'alert', 'clear']);
});

test.each([
  [
    'mostly new users',
    ({ week, user_id }) => week === 7 && user_id !== 'u0' && { user_id: `new ${user_id}` },
  ],
  ['a model that has always rejected everything', () => ({ p_b: 0.5, pulse: null })],
])('a fold of %s gives no all-clear', async (_, edit) => {
  expect((await monitorLog(log(8, edit))).verdict).toBe('untested');
});

test('a fold that has lost most of its windows is a warning', async () => {
  const rows = log(8).filter(({ user_id, timestamp }) => user_id === 'u0' || timestamp < at(49).timestamp);
  expect(warned(await monitorLog(rows))).toEqual(['volume_dropped']);
});
