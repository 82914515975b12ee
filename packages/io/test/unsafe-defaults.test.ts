// Each test is something that DuckDB gets wrong when left to its defaults.
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { formatTime } from '@chronosplit/core/internal';
import { checkCopy, comparableCells, hashRows, writePartitions } from '@chronosplit/io/internal';
import {
  Decimal,
  makeData,
  makeVector,
  Table,
  TimestampNanosecond,
  tableFromArrays,
  tableToIPC,
} from 'apache-arrow';
import { Table as WasmTable, writeParquet } from 'parquet-wasm';
import { describe, expect, test } from 'vitest';
import { scratch, sql } from '../../../test/support/files';
import { readCells, withTable } from '../../../test/support/tables';

const plan = (table, format = 'parquet') => ({
  format,
  columns: table.columnNames,
  textColumns: [],
  rowIdColumn: 'row_id',
});
const times = (path, options = {}) =>
  withTable(path, async (table) =>
    Array.from((await table.read({ t: { as: 'time', column: 't', ...options } })).t.micros, formatTime),
  );

describe('CSV detection', () => {
  test('a last row with an extra field is an error, not one row in place of 101', async () => {
    const path = scratch({ 'a.csv': `a,b\n${'1,2\n'.repeat(100)}1,2,3\n` });
    await expect(readCells(path('a.csv'))).rejects.toMatchObject({
      code: 'ragged_row',
      place: { line: 102, value: '1,2,3' },
    });
  });

  test('a note above the header removes no data row that starts with #', async () => {
    const path = scratch({ 'a.csv': '# note\na,b\n#1,2\n3,4\n' });
    expect(await readCells(path('a.csv'))).toEqual([
      ['a', 'b'],
      ['#1', '2'],
      ['3', '4'],
    ]);
  });
});

describe('type inference', () => {
  test.each([
    ['a.csv', `u,x\n${'7,0\n'.repeat(50_000)}007,0\n7.4,0\n`],
    ['a.jsonl', `${'{"u":7}\n'.repeat(50_000)}{"u":"007"}\n{"u":7.4}\n`],
  ])('after 50,000 rows of 7, 007 and 7.4 stay what they are in %s', async (name, content) => {
    const { u } = await withTable(scratch({ [name]: content })(name), (table) =>
      table.read({ u: { as: 'text', column: 'u' } }),
    );
    expect(u.values).toEqual(['007', '7', '7.4']);
    expect([...u.codes.slice(-3)]).toEqual([1, 0, 2]);
  });

  test('04/12/2016 is not silently December', async () => {
    await expect(times(scratch({ 'a.csv': 't,x\n04/12/2016,1\n' })('a.csv'))).rejects.toMatchObject({
      code: 'ambiguous_date',
    });
  });
});

describe('time zones', () => {
  test('an offset in text is kept', async () => {
    expect(await times(scratch({ 'a.csv': 't,x\n2026-01-01 12:00:00+02:00,1\n' })('a.csv'))).toEqual([
      '2026-01-01T10:00:00Z',
    ]);
  });

  test.each([
    ["TIMESTAMP '2026-01-01 12:00'", '2026-01-01T12:00:00Z', '2026-01-01T03:00:00Z'],
    ["TIMESTAMP_NS '2026-01-01 12:00:00.000000999'", '2026-01-01T12:00:00Z', '2026-01-01T03:00:00Z'],
    ["DATE '2026-01-01'", '2026-01-01T00:00:00Z', '2025-12-31T15:00:00Z'],
    ["TIMESTAMPTZ '2026-01-01 12:00:00+02'", '2026-01-01T10:00:00Z', '2026-01-01T10:00:00Z'],
    ['1767268800000000999', '2026-01-01T12:00:00Z', '2026-01-01T12:00:00Z'],
    ['1767268800.25::DOUBLE', '2026-01-01T12:00:00.250Z', '2026-01-01T12:00:00.250Z'],
  ])('%s is read in UTC, or in the zone given if it has none', async (value, inUtc, inTokyo) => {
    const file = scratch()('a.parquet');
    await sql(`COPY (SELECT ${value} AS t) TO '${file}'`);
    expect(await times(file)).toEqual([inUtc]);
    expect(await times(file, { timezone: 'Asia/Tokyo' })).toEqual([inTokyo]);
  });
});

describe('paths', () => {
  test.each(['csv', 'parquet'])(
    'a key=value folder adds a column only if the %s files lack it',
    async (format) => {
      const path = scratch({ 'label=foo/site=a%2Fb/_SUCCESS': '', 'label=foo/site=c/.hidden': '' });
      for (const site of ['a%2Fb', 'c'])
        await sql(`COPY (SELECT 'own' AS label, 1 AS x) TO '${path(`label=foo/site=${site}/0.${format}`)}'`);
      expect(await readCells(path())).toEqual([
        ['label', 'x', 'site'],
        ['own', '1', 'a/b'],
        ['own', '1', 'c'],
      ]);
    },
  );

  test.each(['csv', 'parquet', 'jsonl'])("g[1]'s %s is read, and not g1's", async (format) => {
    const path = scratch();
    for (const name of ['g[1]', 'g1'])
      await sql(`COPY (SELECT '${name}' AS a, 1 AS b) TO '${path(`${name}''s.${format}`)}'`);
    expect((await readCells(path(`g[1]'s.${format}`))).slice(1)).toEqual([['g[1]', '1']]);
  });
});

