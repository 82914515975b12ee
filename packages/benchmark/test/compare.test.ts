import { compareClassifiers, compareRegressors } from '@chronosplit/benchmark/internal';
import { describe, expect, test } from 'vitest';
import { readJson } from '../../../test/support/files';

const answers = readJson(new URL('./answers/scores.json', import.meta.url));
const models = (byName) =>
  Object.entries<never>(byName).map(([name, predictions]) => ({ name, predictions }));
const times = (count, value) => Array.from({ length: count }, (_, i) => value(i));
const codes = ({ warnings }) => warnings.map(({ code }) => code);

describe.each([
  ['regression', compareRegressors],
  ['classification', compareClassifiers],
])('%s agrees with scikit-learn to 1e-9', (task, compare) => {
  test.each(answers[task])('$name', ({ truth, predictions, scores }) => {
    const [model] = compare(truth, models({ predictions })).models;
    expect(Object.keys(model.scores).sort()).toEqual(Object.keys(scores).sort());
    for (const metric in scores) expect(model.scores[metric]).toBeCloseTo(scores[metric], 9);
  });
});

test.each(answers.paired)(
  'paired intervals of $count rows match a row-by-row bootstrap',
  ({ count, intervals }) => {
    const truth = times(count, (i) => 3 * Math.sin(i));
    const first = truth.map((y, i) => y + Math.sin(7 * i));
    const second = first.map((y, i) => y + Math.sin(11 * i) / 2);
    const [, model] = compareRegressors(truth, models({ second, first })).models;
    expect(model).toMatchObject({ name: 'second', rank: 2, clearlyWorse: true });
    for (const metric in intervals) {
      const [low, high] = intervals[metric];
      expect(Math.abs(model.againstBest[metric].low - low)).toBeLessThan((high - low) / 10);
      expect(Math.abs(model.againstBest[metric].high - high)).toBeLessThan((high - low) / 10);
    }
  },
);

test('pairing shows a steady difference that the two separate intervals hide', () => {
  const truth = times(400, (i) => i % 2);
  const wrongUpTo = (count) => truth.map((label, i) => (i < count ? 1 - label : label));
  const [best, other] = compareClassifiers(truth, models({ a: wrongUpTo(130), b: wrongUpTo(120) })).models;
  expect(best).toMatchObject({ name: 'b', againstBest: null });
  expect(other.intervals.accuracy.high).toBeGreaterThan(best.intervals.accuracy.low);
  expect(other.againstBest.accuracy.difference).toBeCloseTo(-0.025, 12);
  expect(other.clearlyWorse).toBe(true);
});

test('macro F1 ranks unless accuracy is asked for, and equal models share a rank', () => {
  const given = models({ lazy: [...'aaaaaaaa'], keen: [...'aaaaabbb'], twin: [...'aaaaabbb'] });
  const ranks = (options) =>
    compareClassifiers([...'aaaaaaab'], given, options).models.map(({ rank, name }) => `${rank} ${name}`);
  expect(ranks({})).toEqual(['1 keen', '1 twin', '3 lazy']);
  expect(ranks({ rankBy: 'accuracy' })).toEqual(['1 lazy', '2 keen', '2 twin']);
  expect(() => ranks({ rankBy: 'mae' })).toThrow('not a metric of classification');
});

test('a constant target that floats cannot hold exactly has R² 0, and MSE ranks the models', () => {
  const ranked = compareRegressors([0.1, 0.1, 0.1], models({ a: [2, 2, 2], b: [1, 1, 1] })).models;
  expect(ranked.map(({ name, scores }) => [name, scores.r2])).toEqual([
    ['b', 0],
    ['a', 0],
  ]);
});

test('a single row has no R²', () => {
  expect(compareRegressors([1], models({ a: [3] })).models[0].scores).toEqual({
    r2: null,
    mse: 4,
    rmse: 2,
    mae: 2,
  });
});

test('a lead that rests on duplicated rows is lost without them, with a warning', () => {
  const given = models({ memory: [1, 2, 4, 5], honest: [3, 4, 3, 4] });
  const result = compareRegressors([1, 2, 3, 4], given, { isDuplicate: [1, 1, 0, 0] });
  expect(result.models[0].name).toBe('memory');
  expect(result.withoutDuplicates).toMatchObject({
    count: 2,
    models: [
      { name: 'honest', scores: { mse: 0 } },
      { name: 'memory', scores: { mse: 1 } },
    ],
  });
  expect(codes(result)).toContain('duplicates_change_best');
  const onlyDuplicates = compareRegressors([1, 2, 3, 4], given, { isDuplicate: [1, 1, 1, 1] });
  expect(onlyDuplicates.withoutDuplicates).toBeNull();
  expect(codes(onlyDuplicates)).toContain('all_duplicates');
});

test('an empty prediction is wrong, and 1.0 is the class 1', () => {
  const result = compareClassifiers([1, 1, 2, 2], models({ a: ['1.0', '1', '2', null] }));
  expect(result.models[0].scores.accuracy).toBe(0.75);
  expect(codes(result)).toContain('empty_predictions');
});

test.each([
  ['length_mismatch', models({ a: [1] })],
  ['invalid_prediction', models({ a: [1, null] })],
  ['invalid_prediction', models({ a: [1, 1e200] })],
  ['repeated_model', [...models({ a: [1, 2] }), ...models({ a: [1, 2] })]],
  ['empty_input', []],
])('bad input is refused as %s', (code, given) => {
  expect(() => compareRegressors([1, 2], given)).toThrow(expect.objectContaining({ code }));
});
