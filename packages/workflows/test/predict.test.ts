import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import {
  benchmarkSplitFiles,
  evaluateFiles,
  predictFiles,
  splitFiles,
} from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, readJson, scratch, sql } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';

const MODEL = fileURLToPath(new URL('../../../test/support/model.mjs', import.meta.url));
const ALL_A = "SELECT row_id, 'a' AS prediction FROM input";
const model = (path, query = ALL_A) =>
  `node '${MODEL}' '${path('kept')}' "${query}" {output} {train} {input} {validation} {manifest}`;
const kept = (path, name, query = '*') => sql(`SELECT ${query} FROM '${path(`kept/${name}.parquet`)}'`);
const types = async (file) =>
  (await sql(`DESCRIBE FROM '${file}'`)).map((c) => `${c.column_name} ${c.column_type}`);
const ids = (from, to) => Array.from({ length: to - from }, (_, i) => String(from + i));

/** One user: 14 training, 3 validation and 3 test windows. Only the last has the class `late`. */
const rows = (more = (_index) => ({})) =>
  windowsOf('u', 20, (i) => ({
    label: i === 19 ? 'late' : i % 7 === 0 ? ' b ' : 'a',
    x: i === 1 ? 'NA' : i === 18 ? 1.5 : i,
    zip: i === 19 ? '007' : '12',
    ...more(i),
  }));

async function snapshotOf(windows = rows(), options = {}) {
  const path = scratch({ 'in.csv': typeof windows === 'string' ? windows : csv(windows) });
  await splitFiles({ inputs: [path('in.csv')], out: path('snapshot'), ...options });
  return path;
}
const predict = (path, options = {}) =>
  predictFiles({ snapshot: path('snapshot'), model: model(path), out: path('out.parquet'), ...options });

test.each(['csv', 'parquet', 'jsonl', 'arrow'])(
  'a %s snapshot gives a model typed Parquet, with no label to score',
  async (format) => {
    const path = await snapshotOf(rows(), { format });
    await predict(path);
    const labelled = ['row_id BIGINT', 'label VARCHAR', 'x DOUBLE', 'zip VARCHAR'];
    expect(await types(path('kept/train.parquet'))).toEqual(labelled);
    expect(await types(path('kept/validation.parquet'))).toEqual(labelled);
    expect(await types(path('kept/input.parquet'))).toEqual(['row_id BIGINT', 'x DOUBLE', 'zip VARCHAR']);
    const train = await kept(path, 'train');
    expect(train.map((row) => row.row_id)).toEqual(ids(0, 14));
    expect(train.slice(0, 2)).toEqual([
      { row_id: '0', label: 'b', x: 0, zip: '12' },
      { row_id: '1', label: 'a', x: null, zip: '12' },
    ]);
    expect((await kept(path, 'input')).map((row) => row.row_id)).toEqual(ids(14, 20));
  },
);

test('the manifest of a model holds only what the training rows show', async () => {
  const path = await snapshotOf();
  await predict(path);
  expect(readJson(path('kept/manifest.json'))).toEqual({
    snapshotId: readJson(path('snapshot/manifest.json')).id,
    seed: 42,
    task: 'classification',
    features: ['x', 'zip'],
    numericFeatures: ['x'],
    classes: ['a', 'b'],
    imbalance: { method: 'class-weights', weights: { a: 7 / 12, b: 3.5 } },
  });
  for (const name of readdirSync(path('kept')))
    expect(readFileSync(path(`kept/${name}`), 'latin1')).not.toContain('late');
});

test('with balanced sampling a model trains on the sample, without weights', async () => {
  const path = await snapshotOf(rows(), { imbalance: 'balanced-sampling' });
  await predict(path);
  expect(
    await sql(`SELECT label, count(*)::INT n FROM '${path('kept/train.parquet')}' GROUP BY 1 ORDER BY 1`),
  ).toEqual([
    { label: 'a', n: 12 },
    { label: 'b', n: 12 },
  ]);
  expect(readJson(path('kept/manifest.json')).imbalance).toEqual({
    method: 'balanced-sampling',
    weights: null,
  });
});

