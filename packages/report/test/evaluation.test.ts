import { readFileSync } from 'node:fs';
import { evaluate } from '@chronosplit/metrics/internal';
import { expect, test } from 'vitest';
import { FORMAT_1 } from '../../../test/support/files';
import { evaluationReport, UserRanking } from '../src/internal';
import { AS_MARKUP, BROKEN_VALUE, MARKUP, textOf } from './pages';

const row = (user_id, unseen, label, prediction) => ({ user_id, unseen, label, prediction, confidence: 0.9 });
const ROWS = [
  row('right', false, 'a', 'a'),
  row('right', false, 'b', 'b'),
  row('wrong', true, 'a', 'b'),
  row('wrong', true, 'b', 'a'),
  row('wrong', true, 'a', 'b'),
];

test('seen and unseen stand side by side, and the worst user comes first', () => {
  const text = textOf(evaluationReport(evaluate(ROWS)));
  expect(text).toContain('balanced accuracy, seen 1.000');
  expect(text).toContain('balanced accuracy, unseen 0.000');
  expect(text).toContain(
    'Macro F1 Balanced accuracy MCC Accuracy Weighted F1 Reject rate wrong unseen 3 0.000 0.000 −1.000 0.000 0.000 0.0% right seen 2 1.000',
  );
});

test('confusion rows are truths', () => {
  const page = evaluationReport(evaluate(ROWS.map(({ unseen, ...rest }) => rest)));
  expect(textOf(page)).toContain('True a b a 33% 67% b 50% 50%');
  expect(page.match(/(?<=title=")[^"]+/g)).toEqual(['1 of 3', '2 of 3', '1 of 2', '1 of 2']);
});

test('gates and the difference from a second model appear only when present', () => {
  const against = ROWS.map((scored) => ({ ...scored, prediction: scored.label }));
  const evaluation = evaluate(ROWS, { against, gates: ['seen.macroF1>=0.6', 'unseen.macroF1>=0.6'] });
  const text = textOf(evaluationReport(evaluation, { againstModel: 'baseline' }));
  expect(text).toContain('seen.macroF1>=0.6 1 passed unseen.macroF1>=0.6 0 failed');
  expect(text).toContain('Against the built-in baseline');
  expect(text).toContain('seen 0.000 unseen −1.000 −1');
  expect(textOf(evaluationReport(evaluate(ROWS)))).not.toMatch(/Gates|Against|baseline/);
});

test('the baseline is named as such', () => {
  expect(evaluationReport(evaluate(ROWS), { model: 'baseline' })).toContain(
    '<h1>Evaluation of the built-in baseline</h1>',
  );
});

test('a file stands in for a model without a name, and is never taken for the baseline', () => {
  const evaluation = evaluate(ROWS, { against: ROWS });
  const text = textOf(evaluationReport(evaluation, { file: 'baseline', againstFile: 'old.csv' }));
  expect(text).toMatch(/Evaluation of baseline .* Against old\.csv /);
  expect(evaluationReport(evaluation, { model: 'forest', file: 'p.csv' })).toContain(
    '<h1>Evaluation of forest</h1>',
  );
});

test('an evaluation stored without a task keeps its scores and its kind of intervals', () => {
  const page = evaluationReport(
    JSON.parse(readFileSync(`${FORMAT_1}/evaluation/result/metrics.json`, 'utf8')),
  );
  expect(textOf(page)).toContain('macro F1, overall 0.386 0.298 to 0.432');
  expect(textOf(page)).toContain('95% intervals from resampling');
  expect(textOf(page)).not.toMatch(/ROC AUC|MCC|jackknife|no interval for/);
  expect(page).not.toMatch(BROKEN_VALUE);
});

test('a slice of one user has a value, no interval, and the reason', () => {
  const text = textOf(evaluationReport(evaluate(ROWS)));
  expect(text).toContain('balanced accuracy, unseen 0.000 no interval');
  expect(text).toContain('leaving out in turn each of 2 users for overall.');
  expect(text).toContain('A slice of only one user has no intervals.');
});

test('pooled users are called pools', () => {
  const rows = Array.from({ length: 20_000 }, (_, i) => row(`u${i}`, false, 'a', i % 3 ? 'a' : 'b'));
  expect(textOf(evaluationReport(evaluate(rows)))).toContain('each of 1,024 pools of users');
});

test('of more than two classes, macro F1 leads and each class has its ROC AUC', () => {
  const rows = [
    { label: 'a', p_a: 0.8, p_b: 0.1, p_c: 0.1 },
    { label: 'b', p_a: 0.5, p_b: 0.3, p_c: 0.2 },
    { label: 'c', p_a: 0.1, p_b: 0.4, p_c: 0.5 },
  ];
  const text = textOf(evaluationReport(evaluate(rows)));
  expect(text).toContain('3 rows, 3 classes. macro F1 0.556');
  expect(text).toContain(
    'F1 ROC AUC Average precision a 1 0.500 1.000 0.667 1.000 1.000 b 1 – 0.000 0.000 0.500 0.500',
  );
  expect(text).not.toContain('Detecting');
});

test.each(['a', ''])(
  'one row predicted as %j, with no user or confidence, shows no metric that it lacks',
  (prediction) => {
    const page = evaluationReport(evaluate([{ label: 'a', prediction }]));
    expect(textOf(page)).toContain('A slice of only one row has no intervals.');
    expect(textOf(page)).not.toMatch(/ECE|ROC AUC/);
    expect(page).not.toMatch(BROKEN_VALUE);
  },
);

test('labels, users, models, gates and warnings are text, never markup', () => {
  const rows = MARKUP.flatMap((name, i) => [row(name, i < 2, name, name), row(name, i < 2, name, 'other')]);
  const evaluation = evaluate(rows, { against: rows, gates: ['overall.perClass.<injected>.f1>0'] });
  evaluation.warnings.push({ code: MARKUP[0], message: MARKUP[0] });
  const [model, againstModel] = [MARKUP[3], MARKUP[0]];
  const page = evaluationReport(evaluation, { model, againstModel, facts: [[model, model]] });
  expect(page).not.toMatch(AS_MARKUP);
  for (const name of MARKUP) expect(textOf(page)).toContain(`${name} 2 1.000 0.500`);
});

test('the page stays small with 200 long labels and 100,000 streamed users', () => {
  const name = (code) => `${'long '.repeat(200)}${code % 200}`;
  const rows = Array.from({ length: 2000 }, (_, i) => ({ label: name(i), prediction: name(i + (i >> 8)) }));
  function* users() {
    for (let i = 100_000; i > 0; i--) {
      yield { user: `u${i}`, unseen: false, count: 9, macroF1: i / 100_000, accuracy: 1, rejectRate: 0 };
    }
  }
  const page = evaluationReport(evaluate(rows), { users: new UserRanking(users()) });
  expect(page.length).toBeLessThan(200_000);
  expect(textOf(page)).toMatch(/25 of 100,000 users.* Reject rate u1 seen .* u25 seen/);
  expect(textOf(page)).toContain('(170 others)');
});
