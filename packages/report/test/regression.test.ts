import { evaluate } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import { amountAxis } from '../src/charts/axis';
import { evaluationReport, formatAmount, UserRanking } from '../src/internal';
import { BROKEN_VALUE, textOf } from './pages';

const ROWS = [
  { user_id: 'near', label: 10, prediction: 11 },
  { user_id: 'near', label: 20, prediction: 19 },
  { user_id: 'far', label: 30, prediction: 33 },
  { user_id: 'far', label: 40, prediction: 43 },
];
const report = (rows, options = {}) => evaluationReport(evaluate(rows, { task: 'regression', ...options }));

test('errors lead, with their intervals', () => {
  expect(textOf(report(ROWS))).toMatch(
    /MAE 2\.000 0 to 20\.00 RMSE 2\.236 .* R² 0\.960 .* bias \+1\.500 −17\.56 to \+20\.56 /,
  );
  expect(textOf(report(ROWS))).not.toMatch(/class|F1|Confidence/);
});

test('each row is a dot, on one scale for truths and predictions', () => {
  const [plot] = /aria-label="Predicted against True">.*?<\/svg>/s.exec(report(ROWS));
  expect([...plot.matchAll(/cx="(.*?)" cy="(.*?)"/g)].map(([, x, y]) => `${x} ${y}`)).toEqual([
    '58 259.7',
    '159 209.3',
    '260 121.1',
    '361 58.1',
  ]);
});

test('the user with the largest error comes first', () => {
  expect(textOf(report(ROWS))).toContain(
    'Mean predicted far 2 3.000 3.000 0.640 +3.000 9.000 35.00 38.00 near 2 1.000 1.000 0.960 0 1.000 15.00 15.00',
  );
});

test('gates and a second model are shown', () => {
  const against = ROWS.map((row) => ({ ...row, prediction: row.label + 5 }));
  const text = textOf(report(ROWS, { against, gates: ['overall.mae<1'] }));
  expect(text).toContain('overall.mae<1 2 failed');
  expect(text).toContain('MAE (lower is better) overall −3.000 (−15.71 to +9.706)');
  expect(text).toContain('MAE 2.000 / 5.000');
});

test.each([
  ['one row', [{ label: 1, prediction: 2 }]],
  ['a perfect model of a constant', [0, 0].map((label) => ({ label, prediction: label }))],
  ['huge values', [1e30, 3e30].map((label) => ({ label, prediction: -label }))],
  ['tiny values', [1e-30, 3e-30].map((label) => ({ label, prediction: -label }))],
])('%s can be drawn', (_, rows) => {
  expect(report(rows)).not.toMatch(BROKEN_VALUE);
});

const userWith = (mae) => ({
  user: `u${mae}`,
  unseen: null,
  count: 1,
  mae,
  meanTruth: 0,
  meanPrediction: mae,
});
const binsOf = (errors) =>
  new UserRanking(errors.map(userWith)).histogram().map(({ low, high, counts }) => [low, high, counts[2]]);

test('errors are counted in bins of round size', () => {
  expect(binsOf([0.6, 0.79, 1, 1.1])).toEqual([
    [0.6, 0.8, 2],
    [0.8, 1, 0],
    [1, 1.2, 2],
  ]);
  expect(binsOf([0, 0])).toEqual([[0, 0, 2]]);
});

test('the first of at most 20 bins takes all smaller errors', () => {
  const bins = binsOf([0, 1e-9, 1, 1000]);
  expect([bins.length, bins[0], bins[19]]).toEqual([20, [0, 15, 3], [1000, 1200, 1]]);
});

test('the page stays small with 100,000 streamed users', () => {
  const users = new UserRanking();
  for (let i = 1; i <= 100_000; i++) users.add(userWith(i));
  const page = evaluationReport(evaluate(ROWS, { task: 'regression' }), { users });
  expect(textOf(page)).toMatch(/25 of 100,000 users with the highest MAE.* u100000 .* u99976 /);
  expect(page.length).toBeLessThan(50_000);
});

test.each([
  [0, '0'],
  [0.00012344, '0.0001234'],
  [-0.000012344, '−1.234e-5'],
  [12.5, '12.50'],
  [999.96, '1,000'],
  [1234567.8, '1,234,568'],
  [2.5e12, '2.500e+12'],
])('the amount %d is written %s', (value, text) => {
  expect(formatAmount(value)).toBe(text);
});

test.each([
  [[0, 400], '0 100 200 300 400'],
  [[-200_000, 200_000], '−200k −100k 0 100k 200k'],
  [[0, 0.000004], '0 1e-6 2e-6 3e-6 4e-6'],
])('an axis over %j has the ticks %s', (values, labels) => {
  expect(
    amountAxis(values)
      .ticks.map(({ label }) => label)
      .join(' '),
  ).toBe(labels);
});
