import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { FIRST_READING_VERSION } from '@chronosplit/core/internal';
import {
  Dictionary,
  Int32,
  makeData,
  makeVector,
  Table,
  tableFromArrays,
  tableFromIPC,
  tableToIPC,
  Utf8,
  vectorFromArray,
} from 'apache-arrow';
import { readParquet } from 'parquet-wasm';
import { describe, expect, test, vi } from 'vitest';
import { scratch, sql } from '../../../test/support/files';
import { copyTable, readCells, withTable } from '../../../test/support/tables';

const fixture = (name) => join(import.meta.dirname, 'fixtures', name.includes('/') ? name : `typed/${name}`);
const FIRST = { readingVersion: FIRST_READING_VERSION };

/** The text of a copy in CSV or JSON Lines. */
const copyAs = async (format, paths, options = {}) =>
  readFileSync(await copyTable(paths, scratch()(`copy.${format}`), options), 'utf8');

async function copyAsArrowReadsIt(format, paths) {
  const bytes = readFileSync(await copyTable(paths, scratch()(`copy.${format}`)));
  return tableFromIPC(format === 'arrow' ? bytes : readParquet(bytes).intoIPCStream());
}

const typesOf = (table) => Object.fromEntries(table.columns.map(({ name, type }) => [name, type]));

describe('Arrow', () => {
  test('from Polars, with LZ4 and an enum, keeps its cells', async () => {
    expect(await copyAs('csv', fixture('polars-lz4.arrow'))).toBe(
      'x,rank,row_id\n0.14285714285714285,high,0\n0.6666666666666666,\ufefflow,1\n1.7320508075688772,,2\n',
    );
  });

  const batches = [1, 2].flatMap((x) => tableFromArrays({ x: Float64Array.of(x) }).batches);

  test.each(['stream', 'file'] as const)('a %s that is cut off anywhere is refused', async (layout) => {
    const whole = tableToIPC(new Table(batches), layout);
    const lengths = [...whole.keys()].filter(
      (length) => length > 0 && (length % 4 === 0 || length > whole.length - 12),
    );
    const path = scratch(
      Object.fromEntries([...lengths, whole.length].map((n) => [`${n}.arrow`, whole.subarray(0, n)])),
    );
    expect(await readCells(path(`${whole.length}.arrow`))).toEqual([['x'], ['1'], ['2']]);
    for (const length of lengths)
      await expect(readCells(path(`${length}.arrow`))).rejects.toMatchObject({ code: 'unreadable_file' });
  });

  test('a stream with another appended is refused, and one with no end marker still verifies', async () => {
    const whole = tableToIPC(new Table(batches), 'stream');
    const path = scratch({
      'two.arrows': Buffer.concat([whole, whole]),
      'open.arrows': whole.subarray(0, -8),
    });
    await expect(readCells(path('two.arrows'))).rejects.toThrow(/more follows the end/);
    expect(await readCells(path('open.arrows'), FIRST)).toEqual([['x'], ['1'], ['2']]);
  });
});

describe('from Spark', () => {
  test.each(['none', 'snappy', 'gzip', 'lz4', 'lz4_raw', 'zstd', 'legacy'])(
    'Parquet (%s) keeps every cell',
    async (name) => {
      const [full, empty] = (await copyAs('jsonl', fixture(`spark/${name}.parquet`))).split('\n');
      expect(full).toBe(
        '{"id":1,"flag":true,"tiny":-128,"big":9007199254740993,"single":0.10000000149011612,"double":0.1,' +
          '"money":12345678901234567.25,"price":1.5,"text":"é 007","day":"1969-12-31",' +
          '"instant":"2026-01-13 00:00:00.000001+00","wall":"2026-01-13 09:00:00","took":"PT90S","list":[1.5,null],' +
          '"struct":{"at":"2026-01-13 00:00:00+00","n":1},"map":{"k":1},"row_id":0}',
      );
      expect(Object.values(JSON.parse(empty))).toEqual([2, ...Array(15).fill(null), 1]);
    },
  );

  test('JSON Lines keeps every cell, and a decimal that is too long for a float as text', async () => {
    const source = readFileSync(fixture('spark/rows.jsonl'), 'utf8').split('\n')[0];
    const [copied] = (await copyAs('jsonl', fixture('spark/rows.jsonl'))).split('\n');
    expect(copied).toBe(source.replace('12345678901234567.25', '"$&"').replace(/}$/, ',"row_id":0}'));
  });
});

