// Every kind of table must answer each request with the same arrays.
import { readFileSync, writeFileSync } from 'node:fs';
import { formatTime, MemoryTable, textAt } from '@chronosplit/core/internal';
import { parquetToArrowStream } from '@chronosplit/io/internal';
import { tableFromIPC } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { scratch, sql } from './support/files';
import { withTable } from './support/tables';

/** The column `n` keeps a row of empty cells from being passed over. */
const toRows = (columns) =>
  Object.values(columns)[0].map((_, n) => ({
    n,
    ...Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells[n]])),
  }));

/** Writes a column in its SQL type, or else as text. */
async function write(extension, columns, types) {
  const path = scratch();
  const text = (cell) => (cell === null ? null : String(cell));
  const rows = toRows(
    Object.fromEntries(Object.entries(columns).map(([name, cells]) => [name, cells.map(text)])),
  );
  writeFileSync(path('rows.json'), JSON.stringify(rows));
  const names = Object.keys(columns);
  await sql(`COPY (SELECT n, ${names.map((name) => `"${name}"::${types[name] ?? 'VARCHAR'} AS "${name}"`)}
    FROM read_json('${path('rows.json')}', columns = {n: 'INT', ${names.map((name) => `"${name}": 'VARCHAR'`)}}))
    TO '${path(`a.${extension}`)}'`);
  return path(`a.${extension}`);
}

async function writeArrow(columns, types) {
  const parquet = await write('parquet', columns, types);
  await parquetToArrowStream(parquet, `${parquet}.arrows`);
  return `${parquet}.arrows`;
}

const inMemory = (input, requests) => {
  const table = new MemoryTable(input);
  return table.withErrorLocation(() => table.read(requests));
};
const fromFile = (path, requests) =>
  withTable(path, (table) => table.withErrorLocation(() => table.read(requests)));

/** Reads two rows at a time by one plan, and joins what comes. */
const inRanges = (path, requests) =>
  withTable(path, (table) =>
    table.withErrorLocation(async () => {
      const plan = await table.plan(requests);
      const parts = [];
      for (const range of table.ranges(2)) parts.push((await table.collect(plan, { range })).x);
      const join = (pick) => parts.flatMap((part) => [...pick(part)]);
      const [first] = parts;
      if (first.codes) return { x: { ...first, codes: join(({ codes }) => codes) } };
      if (first.micros) return { x: { ...first, micros: join(({ micros }) => micros) } };
      return {
        x: Array.isArray(first) ? first.map((_, at) => join((part) => part[at])) : join((part) => part),
      };
    }),
  );

const TABLES = {
  'rows in memory': async (columns, _types, requests) => inMemory(toRows(columns), requests),
  'Arrow in memory': async (columns, types, requests) =>
    inMemory(tableFromIPC(readFileSync(await writeArrow(columns, types))), requests),
  Parquet: async (columns, types, requests) => fromFile(await write('parquet', columns, types), requests),
  'Parquet in ranges': async (columns, types, requests) =>
    inRanges(await write('parquet', columns, types), requests),
  Arrow: async (columns, types, requests) => fromFile(await writeArrow(columns, types), requests),
  CSV: async (columns, _types, requests) => fromFile(await write('csv', columns, {}), requests),
};

const SHOW = {
  text: (column) => Array.from(column.codes, (_, row) => textAt(column, row)),
  id: (codes) => Array.from(codes, (code) => (code < 0 ? null : codes.indexOf(code))),
  time: ({ micros }) => Array.from(micros, (time) => (Number.isNaN(time) ? null : formatTime(time))),
  numbers: (columns) => columns.map((column) => [...column]),
};
const { NaN: nan, POSITIVE_INFINITY: infinity } = Number;
const [DAY_1, DAY_2] = ['2026-01-05T00:00:00Z', '2026-01-06T00:00:00Z'];

