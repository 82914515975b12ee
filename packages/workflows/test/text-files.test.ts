// CSV as R, Postgres, Spark and spreadsheets write it, through whole commands.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import {
  auditFiles,
  benchmarkSplitFiles,
  evaluateFiles,
  predictFiles,
  splitFiles,
  verifySnapshot,
} from '@chronosplit/workflows/internal';
import { describe, expect, test } from 'vitest';
import { csv, scratch, sql } from '../../../test/support/files';
import { readCells } from '../../../test/support/tables';
import { windowsOf } from '../../../test/support/windows';

const lines = (...rows) => `${rows.join('\n')}\n`;
/** 20 windows of one user. `more` changes some of their cells. */
const windows = (more) =>
  csv(windowsOf('u', 20, (index) => ({ label: 'ab'[index % 2], hr: 60 + index, ...more(index) })));

function files(content, name = 'a.csv') {
  const path = scratch({ [name]: content });
  const options = { inputs: [path(name)], out: path('out'), force: true };
  return {
    path,
    split: (more = {}) => splitFiles({ ...options, ...more }),
    benchmark: (more = {}) => benchmarkSplitFiles({ ...options, target: 'y', ...more }),
    copied: (columns) => sql(`SELECT ${columns} FROM '${path('out/[tve]*.parquet')}' ORDER BY row_id`),
    isReproduced: async () =>
      (await verifySnapshot({ snapshot: path('out'), inputs: [path(name)] })).reproduced,
  };
}

