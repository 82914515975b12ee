import { evaluate, hasInterval, METRICS, studentQuantile, valueIn } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import { normalQuantile } from '../src/quantiles';
import answers from './answers/registry.json';
import older from './answers/sklearn.json';
import { expectNear, toRows } from './support';

test.each(answers.cases)(
  'scores agree with scikit-learn, and intervals with leaving out each unit, to 1e-9: $name',
  ({ columns, against, options, expected }) => {
    expectNear(evaluate(toRows(columns), { ...options, against: toRows(against) }), expected, 1e-9);
  },
);

test.each(METRICS)('$name has an answer from scikit-learn', (metric) => {
  const slices = [...answers.cases, ...older.cases].map(({ expected }) => expected.overall);
  expect(slices.some((slice) => valueIn(slice, metric) !== null)).toBe(true);
  if (!hasInterval(metric)) return;
  const units = slices.flatMap(({ intervals }) => (intervals?.[metric.name] ? intervals.unit : []));
  expect(new Set(units)).toEqual(new Set(['user', 'day', 'row']));
});

test('quantiles agree with SciPy to 1e-9', () => {
  for (const [probability, quantile] of answers.normal)
    expectNear(normalQuantile(probability), quantile, 1e-9);
  for (const [probability, freedom, quantile] of answers.student)
    expectNear(studentQuantile(probability, freedom), quantile, 1e-9, `${probability} ${freedom}`);
});
