import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { benchmarkCompare, benchmarkSplitFiles, predictFiles } from '@chronosplit/workflows/internal';
import { describe, expect, test } from 'vitest';
import { csv, readJson, scratch, sql } from '../../../test/support/files';

// scikit-learn gives train 8,4,1,0,6,5,7,2 and test 3,9 stratified, and 5,0,7,2,9,4,3,6 and 8,1 plain.
const PETS = Array.from({ length: 10 }, (_, i) => ({
  code: `0${i}`,
  kilos: i + 0.5,
  animal: i < 5 ? 'cat' : 'dog',
}));
const changed = (changes) => PETS.map((row, i) => ({ ...row, ...changes[i] }));
const codes = ({ warnings }) => warnings.map(({ code }) => code);

async function split(rows, options = {}) {
  const path = scratch({ 'in.csv': typeof rows === 'string' ? rows : csv(rows) });
  const manifest = await benchmarkSplitFiles({
    inputs: [path('in.csv')],
    target: 'animal',
    out: path('s'),
    ...options,
  });
  const text = (name) => readFileSync(path(`s/${name}`), 'utf8');
  const rowIds = async (name) =>
    (await sql(`SELECT row_id::INT AS id FROM '${path(`s/${name}`)}'`)).map(({ id }) => id);
  const compare = (files, more = {}) => {
    for (const name in files) writeFileSync(path(name), files[name]);
    return benchmarkCompare({
      predictions: Object.keys(files).map(path),
      snapshot: path('s'),
      out: path('c'),
      ...more,
    });
  };
  return { path, manifest, text, rowIds, compare };
}

describe('benchmark split', () => {
  test("writes scikit-learn's rows in its order, with their cells untouched", async () => {
    const { manifest, text, rowIds, path } = await split(PETS);
    expect(text('test.csv')).toBe('code,kilos,animal,row_id\n03,3.5,cat,3\n09,9.5,dog,9\n');
    expect(await rowIds('train.csv')).toEqual([8, 4, 1, 0, 6, 5, 7, 2]);
    expect(readJson(path('s/manifest.json'))).toMatchObject({
      kind: 'benchmark',
      stratified: true,
      features: ['code', 'kilos'],
      counts: { total: 10, train: 8, test: 2 },
      ratios: { train: 0.8, test: 0.2 },
      classDistribution: [
        { label: 'cat', trainShare: 0.5 },
        { label: 'dog', trainShare: 0.5 },
      ],
      warnings: [],
    });
    expect(JSON.stringify(manifest)).not.toContain(path());
  });

  test('shuffles a regression plainly, and types CSV numbers in Parquet', async () => {
    const { manifest, rowIds, path } = await split(PETS, { target: 'kilos', format: 'parquet' });
    expect(manifest).toMatchObject({ task: 'regression', stratified: false, classes: null });
    expect(await rowIds('train.parquet')).toEqual([5, 0, 7, 2, 9, 4, 3, 6]);
    expect(await sql(`SELECT code, kilos FROM '${path('s/test.parquet')}'`)).toEqual([
      { code: '08', kilos: 8.5 },
      { code: '01', kilos: 1.5 },
    ]);
  });

  test('gives the same bytes again from its recorded options, and another id for another target', async () => {
    const first = await split(PETS, { ignore: ['code'], format: 'parquet' });
    const again = await split(PETS, first.manifest.options);
    for (const name of readdirSync(first.path('s')))
      expect(readFileSync(again.path(`s/${name}`))).toEqual(readFileSync(first.path(`s/${name}`)));
    expect((await split(PETS, { target: 'kilos' })).manifest.id).not.toBe(first.manifest.id);
  });

  test('finds the test rows whose features and target a training row has', async () => {
    const rows = changed({ 3: { kilos: 0.5 }, 9: { kilos: 0.5 } });
    expect((await split(rows)).manifest.duplicateTestCount).toBe(0);
    const { manifest, rowIds } = await split(rows, { ignore: ['code'] });
    expect(codes(manifest)).toEqual(['duplicate_rows']);
    expect(await rowIds('duplicates.parquet')).toEqual([3]);
  });

  test('names the row of a missing target, or keeps it apart if told to', async () => {
    const rows = [{ code: 'x', kilos: 1, animal: '' }, ...PETS];
    await expect(split(rows)).rejects.toMatchObject({
      code: 'missing_target',
      place: { row: 1, column: 'animal' },
    });
    const { text, rowIds } = await split(rows, { dropInvalid: true });
    expect(await rowIds('test.csv')).toEqual([4, 10]);
    expect(text('excluded.csv')).toBe('code,kilos,animal,row_id\nx,1,,0\n');
  });

  test('refuses windows unless the rows are called independent, and then warns of their times', async () => {
    const rows = PETS.map((row, i) => ({ ...row, user_id: 'u', bucket_start_ts: `2026-01-1${i}` }));
    await expect(split(rows)).rejects.toMatchObject({ code: 'windowed_data' });
    expect((await split(rows, { independentRows: true })).manifest.warnings).toMatchObject([
      { code: 'time_column', details: { columns: ['bucket_start_ts'] } },
    ]);
  });

  test.each([
    ['fixed_split', { testSize: 0.3 }],
    ['missing_column', { target: 'breed' }],
    ['conflicting_options', { features: ['animal'] }],
    ['row_id_taken', { rowIdColumn: 'code' }],
  ])('refuses with %s', (code, options) => expect(split(PETS, options)).rejects.toMatchObject({ code }));

  test('keeps labels as text in the report', async () => {
    const { text } = await split(
      PETS.map((row, i) => ({ ...row, animal: i < 5 ? '<script>' : '__proto__' })),
    );
    expect(text('report.html')).toContain('__proto__');
    expect(text('report.html')).not.toContain('<script');
  });
});