describe('pass-through', () => {
  const copy = (table) =>
    withTable(scratch({ 'a.arrow': tableToIPC(table, 'file') })('a.arrow'), (opened) =>
      checkCopy(opened, plan(opened)),
    );
  const single = (type, data) => new Table({ x: makeVector(makeData({ type, length: 1, data })) });

  test('a decimal256 is refused, not turned into a double', async () => {
    await expect(
      copy(single(new Decimal(2, 60, 256), new Uint32Array(8).fill(1, 0, 5))),
    ).rejects.toMatchObject({ code: 'lossy_type', place: { column: 'x' } });
  });

  test('columns A and a are refused, not renamed', async () => {
    await expect(copy(tableFromArrays({ A: [1], a: [2] }))).rejects.toThrow(/both "A" and "a"/);
  });

  test('zoned nanoseconds are refused only if some are used', async () => {
    const nanoseconds = (value) => copy(single(new TimestampNanosecond('UTC'), BigInt64Array.of(value)));
    await expect(nanoseconds(1767268800000001000n)).resolves.toBeUndefined();
    await expect(nanoseconds(1767268800000000001n)).rejects.toThrow(/nanoseconds would be cut/);
  });

  test.each(['arrow', 'parquet'])('zoned nanoseconds in %s are cut, not rounded', async (format) => {
    const bytes = tableToIPC(single(new TimestampNanosecond('UTC'), BigInt64Array.of(1767311999999999600n)));
    const path = scratch({ 'a.arrow': bytes, 'a.parquet': writeParquet(WasmTable.fromIPCStream(bytes)) });
    expect(await readCells(path(`a.${format}`))).toEqual([['x'], ['2026-01-01 23:59:59.999999+00']]);
  });

  test('nanoseconds equal the microseconds that they were cut to', async () => {
    const path = scratch();
    const columns =
      "'2026-01-01 23:59:59.9999996'::TIMESTAMP_NS AS whole, '2026-01-01 23:59:59.999999'::TIMESTAMP AS cut";
    await sql(`COPY (SELECT ${columns}) TO '${path('a.parquet')}'`);
    await withTable(path('a.parquet'), async (table) => {
      const [whole, cut] = await comparableCells(
        ['whole', 'cut'].map((name) => ({ table, columns: [name] })),
      );
      expect(await hashRows(whole)).toEqual(await hashRows(cut));
    });
  });
});

describe('row numbers', () => {
  test.each(['parquet', 'csv'])(
    "a %s column called file_row_number does not shadow the rows' own",
    async (format) => {
      const path = scratch();
      await sql(
        `COPY (SELECT 90 - range AS file_row_number, 5 AS rowid FROM range(3)) TO '${path(`a.${format}`)}'`,
      );
      await withTable(path(`a.${format}`), (table) =>
        writePartitions(table, plan(table, 'csv'), {
          partOf: Uint8Array.of(0, 1, 0),
          paths: [path('out.csv')],
        }),
      );
      expect(readFileSync(path('out.csv'), 'utf8')).toBe('file_row_number,rowid,row_id\n90,5,0\n88,5,2\n');
    },
  );
});

describe('encodings and compression', () => {
  const text = 'a,b\n“x”,€\n';
  test.each([
    ['windows-1252', Buffer.from('a,b\n\x93x\x94,\x80\n', 'latin1')],
    ['utf-16le', Buffer.from(text, 'utf16le')],
    ['utf-16be', Buffer.from(text, 'utf16le').swap16()],
  ])('%s is read when named, and otherwise gets a message that names `encoding`', async (encoding, bytes) => {
    const file = scratch({ 'a.csv': bytes })('a.csv');
    expect(await readCells(file, { encoding })).toEqual([
      ['a', 'b'],
      ['“x”', '€'],
    ]);
    await expect(readCells(file)).rejects.toThrow(/`encoding`/);
  });

  test('a gzip file that is cut short is an error, not fewer rows', async () => {
    const whole = gzipSync('a,b\n1,2\n');
    const path = scratch({ 'whole.csv.gz': whole, 'cut.csv.gz': whole.subarray(0, -6) });
    expect(await readCells(path('whole.csv.gz'))).toEqual([
      ['a', 'b'],
      ['1', '2'],
    ]);
    await expect(readCells(path('cut.csv.gz'))).rejects.toMatchObject({ code: 'unreadable_file' });
  });
});