describe('INT96 times', () => {
  const inTokyo = (file, column, options = {}) =>
    withTable(
      file,
      async (table) => {
        const { time } = await table.read({ time: { as: 'time', column, timezone: 'Asia/Tokyo' } });
        return new Date(time.micros[0] / 1000).toISOString();
      },
      options,
    );

  test('are instants, in the source and in its copy', async () => {
    const source = fixture('spark/snappy.parquet');
    expect(await inTokyo(source, 'instant')).toBe('2026-01-13T00:00:00.000Z');
    const copy = await copyTable(source, scratch()('copy.parquet'));
    expect(await inTokyo(copy, 'instant')).toBe('2026-01-13T00:00:00.000Z');
  });

  test('have no zone if the stored Arrow schema says so', async () => {
    expect(await inTokyo(fixture('int96-with-schema.parquet'), 'wall')).toBe('2026-01-13T03:00:00.000Z');
    expect(await inTokyo(fixture('int96-with-schema.parquet'), 'zoned')).toBe('2026-01-13T12:00:00.000Z');
  });

  test('have no zone under the first reading version', async () => {
    expect(await inTokyo(fixture('spark/snappy.parquet'), 'instant', FIRST)).toBe('2026-01-12T15:00:00.000Z');
  });
});

describe('empty parts', () => {
  const emptyParts = () => {
    const texts = { 'blank.jsonl': '\n \n', 'array.json': '[]', 'empty.jsonl.gz': gzipSync('') };
    const path = scratch(texts);
    const typed = ['no-columns.parquet', 'no-rows.parquet', 'no-columns.feather', 'no-rows.feather'];
    return [...typed.map(fixture), ...Object.keys(texts).map((name) => path(name))];
  };

  test.each(['parquet', 'json'])('beside a %s file add no row, column or warning', async (format) => {
    const full = scratch()(`full.${format}`);
    await sql(`COPY (SELECT 'a' AS x) TO '${full}'`);
    const [first, ...others] = emptyParts();
    await withTable([first, full, ...others], (table) => {
      expect([typesOf(table), table.warnings]).toEqual([{ x: 'VARCHAR' }, []]);
      expect(table.relation.rowsPerFile).toEqual([0, 1, 0, 0, 0, 0, 0, 0]);
    });
  });

  test('are refused if there is nothing else', async () => {
    for (const paths of [...emptyParts(), emptyParts()])
      await expect(readCells(paths)).rejects.toMatchObject({ code: 'empty_input' });
  });
});

describe.each(['parquet', 'arrow'])('a copy in %s', (format) => {
  const levelsOf = (table) => [
    table.getChild('rank').type.isOrdered,
    ...table.getChild('rank').data[0].dictionary,
  ];

  test("keeps units, zones, levels and pandas' nullable types, and makes no column an index", async () => {
    const table = await copyAsArrowReadsIt(format, fixture('pandas-a.parquet'));
    expect(table.schema.fields.map(String)).toEqual([
      'took: Duration<MILLISECOND>',
      'rank: Dictionary<Int8, Utf8>',
      'count: Int64',
      'at: Timestamp<MICROSECOND, Asia/Tokyo>',
      'row_id: Int64',
    ]);
    expect([...table.getChild('took')]).toEqual([90_500n, -1n]);
    expect(levelsOf(table)).toEqual([true, 'z', 'b', 'a']);
    expect(JSON.parse(table.schema.metadata.get('pandas'))).toMatchObject({
      index_columns: [],
      columns: [{ name: 'count', numpy_type: 'Int64' }],
    });
  });

  test('of files that differ has the levels of all, in no order, and times in UTC', async () => {
    const table = await copyAsArrowReadsIt(format, ['pandas-a.parquet', 'pandas-b.parquet'].map(fixture));
    expect(levelsOf(table)).toEqual([false, 'z', 'b', 'a', 'c']);
    expect([...table.getChild('rank')]).toEqual(['b', 'a', 'b', 'b']);
    expect(table.getChild('at').type.timezone).toBe('UTC');
  });

  test('has the same bytes each time', async () => {
    const copy = async () =>
      readFileSync(await copyTable(fixture('polars-lz4.arrow'), scratch()(`a.${format}`)));
    expect(await copy()).toEqual(await copy());
  });
});

