import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import {
  applyCalibratorsToFiles,
  calibrateFiles,
  evaluateFiles,
  splitFiles,
} from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, readJson, scratch, sql } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';
import { AS_MARKUP, BROKEN_VALUE, MARKUP, textOf } from '../../report/test/pages';

/** The model is always 90% sure of `sit`. Each user has 1,000 windows, of which the last 150 test. */
const RIGHT_IN_TEN = { ana: 6, ben: 9, new: 7 };
const windows = Object.entries(RIGHT_IN_TEN).flatMap(([user, right]) =>
  windowsOf(user, 1000, (i) => ({ bucket_start_ts: minute(60 * i), label: i % 10 < right ? 'sit' : 'walk' })),
);
const isTest = (rowId) => rowId >= 2000 || rowId % 1000 >= 850;
const predictions = windows.map(({ user_id }, row_id) => ({ row_id, user_id, p_sit: 0.9, p_walk: 0.1 }));
const onTest = (rows, change) => rows.map((row, i) => (isTest(i) ? { ...row, ...change(i) } : row));

async function calibrated({ rows = windows, scores = predictions, ...options } = {}) {
  const path = scratch({ 'in.csv': csv(rows), 'p.csv': csv(scores) });
  await splitFiles(
    {
      inputs: [path('in.csv')],
      out: path('snapshot'),
      holdout: ['new'],
      policyVersion: 'test',
      assignmentsOnly: true,
    },
    { knownVersions: [] },
  );
  const result = await calibrateFiles({
    predictions: path('p.csv'),
    snapshot: path('snapshot'),
    out: path('out'),
    ...options,
  });
  return { path, result, json: readFileSync(path('out/calibrators.json'), 'utf8') };
}
const reportIn = (path) => textOf(readFileSync(path('out/report.html'), 'utf8'));
const codesOf = ({ warnings }) => warnings.map(({ code }) => code);
const apply = (path, options = {}) =>
  applyCalibratorsToFiles({
    predictions: path('p.csv'),
    calibrators: path('out/calibrators.json'),
    out: path('applied.csv'),
    ...options,
  });

test('users with their own miscalibration keep their own calibrator, and the test log loss falls', async () => {
  const { path, result } = await calibrated();
  expect(result.users).toEqual({ better: 2 });
  const [before, after] = ['before', 'after'].map(
    (name) => readJson(path(`out/${name}/metrics.json`)).overall,
  );
  // 925 of the 1,300 test windows are `sit`.
  expect(before.calibration.logLoss).toBeCloseTo(-(925 * Math.log(0.9) + 375 * Math.log(0.1)) / 1300, 9);
  expect(after.calibration.logLoss).toBeLessThan(before.calibration.logLoss);
  // Probabilities of exactly 0.6 for ana and 0.9 for ben would give 0.499.
  expect(result.after.seen.calibration.logLoss).toBeCloseTo(0.499, 2);
  // What suits one of them harms the other, so the unseen user gets a tenth of the way from 0.9 to 0.75.
  expect(result.global).toEqual({ weight: 0.1, temperature: expect.closeTo(2, 5) });
  expect(result.after.unseen.calibration.logLoss).toBeCloseTo(
    -0.7 * Math.log(0.885) - 0.3 * Math.log(0.115),
    6,
  );
  expect(codesOf(result)).not.toContain('calibration_worse_on_test');
});

test.each(['temperature', 'isotonic'])(
  'no test label, class or probability changes a byte of calibrators.json (%s)',
  async (method) => {
    const scores = predictions.map((row) => ({ ...row, model: 'mine' }));
    const original = await calibrated({ method, scores });
    const changed = await calibrated({
      method,
      rows: onTest(windows, (i) => ({ label: ['walk', 'fly', 'Sit'][i % 3] })),
      scores: onTest(scores, () => ({ p_sit: 0, p_walk: 1, model: 'other' })),
    });
    expect(changed.result.before.classes).toEqual(['Sit', 'fly', 'sit', 'walk']);
    expect(changed.json).toBe(original.json);
  },
);

