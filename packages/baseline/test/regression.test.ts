import { fitBaselineRegressor, predictBaselineRegressor } from '@chronosplit/baseline/internal';
import { encodeText, seededRandom } from '@chronosplit/core/internal';
import { expect, test } from 'vitest';

const column = (count, cell) => Float64Array.from({ length: count }, (_, row) => cell(row));

test('effects of numbers, categories and missing cells add up, and a repeated feature counts once', () => {
  const x = column(600, (row) => [0, 1, Number.NaN][row % 3]);
  const shop = encodeText(Array.from(x, (_, row) => 'ab'[row % 2]));
  const target = column(600, (row) => [10, 30, 80][row % 3] + [0, 6][row % 2]);
  const model = fitBaselineRegressor([x, x, shop], target);
  const input = Float64Array.of(0, Number.NaN, 1);
  const predicted = predictBaselineRegressor(model, [input, input, encodeText(['a', 'b', 'new'])], 3);
  expect([...predicted]).toEqual([10, 86, 33].map((value) => expect.closeTo(value, 2)));
});

test('features of pure noise leave the predictions near the mean', () => {
  const random = seededRandom(1);
  const noise = () => Array.from({ length: 20 }, () => column(500, random));
  const predicted = predictBaselineRegressor(
    fitBaselineRegressor(noise(), column(500, random)),
    noise(),
    500,
  );
  // The label's own variance is 1/12.
  expect(predicted.reduce((sum, value) => sum + (value - 0.5) ** 2, 0) / 500).toBeLessThan(0.1 / 12);
});

test.each([
  ['no features', [], [1, 2, 6], 3],
  ['one row', [Float64Array.of(1)], [7], 7],
  ['a constant label', [Float64Array.of(1, 2, 3)], [4, 4, 4], 4],
])('with %s it predicts the mean', (_, features, labels, mean) => {
  const model = fitBaselineRegressor(features, Float64Array.from(labels));
  expect([...predictBaselineRegressor(model, features, labels.length)]).toEqual(labels.map(() => mean));
});

test('a training row without a label is refused', () => {
  expect(() => fitBaselineRegressor([], Float64Array.of(1, Number.NaN))).toThrow(/no finite number/);
});