test('every row group of a Parquet copy has all the levels, and the cells that lie after them', async () => {
  const length = 130_000;
  const levels = ['unused', 'é', 'late', '', 'early', ...Array.from({ length: 300 }, (_, n) => `spare ${n}`)];
  const codes = Int32Array.from({ length }, (_, row) => (row < 125_000 ? 4 : 1 + (row % 2)));
  const category = (id) => {
    const type = new Dictionary(new Utf8(), new Int32(), id, true);
    return makeVector(
      makeData({ type, length, data: codes, dictionary: vectorFromArray(levels, new Utf8()) }),
    );
  };
  const x = Float64Array.from(codes.keys());
  const source = new Table({ first: category(0), x: makeVector(x), last: category(1) });
  const path = scratch({ 'a.arrow': tableToIPC(source, 'file') });
  const copy = await copyTable(path('a.arrow'), path('copy.parquet'));

  for (const group of [0, 1]) {
    const table = tableFromIPC(readParquet(readFileSync(copy), { rowGroups: [group] }).intoIPCStream());
    for (const name of ['first', 'last'])
      expect([...table.getChild(name).data[0].dictionary]).toEqual(levels);
  }
  const isRight =
    "x = row_id AND first = last AND last = if(x < 125000, 'early', if(x % 2 = 0, 'é', 'late'))";
  expect(await sql(`SELECT count(*)::INTEGER AS rows FROM '${copy}' WHERE ${isRight}`)).toEqual([
    { rows: length },
  ]);
});

test('the columns of a Parquet copy are optional, also those that have no nulls', async () => {
  const path = scratch();
  await sql(`COPY (SELECT 1 AS id, 'a' AS name, 0.5::DOUBLE AS x, [1] AS list) TO '${path('a.parquet')}'`);
  const copy = await copyTable(path('a.parquet'), path('copy.parquet'));
  const required = `SELECT name FROM parquet_schema('${copy}') WHERE repetition_type = 'REQUIRED'`;
  expect(await sql(required)).toEqual([{ name: 'duckdb_schema' }]);
});

describe('a copy as text', () => {
  test('spells durations in ISO 8601, and under the first reading version as numbers', async () => {
    const took = async (options) =>
      (await copyAs('csv', fixture('pandas-a.parquet'), options)).match(/^[^,]+/gm);
    expect(await took({})).toEqual(['took', 'PT90.5S', '-PT0.001S']);
    expect(await took(FIRST)).toEqual(['took', '90500', '-1']);
  });

  const parquetOf = async (cells) => {
    const path = scratch()('a.parquet');
    await sql(`COPY (SELECT ${cells}) TO '${path}'`);
    return path;
  };

  test('has null for NaN in JSON, and leaves the word alone in strings', async () => {
    const source = await parquetOf(
      String.raw`'nan'::FLOAT AS x, {N: ['nan'::DOUBLE, 1], NaN: 'a\"NaN\', b: 'nan'::DOUBLE, c: 'Infinity NaN'} AS s`,
    );
    expect(JSON.parse(await copyAs('jsonl', source))).toEqual({
      x: null,
      s: { N: [null, 1], NaN: 'a\\"NaN\\', b: null, c: 'Infinity NaN' },
      row_id: 0,
    });
    expect(await copyAs('jsonl', source, FIRST)).toContain('"x":NaN');
  });

  test.each(["'inf'::DOUBLE", "[{a: '-inf'::FLOAT}]"])('refuses %s in JSON', async (cell) => {
    await expect(copyAs('jsonl', await parquetOf(`1.5::DOUBLE AS fine, ${cell} AS x`))).rejects.toMatchObject(
      {
        code: 'lossy_type',
        place: { column: 'x' },
      },
    );
  });
});

