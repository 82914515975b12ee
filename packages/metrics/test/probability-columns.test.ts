import { evaluate } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import { refusal, toRows } from './support';

const [HIGH_FOR_FIRST, HIGH_FOR_SECOND] = [
  [0.8, 0.3],
  [0.2, 0.7],
];
/** −(ln 0.8 + ln 0.7) / 2 */
const LOG_LOSS = 0.2899092476264711;

function perfect(label, [first, second]) {
  const columns = { ...(first && { [first]: HIGH_FOR_FIRST }), ...(second && { [second]: HIGH_FOR_SECOND }) };
  return toRows({ label, ...columns });
}

test.each([
  [['no', 'yes'], ['.pred_no', '.pred_yes'], {}],
  [['no', 'yes'], ['no_score', 'yes_score'], {}],
  [[0, 1], ['p0', 'p1'], {}],
  [[1, 10], ['proba_1', 'proba_10'], {}],
  [[0, 1], [null, 'y_pred_proba'], {}],
  [[0, 1], ['p0', null], {}],
  [[false, true], [null, 'score'], {}],
  [['fraud', 'ok'], ['fraud_score', null], {}],
  [['fraud', 'ok'], ['risk', null], { positive: 'fraud' }],
  [['no', 'yes'], ['x', 'y'], { probabilities: ['yes=y', 'no=x'] }],
  [['<=50K', '>50K'], ['x', null], { probabilities: ['<=50K=x'] }],
])('classes %j with the columns %j score a perfect model 1', (label, columns, options) => {
  const probabilities = columns.filter(Boolean);
  const { overall, classes } = evaluate(perfect(label, columns), { probabilities, ...options });
  expect(classes).toEqual(label.map(String));
  expect(overall).toMatchObject({ accuracy: 1, rocAuc: 1 });
  expect(overall.calibration.logLoss).toBeCloseTo(LOG_LOSS, 9);
});

test.each([
  ['columns of other classes', perfect(['no', 'yes'], ['p_0', 'p_1']), {}, '["no=p_0","yes=p_1"]'],
  [
    'one column for three classes',
    toRows({ label: [...'abc'], score: [0.1, 0.2, 0.3] }),
    { probabilities: ['score'] },
    'CLASS=score',
  ],
  ['predictions of other classes', toRows({ label: ['no', 'yes'], prediction: [0, 1] }), {}, '"no"'],
])('%s are refused with the fix', (_, rows, options, fix) => {
  const { code, message } = refusal(() => evaluate(rows, options));
  expect(code).toBe('class_mismatch');
  expect(message).toContain(fix);
});

test('scores given as predictions are refused', () => {
  const rows = toRows({ label: [0, 1, 0, 1], prediction: [0.1, 0.9, 0.35, 0.6] });
  expect(refusal(() => evaluate(rows)).message).toContain('`probabilities: ');
});

test("a positive class's score is refused as a confidence, and a real confidence is not", () => {
  const rows = (confidence) => toRows({ label: [0, 1, 0, 1], prediction: [0, 1, 0, 1], confidence });
  expect(refusal(() => evaluate(rows([0.1, 0.9, 0.2, 0.6]))).message).toContain(
    '`probabilities: ["1=confidence"]`',
  );
  expect(evaluate(rows([0.9, 0.9, 0.8, 0.6])).overall.rejectRate).toBe(0);
});

test('a class that is never predicted, and scores that are upside down, are named', () => {
  const label = Array.from({ length: 60 }, (_, row) => +(row % 3 === 0));
  const warnings = (score) => evaluate(toRows({ label, p_1: label.map(score) })).warnings;
  expect(warnings((truth) => 0.1 + truth / 10)).toMatchObject([
    { code: 'class_never_predicted', details: { classes: ['1'] } },
  ]);
  expect(warnings((truth) => 0.9 - 0.8 * truth)).toMatchObject([{ code: 'scores_inverted' }]);
});