test('a column is not respelt after a class that only the test set has', async () => {
  const scores = predictions.map((row) => ({ ...row, p_walk: 0.05, p_fly: 0.05 }));
  const { json } = await calibrated({ scores, rows: onTest(windows, () => ({ label: 'FLY' })) });
  expect(JSON.parse(json).classes).toEqual(['fly', 'sit', 'walk']);
});

test('a test set that calibration harms gets a warning, and the same calibrators', async () => {
  const { result, json } = await calibrated({ rows: onTest(windows, () => ({ label: 'sit' })) });
  expect(codesOf(result)).toContain('calibration_worse_on_test');
  expect(json).toBe((await calibrated()).json);
});

test('one report shows before and after, with the warnings of the run', async () => {
  // Everyone is right half of the time in validation, so the calibrated model is unsure of every row.
  const rows = windows.map((row, i) => ({ ...row, label: isTest(i) ? row.label : ['sit', 'walk'][i % 2] }));
  const { path, result } = await calibrated({
    rows,
    scores: predictions.map((row) => ({ ...row, p_sit: 0.6, p_walk: 0.4 })),
  });
  expect(readdirSync(path('out'), { recursive: true }).filter((name) => name.endsWith('.html'))).toEqual([
    'report.html',
  ]);
  const text = reportIn(path);
  // Of 1,300 rows 925 are `sit`: log loss is -(925 ln 0.6 + 375 ln 0.4) / 1300, and macro F1 925 / 2225.
  expect(text).toMatch(
    /Overall, 1,300 rows Before After Change Log loss 0\.628 0\.6[5-8]\d \+0\.0\d\d ECE 0\.112 /,
  );
  expect(text).toContain('Macro F1 0.416 0.416 0.000 Reject rate 0.0% 100.0% +100.0 points');
  expect(text).toContain('Log loss fell for 0 of 3 users and rose for 3.');
  expect(text).toMatch(/Reject rate ben \w+ 150 0\.551 → .* new global \(unseen\) 1,000 0\.632 → .* ana /);
  expect(codesOf(result)).toContain('calibration_worse_on_test');
  for (const { message } of result.warnings) expect(text).toContain(message);
  expect(text).not.toMatch(BROKEN_VALUE);
});

test('a fall of macro F1 on the test set gets a warning, and its classes are shown as text', async () => {
  const [name] = MARKUP;
  const rows = windows.map((row, i) => ({
    ...row,
    user_id: row.user_id === 'ben' ? name : row.user_id,
    label: isTest(i) || row.label === 'walk' ? name : 'sit',
  }));
  const scores = predictions.map(({ row_id }) => ({ row_id, p_sit: 0.2, [`p_${name}`]: 0.8, model: name }));
  const { path, result } = await calibrated({ rows, scores, method: 'isotonic' });
  expect(result.warnings).toContainEqual(
    expect.objectContaining({
      code: 'calibration_lowered_macro_f1',
      details: { before: 1, after: expect.any(Number) },
    }),
  );
  expect(reportIn(path)).toContain(`F1 after Change ${name} 1,300 1.000 0.`);
  expect(readFileSync(path('out/report.html'), 'utf8')).not.toMatch(AS_MARKUP);
});

test('a class that the model stops predicting is warned of', async () => {
  // Every tenth window is called `walk`, wrongly, and the rest `sit`.
  const rows = windows.map((row, i) => ({ ...row, label: i % 10 === 1 ? 'walk' : 'sit' }));
  const scores = predictions.map(({ row_id }) => ({ row_id, p_sit: row_id % 10 ? 0.6 : 0.1 }));
  const { result } = await calibrated({ rows, scores, method: 'isotonic' });
  expect(result.warnings.filter(({ code }) => code === 'class_never_predicted')).toMatchObject([
    { message: expect.stringMatching(/^After calibration: .*"walk"/) },
  ]);
});