describe.each(Object.entries(TABLES))('%s', (_name, open) => {
  const read = async (request, columns, types = {}) => {
    const { x } = await open(columns, types, { x: { column: Object.keys(columns).join(), ...request } });
    return (SHOW[request.as] ?? Array.from)(x);
  };

  test.each([
    [
      'text',
      ['007', '7', ' b ', 'e\u0301', 'NA', ' ', null],
      'VARCHAR',
      ['007', '7', 'b', 'é', 'NA', null, null],
    ],
    [
      'text',
      [9007199254740993n, 9007199254740992n, -1n, null],
      'BIGINT',
      ['9007199254740993', '9007199254740992', '-1', null],
    ],
    ['text', [7, 7.5, -0, 0, null], 'DOUBLE', ['7', '7.5', '0', '0', null]],
    ['text', [7, 0.1, null], 'FLOAT', ['7', '0.1', null]],
    ['text', [70, 7.5], 'DECIMAL(5, 2)', ['70', '7.5']],
    ['text', [true, null, false], 'BOOLEAN', ['true', null, 'false']],
    ['text', ['2026-01-05', null], 'DATE', ['2026-01-05', null]],
    [
      'text',
      ['2026-01-05 09:00:00', '2026-01-05 09:00:00.25'],
      'TIMESTAMP',
      ['2026-01-05 09:00:00', '2026-01-05 09:00:00.25'],
    ],
    ['id', ['a', 'b', null, 'a '], 'VARCHAR', [0, 1, null, 0]],
    ['id', [5, 3, null, 5], 'INTEGER', [0, 1, null, 0]],
    ['id', [-5, 2 ** 40, null, -5], 'BIGINT', [0, 1, null, 0]],
    ['flag', ['Yes', 'f', null, '1.0', 'maybe'], 'VARCHAR', [1, 0, 0, 1, 2]],
    ['flag', [true, false, null], 'BOOLEAN', [1, 0, 0]],
    ['flag', [1, 0, null, 2], 'INTEGER', [1, 0, 0, 2]],
    [
      'number',
      ['1.5', ' -2 ', '1e3', 'x', 'NA', '-inf', '0x10', '1_000', null],
      'VARCHAR',
      [1.5, -2, 1000, nan, nan, -infinity, nan, nan, nan],
    ],
    ['number', [0.5, nan, infinity, null], 'DOUBLE', [0.5, nan, infinity, nan]],
    ['number', [3, null], 'BIGINT', [3, nan]],
    ['time', ['2026-01-05', '2026-01-06 02:00+02:00', 'soon', null], 'VARCHAR', [DAY_1, DAY_2, null, null]],
    ['time', ['05/01/2026', '06/01/2026', '13/01/2026'], 'VARCHAR', [DAY_1, DAY_2, '2026-01-13T00:00:00Z']],
    ['time', ['2026-01-31-12-15', '2026-01-31T12-15', '2026-01-05T02+02'], 'VARCHAR', [null, null, DAY_1]],
    ['time', [1767571200, 1767657600, null, 0, 4102444800], 'BIGINT', [DAY_1, DAY_2, null, null, null]],
    ['time', [1767571200000000999n, 1767657600000000000n], 'BIGINT', [DAY_1, DAY_2]],
    ['time', [1767571200.25, null], 'DOUBLE', ['2026-01-05T00:00:00.250Z', null]],
    ['time', ['2026-01-05', null], 'DATE', [DAY_1, null]],
    ['time', ['2026-01-05 00:00:00', null], 'TIMESTAMP_NS', [DAY_1, null]],
  ])('as %s, %o of %s', async (as, cells, type, expected) => {
    expect(await read({ as }, { a: cells }, { a: type })).toEqual(expected);
  });

  test('a choice is made from the normalised text', async () => {
    const choose = (text) => ['a', 'b', null].indexOf(text);
    expect(await read({ as: 'choice', choose }, { a: ['b', ' a', null] })).toEqual([1, 0, 2]);
  });

  test('several columns as numbers, and whether any is missing', async () => {
    const columns = { a: [1, nan, 3, 4, 5, 6], b: ['1', '2', null, 'N/A', '\\N', 'word'] };
    const request = (as) => read({ as, columns: ['a', 'b'] }, columns, { a: 'DOUBLE' });
    expect(await request('numbers')).toEqual([
      [1, nan, 3, 4, 5, 6],
      [1, 2, nan, nan, nan, nan],
    ]);
    expect(await request('missing')).toEqual([0, 1, 1, 1, 1, 0]);
  });

  test('a name from several columns is one for each combination', async () => {
    const columns = { a: ['s', 's ', 'a/b', 'a', null, 'a\\'], b: ['i', 'i', 'c', 'b/c', 'i', 'b/c'] };
    expect(await read({ as: 'text' }, columns)).toEqual([
      's/i',
      's/i',
      'a\\/b/c',
      'a/b\\/c',
      null,
      'a\\\\/b\\/c',
    ]);
  });

  const NINE = '2026-01-05T09:05:00Z';
  test.each([
    [
      { Date: ['2026-01-05', null], Time: ['09:05:00', '10:00:00'] },
      { Date: 'DATE', Time: 'TIME' },
      [NINE, null],
    ],
    [{ Date: ['05.01.2026', '31.01.2026'], Time: ['9:05 AM', null] }, {}, undefined],
    [{ Date: ['05.01.2026', '31.01.2026'], Time: ['9:05 AM', '0:00'] }, {}, [NINE, '2026-01-31T00:00:00Z']],
    [{ d: ['2026-01-05 00:00:00'], t: ['1899-12-30 09:05:00'] }, { d: 'TIMESTAMP', t: 'TIMESTAMP' }, [NINE]],
    [{ date: ['2026-01-05'], hour: [9], minute: [5] }, { hour: 'INT', minute: 'INT' }, [NINE]],
    [{ day: [5], month: [1], year: ['2026.0'], hour: [9], minute: [5] }, { day: 'INT' }, [NINE]],
    [{ year: [2026], month: ['Jan'] }, { year: 'INT' }, ['2026-01-01T00:00:00Z']],
  ])('a time from %j', async (columns, types, expected) => {
    const times = read({ as: 'time' }, columns, types);
    if (expected) expect(await times).toEqual(expected);
    else await expect(times).rejects.toMatchObject({ code: 'ambiguous_date' });
  });

  test.each([
    [[2026010500, 2026010501], /row.*"2026010500".*`timeFormat: "%Y%m%d%H"`/],
    [[2601050900, 2601051000], /`timeFormat: "%y%m%d%H%M"`/],
    [[501260915, 3101991745], /`timeFormat: "%d%m%y%H%M"`/],
    [[1113260915, 1231261745], /`timeFormat: "%m%d%y%H%M"`/],
    [[501202609, 3101202610], /`timeFormat: "%d%m%Y%H"`/],
    [
      [1767571200, 1767571260, 1767571320000],
      /"1767571320000".*some are epoch-s and others epoch-ms.*`timeFormat`/,
    ],
  ])('the times %j are refused, and not guessed', async (cells, message) => {
    await expect(read({ as: 'time' }, { a: cells }, { a: 'BIGINT' })).rejects.toThrow(message);
  });

  test('one epoch number that is no calendar time settles its column', async () => {
    expect(await read({ as: 'time' }, { a: [1701011200, 1701011260] }, { a: 'BIGINT' })).toEqual([
      '2023-11-26T15:06:40Z',
      '2023-11-26T15:07:40Z',
    ]);
  });
});
