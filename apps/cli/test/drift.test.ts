import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { csv, readJson, scratch, sql } from '../../../test/support/files';
import { minute } from '../../../test/support/windows';

/** Six users for five weeks, a window every four hours. `x` gives the label away until the last week. */
const WINDOWS = Array.from({ length: 6 * 210 }, (_, row) => {
  const i = Math.floor(row / 6);
  const x = i < 168 ? i % 2 : 1;
  return { user_id: `u${row % 6}`, timestamp: minute(240 * i), label: 'ab'[i % 2], x, '<b>': 'text' };
});

/** Notes how many rows it trained on, and fails on more rows than the file `limit` allows. */
const MODEL = `
const fs = require('node:fs');
const { DuckDBInstance } = require(${JSON.stringify(createRequire(import.meta.url).resolve('@duckdb/node-api'))});
const [train, input, output] = process.argv.slice(2);
DuckDBInstance.create().then((instance) => instance.connect()).then(async (db) => {
  const count = (await db.runAndReadAll(\`FROM '\${train}'\`)).currentRowCount;
  if (fs.existsSync('limit') && count > Number(fs.readFileSync('limit'))) process.exit(9);
  fs.appendFileSync('fits', count + ' ');
  await db.run(\`COPY (SELECT row_id, if(x = 0, 'a', 'b') AS prediction FROM '\${input}') TO '\${output}'\`);
});`;
const COMMAND = `'${process.execPath}' model.cjs {train} {input} {output}`;

function setUp(...splitFlags) {
  const path = scratch({ 'windows.csv': csv(WINDOWS), 'model.cjs': MODEL });
  const run = (...args) => chronosplit(args, { cwd: path() });
  expect(run('split', 'windows.csv', '--out', 'snapshot', '--features', '*', ...splitFlags).status).toBe(0);
  const drift = (...flags) => run('drift', '--snapshot', 'snapshot', '--out', 'out', ...flags);
  const predictions = (edit = (rows) => rows) => {
    const rows = WINDOWS.map(({ x }, row_id) => ({ row_id, p_a: 1 - x, p_b: x }));
    writeFileSync(path('predictions.csv'), csv(edit(rows)));
    return drift('--predictions', 'predictions.csv');
  };
  const fits = () => readFileSync(path('fits'), 'utf8').trim();
  return { path, run, drift, predictions, fits, result: () => readJson(path('out/drift.json')) };
}

test('a model is retrained for each fold, and an alert exits with 1 and still writes the result', () => {
  const { path, drift, fits, result } = setUp();
  const { status, stdout, stderr } = drift('--model', COMMAND);
  expect([status, fits()]).toEqual([1, '420 630 840']);
  expect(stderr).toContain('Fold 2 of 3, 2026-01-22T00:00:00Z');
  expect(stdout).toContain('Macro F1 fell from 1.000 to 0.333 in the week of 2026-01-29');
  expect(
    result().folds.map((fold) => [fold.evaluationCount, fold.metrics.unseen.count, fold.psi.marked]),
  ).toEqual([
    [252, 42, []],
    [252, 42, []],
    [252, 42, ['x']],
  ]);
  expect(readdirSync(path('out'))).toEqual(['drift.json', 'report.html']);
  const report = readFileSync(path('out/report.html'), 'utf8');
  expect(report).toContain('Macro F1 fell from 1.000 to 0.333');
  expect(report).toContain('&#60;b&#62;');
});

function failAtThirdFold() {
  const context = setUp();
  writeFileSync(context.path('limit'), '700');
  const { status, stderr } = context.drift('--model', COMMAND);
  expect([status, existsSync(context.path('out'))]).toEqual([2, false]);
  expect(stderr).toMatch(/fold 3 of 3.*exited with code 9.*resumes here, with 2 folds kept/s);
  rmSync(context.path('limit'));
  rmSync(context.path('fits'));
  return context;
}

test('a failed run resumes at its fold, gives the same folds, and leaves nothing behind', () => {
  const { path, drift, fits, result } = failAtThirdFold();
  drift('--model', COMMAND);
  expect(fits()).toBe('840');
  expect(readdirSync(path()).filter((name) => name.startsWith('.'))).toEqual([]);
  const { folds } = result();
  drift('--model', COMMAND, '--force');
  expect([fits(), result().folds]).toEqual(['840 420 630 840', folds]);
});

test.each([
  ['with another command', ({ drift }) => drift('--model', `${COMMAND} other`)],
  ['with other fold settings', ({ drift }) => drift('--model', COMMAND, '--lookback', '70d')],
  ['with --restart', ({ drift }) => drift('--model', COMMAND, '--restart')],
  [
    'after the script is edited',
    ({ path, drift }) => [appendFileSync(path('model.cjs'), '\n'), drift('--model', COMMAND)],
  ],
  [
    'with another snapshot',
    ({ run, drift }) => [
      run('split', 'windows.csv', '--out', 'snapshot', '--force', '--features', 'x'),
      drift('--model', COMMAND),
    ],
  ],
])('no fold is reused %s', (_, runAgain) => {
  const context = failAtThirdFold();
  runAgain(context);
  expect(context.fits()).toBe('420 630 840');
});