describe('marks for "missing"', () => {
  test.each(['NA', 'N/A', '#N/A', 'NaN', 'null', 'NULL', '\\N', ' NA'])(
    '%j is an empty cell',
    async (mark) => {
      const gaps = (cell) => (index) =>
        index < 3
          ? { hr: cell, room: cell, rejected: cell, session_id: cell }
          : { room: 'r', rejected: 'no', session_id: 's' };
      const [marked, clean] = [mark, ''].map((cell) =>
        files(windows((index) => ({ room: '', rejected: '', session_id: '', ...gaps(cell)(index) }))),
      );
      const options = { critical: ['hr'], format: 'parquet' };
      const manifest = await marked.split(options);
      expect(manifest.exclusions.missing_critical.total).toBe(3);
      expect(manifest.assignmentDigest).toBe((await clean.split(options)).assignmentDigest);
      expect((await marked.copied('hr, typeof(hr) AS type, room')).slice(2, 4)).toEqual([
        { hr: null, type: 'BIGINT', room: null },
        { hr: '63', type: 'BIGINT', room: 'r' },
      ]);
    },
  );

  test('a word in another case is kept', async () => {
    const { split, copied } = files(windows(() => ({ element: 'Na' })));
    await split({ format: 'parquet' });
    expect((await copied('element'))[0]).toEqual({ element: 'Na' });
  });

  test('in a label they stop the run until the user says what they mean', async () => {
    const { split, path, isReproduced } = files(windows((index) => (index % 5 === 2 ? { label: 'NA' } : {})));
    await expect(split()).rejects.toMatchObject({
      code: 'ambiguous_label',
      fix: expect.stringContaining('`naValues: ["NA"]`'),
      place: { row: 3, line: 4, column: 'label', value: 'NA' },
    });
    expect((await split({ naValues: ['NA'] })).classes).toEqual(['a', 'b']);
    expect(await isReproduced()).toBe(true);

    expect((await split({ naValues: [] })).classes).toEqual(['NA', 'a', 'b']);
    expect(await isReproduced()).toBe(true);
    await predictFiles({ snapshot: path('out'), model: 'baseline', out: path('p.csv') });
    const scores = await evaluateFiles({
      predictions: path('p.csv'),
      snapshot: path('out'),
      out: path('scores'),
    });
    expect(scores.classes).toEqual(['NA', 'a', 'b']);
  });

  test.each([
    ['label', 'label,prediction\na,a\nNA,a\n'],
    ['prediction', 'label,prediction\na,a\nb,NA\n'],
  ])('and so in the %s of predictions', async (column, content) => {
    const path = scratch({ 'p.csv': content });
    await expect(evaluateFiles({ predictions: path('p.csv'), out: path('out') })).rejects.toMatchObject({
      code: 'ambiguous_label',
      place: { column, row: 2 },
    });
  });

  test('in a target they are a question among words, and missing among numbers', async () => {
    const table = (classes) =>
      files(csv(Array.from({ length: 21 }, (_, x) => ({ x, y: x ? classes[x % 2] : 'NA' }))));
    await expect(table('ab').benchmark()).rejects.toMatchObject({ code: 'ambiguous_label' });
    expect(await table('01').benchmark({ dropInvalid: true })).toMatchObject({
      classes: ['0', '1'],
      counts: { excluded: 1 },
    });
  });

  test('NA stays a user, and \\N is none', async () => {
    const user = (name) => files(windows((index) => (index < 5 ? { user_id: name } : {})));
    expect((await user('NA').split({ naValues: ['NA'] })).users.total).toBe(2);
    await expect(user('\\N').split()).rejects.toMatchObject({ code: 'missing_user' });
  });

  test('those that are given replace the usual ones, and may be numbers', async () => {
    const { split, copied } = files(
      windows((index) => ({ hr: ['-999', '-999.0', '?'][index] ?? 0.5, land: 'NA' })),
    );
    const { exclusions } = await split({
      naValues: ['-999', '?'],
      critical: ['hr', 'land'],
      format: 'parquet',
    });
    expect(exclusions.missing_critical.total).toBe(3);
    expect((await copied('hr, land')).slice(1, 4)).toEqual(
      [null, null, 0.5].map((hr) => ({ hr, land: 'NA' })),
    );
  });

  test.each(['jsonl', 'parquet'])('a number that is given is missing in %s too', async (format) => {
    const { split, path, copied } = files(
      windows((index) => ({ hr: index < 2 ? -999 : 7, x: index ? 0.5 : -9.9 })),
    );
    const inputs = [path(`a.${format}`)];
    const type = format === 'jsonl' ? 'DOUBLE' : 'FLOAT';
    await sql(`COPY (SELECT * REPLACE (x::${type} AS x) FROM '${path('a.csv')}') TO '${inputs[0]}'`);
    const naValues = ['-999', '-9.9', 'NA'];
    const { exclusions } = await split({ inputs, naValues, critical: ['hr'], format: 'parquet' });
    expect(exclusions.missing_critical.total).toBe(2);
    expect((await copied('hr, x')).slice(0, 3)).toEqual([
      { hr: null, x: null },
      { hr: null, x: 0.5 },
      { hr: '7', x: 0.5 },
    ]);
    expect((await verifySnapshot({ snapshot: path('out'), inputs })).reproduced).toBe(true);
  });

  test.each(['row_id', 'rid'])('a row keeps its number in %s when that is a mark', async (rowIdColumn) => {
    const { split, path } = files(windows((index) => ({ hr: index % 2 ? 70 : 60 })));
    const naValues = ['9', '19'];
    await split({ naValues, rowIdColumn });
    const snapshot = path('out');
    expect((await auditFiles({ snapshot })).passed).toBe(true);
    await predictFiles({ snapshot, model: 'baseline', out: path('p.csv') });
    const { overall } = await evaluateFiles({
      predictions: path('p.csv'),
      snapshot,
      naValues,
      out: path('scores'),
    });
    expect(overall).toMatchObject({ count: 3, accuracy: 1 });
  });
});

test.each([
  ['12345678901234567.25', 'VARCHAR'],
  ['0.12345678901234567890123', 'VARCHAR'],
  ['1e-400', 'VARCHAR'],
  ['0.30000000000000004', 'DOUBLE'],
  ['1.000000000000000056e-01', 'DOUBLE'],
  ['2.5E-7', 'DOUBLE'],
])('a column with %s is copied as %s', async (cell, type) => {
  const { split, copied } = files(windows((index) => ({ hr: index === 19 ? cell : 0.5 })));
  await split({ format: 'parquet' });
  expect((await copied('hr, typeof(hr) AS type'))[19]).toEqual({
    hr: type === 'DOUBLE' ? Number(cell) : cell,
    type,
  });
});

