import { evaluate } from '@chronosplit/metrics/internal';
import { tableFromArrays } from 'apache-arrow';
import { expect, test } from 'vitest';
import answers from './answers/sklearn.json';
import { expectNear, toRows } from './support';

test.each(answers.cases)('every slice agrees with scikit-learn to 1e-9: $name', ({ columns, expected }) => {
  expectNear(evaluate(toRows(columns)), expected, 1e-9);
});

test('an Arrow table scores as plain rows do', () => {
  const { columns, expected } = answers.cases[1];
  expectNear(evaluate(tableFromArrays(columns)), expected, 1e-9);
});

test('one probability column is enough for two classes', () => {
  const { columns, expected } = answers.cases[0];
  const { p_0: _, ...rest } = columns;
  expectNear(evaluate(toRows(rest)), expected, 1e-9);
});

test.each(answers.bootstraps)(
  'intervals by $name match a plain bootstrap to a tenth of their width',
  (answer) => {
    const against = toRows({ prediction: answer.second });
    const { overall, difference } = evaluate(toRows(answer.columns), { against });
    for (const [intervals, expected] of [
      [overall.intervals, answer.macroF1],
      [difference.overall.intervals, answer.difference],
    ]) {
      expect(intervals.unit).toBe(answer.name);
      expectNear(intervals.macroF1, expected, (expected.high - expected.low) / 10);
    }
  },
);