const isTraining = (rowId) => rowId < 2000 && rowId % 1000 < 700;
const unscored = (row) => ({ ...row, p_sit: '', p_walk: '' });

test.each([
  ['left out', predictions.filter((_, i) => !isTraining(i))],
  ['empty', predictions.map((row, i) => (isTraining(i) ? unscored(row) : row))],
])('with the training rows %s, the global calibrator is fitted alone, with a warning', async (_, scores) => {
  const { path, result, json } = await calibrated({ scores });
  expect(JSON.parse(json).global).toEqual(JSON.parse((await calibrated()).json).global);
  expect(result).toMatchObject({ globalOnly: true, users: { too_few_windows: 2 } });
  expect(codesOf(result)).toContain('no_training_predictions');
  expect(reportIn(path)).toContain('2 global: the predictions hold no training rows');
  expect(result.after.unseen.calibration.logLoss).toBeCloseTo(
    -0.7 * Math.log(0.885) - 0.3 * Math.log(0.115),
    6,
  );
});

test('a lone score is that of class 1, and of other classes it must be named', async () => {
  const scores = predictions.map(({ row_id, user_id }) => ({ row_id, user_id, score: 0.9 }));
  const rows = windows.map((row) => ({ ...row, label: +(row.label === 'sit') }));
  const { result } = await calibrated({ rows, scores, probabilities: ['score'] });
  expect(result.before.overall.accuracy).toBeCloseTo(925 / 1300, 9);
  expect(result.after.overall.calibration.logLoss).toBeLessThan(result.before.overall.calibration.logLoss);
  await expect(calibrated({ scores, probabilities: ['score'] })).rejects.toMatchObject({
    code: 'class_mismatch',
    options: [{ value: ['sit=score'] }, { value: ['walk=score'] }],
  });
});

test('every output names the baseline', async () => {
  const { path } = await calibrated({ scores: predictions.map((row) => ({ ...row, model: 'baseline' })) });
  for (const name of ['calibrators', 'before/metrics', 'after/metrics'])
    expect(readJson(path(`out/${name}.json`)).model).toBe('baseline');
  expect(reportIn(path)).toContain('Calibration of the built-in baseline');
  expect((await apply(path)).model).toBe('baseline');
});

test.each([
  [predictions.filter((_, i) => isTest(i)), /missing rows.*`predict`/],
  [predictions.slice(1), /missing row.*score only validation and test/],
  [predictions.with(5, unscored(predictions[5])), /data row 6, column "p_sit"/],
  [
    predictions.map((row, i) => (isTraining(i) || i === 1700 ? unscored(row) : row)),
    /data row 1701, column "p_sit"/,
  ],
  [
    predictions.map((row, i) => (isTraining(i) ? { ...row, p_sit: 'high' } : row)),
    /data row 1, column "p_sit"/,
  ],
  [predictions.map(({ row_id }) => ({ row_id, prediction: 'sit' })), /needs the probability of each class/],
  [
    predictions.with(1700, { ...predictions[1700], p_walk: 10 }),
    /p\.csv, data row 1701, column "p_walk", value "10"/,
  ],
])('predictions that cannot be calibrated are refused (%#)', async (scores, message) => {
  await expect(calibrated({ scores })).rejects.toThrow(message);
});

test.each(['temperature', 'isotonic'])(
  'applying and then evaluating gives what after/ holds (%s)',
  async (method) => {
    // Here the model favours the wrong class, which only isotonic regression can put right.
    const scores = predictions.map(({ row_id, user_id }) => ({
      row_id,
      user_id,
      prediction: 'walk',
      confidence: 0.8,
      p_sit: 0.2,
    }));
    const { path, result } = await calibrated({ method, scores });
    await apply(path);
    const { overall, seen } = await evaluateFiles({
      predictions: path('applied.csv'),
      snapshot: path('snapshot'),
      out: path('e'),
    });
    expect(overall).toEqual(result.after.overall);
    expect(seen.accuracy).toBe((method === 'isotonic' ? 225 : 75) / 300);
  },
);