describe('dialects', () => {
  const cellsOf = (content, options = {}, name = 'a.csv') =>
    readCells(scratch({ [name]: content })(name), options);

  test.each([
    ['quoted', '"a","b"\n"r1",1,2\n"r7",3,4\n', ['r1', 'r7']],
    ['counted', 'a,b\n1,1,2\n2,3,4\n', ['1', '2']],
  ])("R's %s row names have no header cell", async (_, content, names) => {
    expect(await cellsOf(content)).toEqual([
      ['Unnamed: 0', 'a', 'b'],
      [names[0], '1', '2'],
      [names[1], '3', '4'],
    ]);
  });

  test('rows that only end in a separator have no row names', async () => {
    expect((await cellsOf('a,b\n1,x,\n2,y,\n'))[0]).toEqual(['a', 'b']);
  });

  test('columns may be aligned with spaces, and their partitions are read again', async () => {
    expect(await cellsOf('  a   b\t c \r\n1.5 "x  à"  5"\r\n 22 ""\tz\r\n', { separator: 'space' })).toEqual([
      ['a', 'b', 'c'],
      ['1.5', 'x  à', '5"'],
      ['22', null, 'z'],
    ]);
    const { split, path } = files(windows(() => ({})).replaceAll(',', '   '));
    await expect(split()).rejects.toThrow(/`separator: "space"`/);
    expect((await split({ separator: 'space' })).features).toEqual(['hr']);
    expect((await auditFiles({ snapshot: path('out') })).passed).toBe(true);
  });

  test("R's write.table is told to name its separator", () =>
    expect(cellsOf('"a" "b"\n"1" "x" 2\n"2" "y" 3\n')).rejects.toThrow(/`separator: "space"`/));

  test('a backslash escapes a quote when that is said, and is named otherwise', async () => {
    const content = lines('a,b', String.raw`"x \"y\", z",c:\dir`, String.raw`"\\",2`);
    await expect(cellsOf(content)).rejects.toThrow(/`escape: /);
    expect((await cellsOf(content, { escape: '\\' })).slice(1)).toEqual([
      ['x "y", z', String.raw`c:\dir`],
      ['\\', '2'],
    ]);
  });

  test.each([
    ['a.csv', (bytes) => bytes],
    ['a.csv', (bytes) => bytes.swap16()],
    ['a.csv.gz', gzipSync],
  ])('UTF-16 is known by its byte order mark in %s', async (name, save) => {
    expect(await cellsOf(save(Buffer.from('\ufeffa\tb\n€\t1\n', 'utf16le')), {}, name)).toEqual([
      ['a', 'b'],
      ['€', '1'],
    ]);
  });

  test.each([
    ['ARFF', '% Iris\n\n@RELATION r\n@attribute x numeric\n@data\n1,a\n'],
    ['Git LFS', 'version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 12\n'],
    ['HTML', '<!DOCTYPE html>\n<html></html>\n'],
    ['gzip', gzipSync('a,b\n1,2\n')],
  ])('%s is named as the cause', (cause, content) => expect(cellsOf(content)).rejects.toThrow(cause));

  test('a part with only empty cells has no rows', async () => {
    expect(await readCells(scratch({ '1.csv': '""\n', '2.csv': 'a,b\n1,2\n', '3.csv': '\n' })())).toEqual([
      ['a', 'b'],
      ['1', '2'],
    ]);
  });
});

describe('rows that are no samples', () => {
  test('ragged ones are refused, or set aside whole and counted', async () => {
    const rows = windows((index) => ({ note: index === 1 ? '"two\nlines"' : '' })).split('\n');
    rows.splice(5, 0, 'v,2026-01-02,c,1,x,y,z', ',');
    const { split, path, copied, isReproduced } = files(`${rows.join('\n')}w,2026-01-1`);
    await expect(split()).rejects.toMatchObject({
      code: 'ragged_row',
      fix: expect.stringContaining('`dropInvalid: true`'),
    });
    expect(await split({ dropInvalid: true })).toMatchObject({
      counts: { total: 22, excluded: 2 },
      exclusions: { invalid: { total: 2 } },
      users: { total: 1 },
      classes: ['a', 'b'],
      warnings: expect.arrayContaining([
        expect.objectContaining({ code: 'rows_set_aside', details: { ragged: 2, totals: 0 } }),
      ]),
    });
    expect(readFileSync(path('out/excluded.csv'), 'utf8').split('\n').slice(1, 3)).toEqual([
      'v,2026-01-02,c,1,"x,y,z",3',
      'w,2026-01-1,,,,21',
    ]);
    expect(await isReproduced()).toBe(true);
    await split({ dropInvalid: true, format: 'parquet' });
    expect((await copied('user_id, hr'))[3]).toEqual({ user_id: 'v', hr: '1' });
  });

  test('ragged ones are set aside in a file that mixes line endings', async () => {
    const { split } = files(`${windows(() => ({ note: '"n"' })).replace('\n', '\r\n')}u,1\n`);
    expect((await split({ dropInvalid: true })).counts).toMatchObject({ total: 21, excluded: 1 });
  });

  test('an open quote is not excused with them', async () => {
    const { split } = files(`${windows(() => ({}))}u,1\n"u,2026-01-02,a,1\n`);
    await expect(split({ dropInvalid: true })).rejects.toMatchObject({ code: 'malformed_csv' });
  });

  const shops = (last, separator = ',', mark = '.') =>
    files(
      lines(
        `shop${separator}y`,
        ...Array.from({ length: 20 }, (_, i) => `s${i}${separator}${100 * i}${mark}5`),
        last,
      ),
    );

  test.each([
    ['Total,19010.0', ',', '.'],
    ['Grand total:,"19,010"', ',', '.'],
    ['Summe;19.010,00', ';', ','],
  ])('%s is refused, or set aside', async (...content) => {
    const { benchmark } = shops(...content);
    await expect(benchmark()).rejects.toMatchObject({ code: 'total_row', place: { line: 22 } });
    expect(await benchmark({ dropInvalid: true })).toMatchObject({
      task: 'regression',
      counts: { total: 21, excluded: 1 },
    });
  });

  test.each([
    ['rounded after it was added', 'a,0.3\nb,0.3\nc,0.3\nTotal,1.0'],
    ['made of numbers with commas between thousands', 'a,"1,200"\nb,"3,400"\nc,5\nTotal,"4,605"'],
  ])('a sum that is %s is known', (_, rows) =>
    expect(files(lines('shop,y', rows)).benchmark()).rejects.toMatchObject({ code: 'total_row' }),
  );

  test('a shop called Total is a sample', async () => {
    const { counts, warnings } = await shops('Total,7.5').benchmark();
    expect([counts.excluded, warnings.map(({ code }) => code)]).toEqual([0, ['total_row']]);
  });
});

test('a user and a time may lie in several columns, unless one has the whole name', async () => {
  const { split, isReproduced, copied } = files(
    lines(
      'store,item,Date,Time,label,"x,y",x,y',
      '1,07,2026-01-05,09:00,a,p,1,1',
      '1,07,2026-01-05,17:00,b,p,1,2',
      '1,7,2026-01-05,09:00,a,p,1,3',
    ),
  );
  expect(await split({ user: ['store', 'item'], time: 'date, time', format: 'parquet' })).toMatchObject({
    users: { total: 2 },
    timeWindow: { end: '2026-01-05T17:00:00Z' },
    mapping: { user: 'store,item', time: 'Date,Time' },
    features: ['x,y', 'x', 'y'],
  });
  expect((await copied('store'))[0]).toEqual({ store: '1' });
  expect(await isReproduced()).toBe(true);
  expect((await split({ user: 'x,y', time: 'Date,Time' })).users.total).toBe(1);
});

test('over a thousand columns may be critical', async () => {
  const path = scratch();
  const floats = Array.from(
    { length: 1100 },
    (_, index) => `nullif(range, ${index % 3})::DOUBLE AS f${index}`,
  );
  await sql(`COPY (SELECT 'u' AS user_id, DATE '2026-01-01' + range::INT AS timestamp, 'a' AS label, ${floats}
    FROM range(20)) TO '${path('a.parquet')}'`);
  const options = { inputs: [path('a.parquet')], critical: ['f*'], assignmentsOnly: true, out: path('out') };
  expect((await splitFiles(options)).exclusions.missing_critical.total).toBe(3);
});
