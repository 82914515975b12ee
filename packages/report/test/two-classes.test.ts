import { evaluate } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import { evaluationReport } from '../src/internal';
import { AS_MARKUP, BROKEN_VALUE, MARKUP, textOf } from './pages';

const scored = (labels, scores) => labels.map((label, i) => ({ label, score: scores[i] }));
const ROWS = scored(['yes', 'no', 'yes', 'no'], [0.9, 0.7, 2 / 3, 0.1]);
const OPTIONS = { probabilities: ['yes=score'] };

test('the rank metrics lead, and the positive class is named', () => {
  const page = evaluationReport(evaluate(ROWS, OPTIONS));
  expect(textOf(page)).toMatch(
    /The positive class is "yes"\. ROC AUC 0\.750 0\.000 to 1\.000 average precision 0\.833 .* balanced accuracy 0\.750 .* MCC 0\.577 /,
  );
  expect(textOf(page)).not.toContain('approximate');
  expect(page).not.toMatch(BROKEN_VALUE);
});

test('the ROC curve runs from corner to corner through each threshold', () => {
  expect(evaluationReport(evaluate(ROWS, OPTIONS))).toContain('d="M58 266L58 140L260 140L260 14L462 14"');
});

test('a threshold is rounded down, so that it flags the rows that the table counts', () => {
  expect(textOf(evaluationReport(evaluate(ROWS, OPTIONS)))).toContain(
    'False positive rate 0.9 25.0% 50.0% 100.0% 0.0% 0.6666 75.0% 100.0% 66.7% 50.0% Classes',
  );
});

test('close thresholds keep enough digits to differ', () => {
  const rows = scored(['yes', 'yes', 'no'], [0.9999995, 0.9999985, 0.9999975]);
  expect(textOf(evaluationReport(evaluate(rows, OPTIONS)))).toMatch(/ 0\.999999 33\.3% .* 0\.999998 66\.7% /);
});

test('approximate ranks are declared', () => {
  const evaluation = { ...evaluate(ROWS, OPTIONS), approximateRanks: true };
  expect(textOf(evaluationReport(evaluation))).toContain('ROC AUC and average precision are approximate');
});

test('without probabilities balanced accuracy leads, and there are no curves', () => {
  const text = textOf(evaluationReport(evaluate(ROWS.map(({ label }) => ({ label, prediction: 'yes' })))));
  expect(text).toContain('The positive class is "yes". balanced accuracy 0.500');
  expect(text).toContain('their curves need probabilities');
  expect(text).not.toContain('Thresholds');
});

test('with a single positive ROC AUC has no interval, and the page says why', () => {
  const text = textOf(evaluationReport(evaluate(ROWS.slice(1), OPTIONS)));
  expect(text).toContain('ROC AUC 0.500 no interval');
  expect(text).toContain(
    'no interval for ROC AUC or average precision where it cannot be computed with one row left out',
  );
});

test.each(MARKUP)('the positive class %s is text', (positive) => {
  const rows = [positive, 'other'].map((label) => ({ label, prediction: label }));
  expect(evaluationReport(evaluate(rows, { positive }))).not.toMatch(AS_MARKUP);
});