test('--frozen fits once, and scores as a file of the same predictions in any order does', () => {
  const { path, drift, predictions, fits, result } = setUp();
  drift('--model', COMMAND, '--frozen');
  const summary = () => result().folds.map((fold) => [fold.evaluationCount, fold.metrics.overall.accuracy]);
  const expected = [
    [42, 1],
    [147, 1],
    [252, 0.5],
  ];
  expect([fits(), summary()]).toEqual(['735', expected]);
  rmSync(path('out'), { recursive: true });
  expect(predictions((rows) => rows.reverse()).status).toBe(1);
  expect(summary()).toEqual(expected);
});

test("predict's file leaves out the excluded windows, a full file scores them, and one with some is refused", () => {
  // The gap purges the last two windows before each cut of five users.
  const { run, drift, predictions, result } = setUp('--gap', '9h', '--policy-version', '2');
  const evaluated = () => result().folds.reduce((sum, fold) => sum + fold.evaluationCount, 0);
  expect(predictions((rows) => rows.filter(({ row_id }) => row_id < 876 || row_id > 881)).stderr).toContain(
    '6 missing rows',
  );
  predictions();
  expect(evaluated()).toBe(451);
  run('predict', '--snapshot', 'snapshot', '--model', 'baseline', '--out', 'p.parquet');
  expect(drift('--predictions', 'p.parquet', '--force').stderr).toContain('lack 20 windows');
  expect([evaluated(), result().model]).toEqual([431, 'baseline']);
});

test('a record refuses rows that its model trained on, and dropped ones count as trained on', () => {
  const { path, run, drift, predictions, result } = setUp();
  predictions();
  expect([result().lineage, result().predictions[0].name]).toEqual(['unchecked', 'predictions.csv']);
  const record = (...flags) => {
    run('record', '--snapshot', 'snapshot', '--model', 'model.cjs', '--out', 'card', '--force', ...flags);
    return (...more) => drift('--predictions', 'predictions.csv', '--record', 'card', '--force', ...more);
  };
  record()();
  expect([result().lineage, result().windows.inFolds]).toEqual(['checked', 441]);
  // Five users have 31 validation windows each.
  const refitted = record('--trained-on', 'train+validation');
  expect(refitted().stderr).toMatch(/trained_rows.*155 rows of 5 users/);
  refitted('--drop-trained');
  expect([result().droppedRows.total, result().windows.inFolds]).toEqual([155, 286]);
  rmSync(path('out'), { recursive: true });
  expect(drift('--model', 'baseline').stdout).toContain(
    'Lineage: checked. The model was fitted in this run.',
  );
});

test('predictions that lack a row, or hold a bad value, are refused with the place and the fix', () => {
  const { path, predictions } = setUp();
  expect(predictions((rows) => rows.slice(0, -1)).stderr).toMatch(
    /predictions.csv.*1 missing row \(row_id 1259\).*from 2026-01-15T00:00:00Z on.*--frozen/,
  );
  const { status, stderr } = predictions((rows) => rows.with(1200, { row_id: 1200, p_a: 7, p_b: 0 }));
  expect(stderr).toContain('predictions.csv, data row 1201, column "p_a", value "7"');
  expect([status, existsSync(path('out'))]).toEqual([2, false]);
});

test('an assignments-only snapshot has folds, frozen scores and PSI of the class mix, but cannot train', async () => {
  const { path, drift, predictions, result } = setUp('--assignments-only');
  expect(drift('--model', 'baseline').stderr).toContain('[assignments_only]');
  expect(predictions().stderr).toContain('[no_feature_psi]');
  expect(result().folds[2].psi).toMatchObject({ classMix: expect.closeTo(0, 2), features: [] });
  expect(drift('--folds-only', '--force', '--lookback', '7d').status).toBe(0);
  const counts = await sql(`SELECT count_if(train_from <= 1 AND 1 < train_until)::INT AS train,
    count_if(evaluate_from <= 1 AND 1 < evaluate_until)::INT AS evaluate FROM '${path('out/folds.parquet')}'`);
  expect(counts).toEqual([{ train: 210, evaluate: 252 }]);
  expect(drift('--folds-only', '--force').status).toBe(0);
});

test('the baseline is named, and takes balanced samples and --per-user', () => {
  const { drift, result } = setUp('--imbalance', 'balanced-sampling');
  expect(drift('--model', 'baseline', '--per-user').stdout).toContain('retraining the built-in baseline');
  expect(result().folds[0].metrics.users.map(({ accuracy }) => accuracy)).toEqual([1, 1, 1, 1, 1, 1]);
});

test('the demo finds its planted fault in week 9, and exits with 0', () => {
  const { status, stdout } = chronosplit(['demo', '--json'], { cwd: scratch()() });
  const [first] = JSON.parse(stdout).drift.alerts;
  expect([status, first.start, first.code]).toEqual([0, '2025-03-03T00:00:00Z', 'macro_f1_drop']);
});

test.each([
  [[], 'exactly one of'],
  [['--folds-only', '--model', 'baseline'], 'exactly one of'],
  [['--predictions', 'p.csv', '--lookback', '7d'], '--lookback does nothing'],
  [['--folds-only', '--step', '1m', '--horizon', '1m'], 'the limit is 1,000'],
])('%j is refused', (flags, message) => {
  const { status, stderr } = setUp().drift(...flags);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