/** A temperature of 2 takes square roots, so 0.9 and 0.1 become 0.75 and 0.25. */
function handWritten(files) {
  const own = {
    uses: 'own',
    reason: 'better',
    weight: 1,
    calibrator: { type: 'temperature', temperature: 2, floor: 1e-15 },
  };
  const evidence = { calibrationWindows: 1, calibrationErrors: 1, validationWindows: 1 };
  const calibrators = {
    formatVersion: 1,
    method: 'temperature',
    classes: ['sit', 'walk'],
    global: { weight: 1, calibrator: { type: 'identity' } },
    users: [{ user: '007', ...own, evidence }],
  };
  return scratch({ 'out/calibrators.json': JSON.stringify(calibrators), ...files });
}

test('apply keeps the other columns, their text and the row order, and keeps an abstention', async () => {
  const path = handWritten({
    'p.csv':
      'note;p_walk;user_id;p_sit;prediction;confidence\n1.50;0.1;7;0.9;sit;0.9\n"a;b";0.1;007;0.9;Mixed/Unknown;0.9\n',
  });
  expect((await apply(path)).counts).toEqual({ total: 2, own: 1, global: 1 });
  const [header, first, second] = readFileSync(path('applied.csv'), 'utf8').split('\n');
  expect([header, first]).toEqual([
    'note;p_walk;user_id;p_sit;prediction;confidence',
    '1.50;0.1;7;0.9;sit;0.9',
  ]);
  expect(second.replace(/0\.\d+/g, (p) => Number(p).toFixed(9))).toBe(
    '"a;b";0.250000000;007;0.750000000;Mixed/Unknown;0.750000000',
  );
});

test('apply keeps the types of Parquet columns and the order of many rows', async () => {
  const path = handWritten({});
  await sql(
    `COPY (SELECT i, [i] AS list, if(i % 3 = 0, '007', 'x') AS user_id, 0.9::DOUBLE AS p_sit FROM range(300000) t(i)) TO '${path('p.parquet')}'`,
  );
  await apply(path, { predictions: path('p.parquet'), out: path('applied.parquet') });
  const isRight = 'i = file_row_number AND list = [i] AND abs(p_sit - if(i % 3 = 0, 0.75, 0.9)) < 1e-12';
  expect(await sql(`SELECT count(*)::INT AS n FROM '${path('applied.parquet')}' WHERE ${isRight}`)).toEqual([
    { n: 300000 },
  ]);
});

test('apply needs to be told whose rows they are', async () => {
  const { path } = await calibrated({ scores: predictions.map(({ user_id, ...row }) => row) });
  await expect(apply(path)).rejects.toThrow(/user_id.*`snapshot`/s);
  expect((await apply(path, { snapshot: path('snapshot') })).counts).toEqual({
    total: 3000,
    own: 2000,
    global: 1000,
  });
  expect((await apply(path, { globalOnly: true, force: true })).counts.own).toBe(0);
});

test('apply never replaces its input, and refuses the classes of another model', async () => {
  const path = handWritten({ 'p.csv': 'user_id,p_sit\nu,0.5\n' });
  await expect(apply(path, { out: path('p.csv'), force: true })).rejects.toThrow('an input');
  writeFileSync(path('p.csv'), 'user_id,p_cat,p_dog\nu,0.5,0.5\n');
  await expect(apply(path)).rejects.toMatchObject({ code: 'class_mismatch' });
});

test.each([3, 2500])('apply names the line of a probability that is out of range (row %i)', async (row) => {
  const { path } = await calibrated();
  writeFileSync(path('p.csv'), csv(predictions.with(row, { ...predictions[row], p_walk: 1.5 })));
  await expect(apply(path)).rejects.toMatchObject({
    code: 'invalid_probability',
    place: { line: row + 2, column: 'p_walk' },
  });
});
