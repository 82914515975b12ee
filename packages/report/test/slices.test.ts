import { evaluate } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import { evaluationReport, outlineOf } from '../src/internal';
import { AS_MARKUP, BROKEN_VALUE, MARKUP, textOf } from './pages';

const rowsAt = (site, ...errors) =>
  errors.map((error, label) => ({ site, label, prediction: label + error }));
const ROWS = [...rowsAt('a', 1, 1), ...rowsAt('b', 4, 6), ...rowsAt(null, 2)];
const BY_SITE = { task: 'regression', by: ['site'] };
const labels = (slices) => slices.map(({ label }) => label);

test('slices come worst first with their intervals, and rows without a value are one', () => {
  const text = textOf(evaluationReport(evaluate(ROWS, BY_SITE)));
  expect(text).toContain('By site, worst first');
  expect(text).toContain('MAE b 5.000 (0 to 50.00) (missing) 2.000 a 1.000 (1.000 to 1.000)');
  expect(text).toContain('A slice of only one row has no intervals.');
});

test('differences have an order of their own', () => {
  const against = [...rowsAt('a', 0, 0), ...rowsAt('b', 9, 9), ...rowsAt(null, 2)];
  const text = textOf(evaluationReport(evaluate(ROWS, { ...BY_SITE, against })));
  expect(text).toContain(
    "other model's, worst first a +1.000 (+1.000 to +1.000) (missing) 0 b −4.000 (−16.71 to +8.706)",
  );
});

const scoredAt = (site, ...pairs) => pairs.map(([label, p_1]) => ({ site, label, p_0: 1 - p_1, p_1 }));
const SCORED = [
  ...scoredAt('one class', [0, 0.75]),
  ...scoredAt('right', [0, 0.25], [1, 0.75]),
  ...scoredAt('wrong', [0, 0.75], [1, 0.25]),
];

test('a slice without the leading metric comes last', () => {
  const evaluation = evaluate(SCORED, { by: ['site'] });
  expect(labels(outlineOf(evaluation).columns[0].slices)).toEqual(['wrong', 'right', 'one class']);
  expect(textOf(evaluationReport(evaluation))).toContain('ROC AUC has no value in 1 of the slices');
});

test('a second model without probabilities is compared by a metric that both have', () => {
  const against = SCORED.map(({ label }) => ({ label, prediction: label }));
  const page = evaluationReport(evaluate(SCORED, { by: ['site'], against }));
  expect(textOf(page)).toContain("Balanced accuracy less the other model's");
  expect(page).not.toMatch(BROKEN_VALUE);
});

test('the windows after training stand beside the other named slices', () => {
  const evaluation = evaluate(ROWS, { task: 'regression' });
  const afterTraining = evaluate(rowsAt('b', 4, 6), { task: 'regression' }).overall;
  expect(textOf(evaluationReport({ ...evaluation, afterTraining }))).toContain(
    'MAE, after training 5.000 0 to 50.00',
  );
});

test('columns and their values are text, never markup', () => {
  const rows = MARKUP.map((value) => ({ [MARKUP[0]]: value, label: 1, prediction: 2 }));
  const page = evaluationReport(evaluate(rows, { task: 'regression', by: [MARKUP[0]], against: rows }));
  expect(page).not.toMatch(AS_MARKUP);
  for (const value of MARKUP) expect(textOf(page)).toContain(`${value} 1 1.000`);
});

test('of 1,000 slices the worst 15 are shown', () => {
  const rows = Array.from({ length: 1000 }, (_, i) => rowsAt(`s${i}`, i, i)).flat();
  const page = evaluationReport(evaluate(rows, BY_SITE));
  expect(textOf(page)).toMatch(/The worst 15 of 1,000 slices.* s999 .* s985 /);
  expect(page).not.toContain('s984');
  expect(page.length).toBeLessThan(150_000);
});