test('features called row_id or label make way for the real ones', async () => {
  const windows = windowsOf('u', 20, (i) => ({
    label: 'note',
    activity: i % 2 ? 'sit' : 'run',
    row_id: 100 + i,
  }));
  const path = await snapshotOf(windows, { label: 'activity', rowIdColumn: 'n' });
  await predict(path);
  expect((await kept(path, 'train'))[1]).toEqual({
    row_id: '1',
    label: 'sit',
    source_label: 'note',
    source_row_id: 101,
  });
  expect((await kept(path, 'input'))[0]).toEqual({ row_id: '14', source_label: 'note', source_row_id: 114 });
});

test.each([';', '\t', '~'])('a snapshot whose separator is %j is read with it', async (separator) => {
  const path = await snapshotOf(csv(rows()).replaceAll(',', separator), { separator });
  expect((await predict(path, { model: 'baseline' })).textFeatures).toEqual(['zip']);
});

test('a user with enough data also has the earliest half of their training windows scored', async () => {
  const path = await snapshotOf(
    windowsOf('u', 400, (i) => ({ bucket_start_ts: minute(60 * i), label: 'ab'[i % 2], x: i })),
  );
  const { counts } = await predict(path);
  expect(counts).toEqual({ train: 280, calibration: 140, validation: 60, test: 60, scored: 260 });
  expect((await kept(path, 'input')).map((row) => row.row_id)).toEqual([...ids(0, 140), ...ids(280, 400)]);
});

test("the output keeps the model's columns and order, and gains each row's user and stamp", async () => {
  const path = await snapshotOf([...rows(), ...rows(() => ({ user_id: 'v' }))]);
  const query = "SELECT row_id, 'a' AS prediction, 7 AS extra FROM input ORDER BY row_id DESC";
  await predict(path, { model: model(path, query), out: path('out.csv') });
  const lines = readFileSync(path('out.csv'), 'utf8').trim().split('\n');
  expect(lines.slice(0, 2)).toEqual([
    'row_id,prediction,extra,user_id,chronosplit_stamp',
    expect.stringMatching(/^39,a,7,v,\w{12}:\w{12}:seen$/),
  ]);
  expect(lines.at(-1)).toMatch(/^\d+,a,7,u,\w{12}:\w{12}:validation$/);
});

test('the baseline learns, and an evaluation of it says that it is the baseline', async () => {
  const path = await snapshotOf(
    windowsOf('u', 200, (i) => ({ label: i % 2 ? '__proto__' : '101', x: i % 2 })),
  );
  await predict(path, { model: 'baseline', out: path('out.csv') });
  const evaluation = await evaluateFiles({
    predictions: path('out.csv'),
    snapshot: path('snapshot'),
    out: path('e'),
  });
  expect([evaluation.model, evaluation.overall.accuracy]).toEqual(['baseline', 1]);
});

test.each([
  [`${ALL_A} WHERE row_id <> 15`, /1 missing row \(row_id 15\)/],
  [`${ALL_A} UNION ALL SELECT 15, 'a'`, /1 repeated row \(row_id 15\)/],
  [`${ALL_A} UNION ALL SELECT 3, 'a'`, /not in \{input\}, such as row_id 3/],
  [`${ALL_A} UNION ALL SELECT 99, 'a'`, /1 unknown row \(row_id 99\)/],
  ["SELECT 'a' AS prediction FROM input", /no column row_id/],
])('the output of %s is refused, with what the model printed', async (query, problem) => {
  const path = await snapshotOf();
  const error = await predict(path, { model: model(path, query) }).catch((caught) => caught);
  expect(error.code).toBe('invalid_model_output');
  expect(error.message).toMatch(problem);
  expect(error.message).toContain('| fitting the model');
  expect(readdirSync(path()).sort()).toEqual(['in.csv', 'kept', 'snapshot']);
});