describe('benchmark compare', () => {
  const RIGHT = 'row_id,prediction\n9,dog\n3,cat\n';

  test('ranks classes and probabilities by row_id, and rejects nothing', async () => {
    const { compare, path } = await split(PETS);
    await compare({
      'cats.csv': 'row_id,prediction\n3,cat\n9,cat\n',
      'shy.csv': 'row_id,p_dog\n9,0.51\n3,0.49\n',
    });
    expect(readJson(path('c/comparison.json')).models).toMatchObject([
      { name: 'shy', rank: 1, scores: { accuracy: 1 } },
      { name: 'cats', rank: 2, scores: { accuracy: 0.5 }, againstBest: { accuracy: { difference: -0.5 } } },
    ]);
    expect(readFileSync(path('c/report.html'), 'utf8')).toContain('macro F1 less that of shy');
  });

  test('scores a regression with and without its duplicates', async () => {
    const { compare } = await split(changed({ 1: { kilos: 0.5 } }), { target: 'kilos', ignore: ['code'] });
    expect(await compare({ 'm.csv': 'row_id,prediction\n1,0.5\n8,6.5\n' })).toMatchObject({
      duplicateCount: 1,
      models: [{ scores: { r2: 0.875, mse: 2, mae: 1 } }],
      withoutDuplicates: { count: 1, models: [{ scores: { mse: 4 } }] },
    });
  });

  describe.each([
    ['animal', 3, 9],
    ['kilos', 8, 1],
  ])('of %s', (target, a, b) => {
    test.each([
      ['1 missing row', [a]],
      ['1 repeated row', [a, b, b]],
      ['1 unknown row', [a, b, 10]],
      ['1 row outside the test set', [a, b, 0]],
    ])('refuses %s and writes nothing', async (problem, ids) => {
      const { compare, path } = await split(PETS, { target });
      await expect(
        compare({ 'm.csv': csv(ids.map((row_id) => ({ row_id, prediction: 1 }))) }),
      ).rejects.toMatchObject({
        code: 'row_mismatch',
        message: expect.stringContaining(problem),
        place: { file: path('m.csv') },
      });
      expect(existsSync(path('c'))).toBe(false);
    });
  });

  test('names the cell of a prediction that is no number', async () => {
    const { compare } = await split(PETS, { target: 'kilos' });
    await expect(compare({ 'm.csv': 'row_id,prediction\n1,2\n8,heavy\n' })).rejects.toMatchObject({
      code: 'invalid_prediction',
      place: { row: 2, column: 'prediction', value: 'heavy' },
    });
  });

  test('refuses a repeated target that disagrees, unless it is named as the prediction', async () => {
    const { compare } = await split(PETS);
    await expect(
      compare({ 'm.csv': 'row_id,animal,prediction\n3,dog,dog\n9,dog,dog\n' }),
    ).rejects.toMatchObject({ code: 'label_mismatch' });
    const { models } = await compare({ 'm.csv': 'row_id,animal\n3,dog\n9,dog\n' }, { prediction: 'animal' });
    expect(models[0].scores.accuracy).toBe(0.5);
  });

  test('refuses a test file that was edited', async () => {
    const { compare, path } = await split(PETS);
    appendFileSync(path('s/test.csv'), '00,0.5,cat,0\n');
    await expect(compare({ 'm.csv': RIGHT })).rejects.toMatchObject({ code: 'snapshot_changed' });
  });

  test.each([{ format: 'parquet' }, { format: 'jsonl' }, { format: 'arrow' }, { rowIdColumn: 'n' }, {}])(
    'reads a snapshot with an unusual separator, two spellings of a class, and %o',
    async (options) => {
      const rows = PETS.map((row, i) => ({ ...row, animal: i === 3 ? '1.0' : i < 5 ? '1' : '2' }));
      const { compare } = await split(csv(rows).replaceAll(',', ':'), { separator: ':', ...options });
      const { models } = await compare({ 'm.csv': 'row_id,prediction\n3,1\n9,2\n' });
      expect(models[0].scores).toMatchObject({ macroF1: 1, accuracy: 1 });
    },
  );

  test.each(['animal', 'kilos'])(
    'takes what predict writes for %s, and names the baseline',
    async (target) => {
      const { compare, path } = await split(PETS, { target });
      await predictFiles({ snapshot: path('s'), model: 'baseline', out: path('mine.parquet') });
      const { models } = await compare({}, { predictions: [path('mine.parquet')] });
      expect(models[0].name).toBe('mine (baseline)');
    },
  );

  test('tells apart files of one name, and refuses one name for two models', async () => {
    const { compare } = await split(PETS);
    const files = { 'm.csv': RIGHT, 'm.txt': RIGHT };
    await expect(compare(files, { names: ['a', 'a'] })).rejects.toMatchObject({
      code: 'conflicting_options',
    });
    expect((await compare(files)).models.map(({ name }) => name)).toEqual(['m.csv', 'm.txt']);
  });
});