test.each([
  [['twin-fields.parquet'], 'parquet', /fields "a" and "A"/],
  [['no-name.parquet'], 'parquet', /has no name/],
  [['nested-durations.parquet'], 'jsonl', /bare numbers/],
  [['pandas-a.parquet', 'pandas-c.parquet'], 'parquet', /same unit/],
])('a copy of %s to %s is refused', async (names, format, message) => {
  await expect(copyAs(format, names.map(fixture))).rejects.toMatchObject({
    code: 'lossy_type',
    message: expect.stringMatching(message),
  });
});

describe('JSON', () => {
  const copied = async (...lines) => {
    const text = await copyAs('jsonl', scratch({ 'a.jsonl': lines.join('\n') })('a.jsonl'));
    return text
      .replaceAll(/,"row_id":\d+/g, '')
      .trim()
      .split('\n');
  };

  test.each([
    '12345678901234567.25',
    '99999999999999.99',
    '999999999999999.99',
    '1.2345678901234567891',
    '0.12345678901234567890123',
    '1e400',
    '1e-400',
    '18446744073709551617',
  ])('keeps %s as text, however deep it lies', async (number) => {
    const line = (cell) => `{"x":${cell},"s":{"l":[${cell}],"n":1.5},"t":"a\\": ${number}"}`;
    expect(await copied(line(number))).toEqual([line(`"${number}"`)]);
  });

  test.each([
    '0.30000000000000004',
    '0.10000000000000001',
    '1.000000000000000056e-01',
    '1767225600.1234567164',
    '1767225600123.25',
    '5e-324',
  ])('takes %s, as programs print floats, for a float', async (number) => {
    const file = scratch({ 'a.jsonl': `{"x":${number}}` })('a.jsonl');
    expect(await withTable(file, typesOf)).toEqual({ x: 'DOUBLE' });
  });

  test('keeps a long decimal that two blocks of the file share', async () => {
    const line = (cell) => `{"t":"${'a'.repeat(2 ** 20 - 20)}","x":${cell}}`;
    const [found] = await copied(line('12345678901234567.25'));
    expect(found === line('"12345678901234567.25"')).toBe(true);
  });

  test('keeps a whole number among nested floats that would round it', async () => {
    expect(await copied('{"l":[9007199254740993,1.5]}')).toEqual(['{"l":["9007199254740993","1.5"]}']);
  });

  test('reads columns whose keys are empty or differ only in case', async () => {
    const file = scratch({ 'a.jsonl': '{"a":1,"A":"x","":2.5}\n{"A":3}' })('a.jsonl');
    expect(await readCells(file)).toEqual([
      ['a', 'A', ''],
      ['1', 'x', '2.5'],
      [null, '3', null],
    ]);
  });

  test('keeps nested keys that are empty or differ only in case', async () => {
    const lines = ['{"s":{"a":1,"A":2},"e":{"":1}}'];
    expect(await copied(...lines)).toEqual(lines);
  });
});

describe('a workbook', () => {
  test.each([
    ['1900.xlsx', '1900-01-01'],
    ['1904.xlsx', '1904-01-02'],
    ['iso.xlsx', '1900-01-01'],
  ])("%s keeps its dates, times, durations and numbers, whatever the machine's zone", async (name, early) => {
    vi.stubEnv('TZ', 'Europe/Berlin');
    const text = await copyAs('csv', fixture(name)).finally(() => vi.unstubAllEnvs());
    expect(text.split('\n')).toEqual([
      'at,day,clock,took,flag,long,noisy,row_id',
      `2026-03-29 02:30:00.02,${early} 00:00:00,09:00:01,PT93600S,true,12345678901234567.25,0.1,0`,
      '2026-03-29 23:59:59.999,2026-01-31 00:00:00,00:00:00,PT1.5S,false,1.5,1.5,1',
      '',
    ]);
  });
});