test.each([
  [
    `node -e "console.error('x'.repeat(1e5), '\\nlast words'); process.exit(7)" {output}`,
    'model_failed',
    /code 7.*last words$/s,
  ],
  ['node -e 0 {output}', 'invalid_model_output', /no such file.*printed nothing/],
  ['cp {manifest} {output}', 'invalid_model_output', /cannot be read as Parquet/],
  ['./no-such-model {output}', 'model_not_started', /ENOENT/],
  ['basline', 'invalid_model', /`model: "baseline"`/],
  ["node 'open {output}", 'invalid_model', /cannot be split/],
])('the command %s is an error', async (command, code, message) => {
  const path = await snapshotOf();
  await expect(predict(path, { model: command })).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test('no shell sees the command', async () => {
  const path = await snapshotOf();
  const command = `node -e "console.log(process.argv.slice(1, 5).join()); process.exit(1)" $HOME * && 'a b' {output}`;
  await expect(predict(path, { model: command })).rejects.toThrow('| $HOME,*,&&,a b');
});

test('an existing file is replaced only with force, and a file of the snapshot never', async () => {
  const path = await snapshotOf();
  const options = { model: 'baseline', out: path('in.csv') };
  await expect(predict(path, options)).rejects.toThrow('`force: true`');
  await predict(path, { ...options, force: true });
  expect(readFileSync(path('in.csv'), 'utf8')).toMatch(
    /^row_id,prediction,p_a,p_b,model,user_id,chronosplit_stamp\n/,
  );
  await expect(
    predict(path, { ...options, out: path('snapshot/excluded.csv'), force: true }),
  ).rejects.toThrow('an input');
});

test('a snapshot of assignments alone is refused', async () => {
  const path = await snapshotOf(rows(), { assignmentsOnly: true });
  await expect(predict(path)).rejects.toMatchObject({ code: 'assignments_only' });
  expect(existsSync(path('out.parquet'))).toBe(false);
});

async function benchmarkOf(target, task) {
  const path = scratch({ 'in.csv': csv(Array.from({ length: 50 }, (_, i) => ({ x: i, y: target(i) }))) });
  await benchmarkSplitFiles({ inputs: [path('in.csv')], target: 'y', task, out: path('snapshot') });
  return path;
}

test("a benchmark's rows reach the model in their shuffled order, with one spelling for each class", async () => {
  const path = await benchmarkOf((i) => ['1', '2', '1.0', '2'][i % 4], 'classification');
  await predict(path);
  const part = (name, query) => sql(`SELECT ${query} FROM '${path(`snapshot/${name}.csv`)}'`);
  expect(await kept(path, 'train', 'row_id, label')).toEqual(
    await part('train', 'row_id, y::INT::VARCHAR AS label'),
  );
  expect(await kept(path, 'input')).toEqual(await part('test', 'row_id, x::DOUBLE AS x'));
  expect(await kept(path, 'validation')).toEqual([]);
});

test("the baseline for a benchmark's regression uses the features", async () => {
  const path = await benchmarkOf((i) => (i < 25 ? 0.5 : 100.5), 'regression');
  await predict(path, { model: 'baseline' });
  const [{ error }] = await sql(
    `SELECT median(abs(prediction - y)) AS error FROM '${path('out.parquet')}' JOIN '${path('snapshot/test.csv')}' USING (row_id)`,
  );
  // The mean is off by about 50.
  expect(error).toBeLessThan(25);
});

test('for regression a model is given numbers, no weights, and only validation and test to score', async () => {
  const path = await snapshotOf(rows((i) => ({ label: (i % 3) + 0.5 })));
  const { counts } = await predict(path, {
    model: model(path, 'SELECT row_id, 1.5 AS prediction FROM input'),
  });
  expect(counts).toEqual({ train: 14, calibration: 0, validation: 3, test: 3, scored: 6 });
  expect(await kept(path, 'validation', 'label')).toEqual([{ label: 2.5 }, { label: 0.5 }, { label: 1.5 }]);
  expect(readJson(path('kept/manifest.json'))).toMatchObject({
    task: 'regression',
    classes: null,
    imbalance: { method: null, weights: null },
  });
});
