import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { scratch } from '../../../test/support/files';

function evaluate(files, ...args) {
  const path = scratch(files);
  const { status, stdout, stderr } = chronosplit(['evaluate', 'p.csv', '--out', 'out', ...args], {
    cwd: path(),
  });
  expect(status, stderr).toBe(0);
  return { stdout, report: readFileSync(path('out/report.html'), 'utf8') };
}

const csv = (...lines) => `${lines.join('\n')}\n`;
const PRICES = csv(
  'user_id,site,label,prediction',
  'near,a,10.5,11.5',
  'near,a,20.5,19.5',
  'far,,30.5,33.5',
  'far,,40.5,43.5',
);

test('a regression gives its errors, its slices worst first, and a report that names the file', () => {
  const { stdout, report } = evaluate({ 'p.csv': PRICES }, '--by', 'site');
  expect(stdout).toContain('Scored p.csv on 4 rows of 2 users as a regression.');
  expect(stdout).toMatch(
    /MAE +2\.000 \[0, 20\.00\]\n +RMSE +2\.236 .*\n +R² +0\.960 .*\n +bias +\+1\.500 \[-17\.56, \+20\.56\]/,
  );
  expect(stdout).toContain(
    csv(
      'By site, worst first:',
      '             rows  MAE     RMSE     R²    bias',
      '  (missing)     2  3.000  3.000  0.640  +3.000',
      '  a             2  1.000  1.000  0.960       0',
      '',
      'In brackets: 95% intervals, from leaving out each user in turn.',
      'A slice of only one user has no intervals.',
    ),
  );
  expect(report).toContain('<h1>Evaluation of p.csv</h1>');
  expect(report).toContain('Predicted against true');
});

test('a second model is named, and compared in each slice', () => {
  const files = { 'p.csv': PRICES, 'old.csv': csv('prediction', 15.5, 25.5, 35.5, 45.5) };
  const { stdout } = evaluate(files, '--against', 'old.csv', '--by', 'site');
  expect(stdout).toMatch(/This model less old\.csv:\n +overall\n +MAE +-3\.000 \[-15\.71, \+9\.706\]/);
  expect(stdout).toMatch(
    /less the other by site, worst first:\n.*\n +\(missing\) +2 +-2\.000\n +a +2 +-4\.000\n/,
  );
});

test('two classes lead with ROC AUC, and name the positive one', () => {
  const rows = csv('label,score', 'yes,0.9', 'no,0.7', 'yes,0.6', 'no,0.1');
  const { stdout } = evaluate({ 'p.csv': rows }, '--probabilities', 'yes=score');
  expect(stdout).toContain('The positive class is "yes".');
  expect(stdout).toMatch(/rows +4\n +ROC AUC +0\.750 \[0\.000, 1\.000\]\n +average precision +0\.833 /);
  expect(stdout).toMatch(/Brier score +0\.335\n/);
});

test('more classes lead with macro F1, and a model goes by its own name', () => {
  const { stdout } = evaluate({ 'p.csv': csv('model,label,prediction', 'tree,a,a', 'tree,b,a', 'tree,c,c') });
  expect(stdout).toContain('Scored the tree model on 3 rows in 3 classes.');
  expect(stdout).toMatch(/rows +3\n +macro F1 +0\.556 /);
  expect(stdout).not.toMatch(/ROC AUC|positive/);
});

test('only the worst five slices are listed, and wide tables wrap', () => {
  const rows = Array.from(
    { length: 40 },
    (_, i) => `u${i},${i % 2},s${i % 8},${i}.5,${-1e7 * (1 + (i % 8))}`,
  );
  const { stdout } = evaluate(
    { 'p.csv': csv('user_id,unseen,site,label,prediction', ...rows) },
    '--by',
    'site',
  );
  expect(stdout).toContain('By site, the worst 5 of 8:');
  expect(stdout.match(/^ {2}s\d/gm)).toEqual(['  s7', '  s6', '  s5', '  s4', '  s3']);
  expect(stdout.match(/^ {2}MAE /gm)).toHaveLength(2);
  expect(stdout.split('\n').filter(({ length }) => length > 110)).toEqual([]);
});
