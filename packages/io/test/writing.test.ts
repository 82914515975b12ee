import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { seededRandom } from '@chronosplit/core/internal';
import { ResultWriter, writeFolder, writePartitions } from '@chronosplit/io/internal';
import { tableFromIPC } from 'apache-arrow';
import { readParquet } from 'parquet-wasm';
import { describe, expect, test } from 'vitest';
import { scratch, sql } from '../../../test/support/files';
import { withTable } from '../../../test/support/tables';

describe('results as Parquet', () => {
  const random = seededRandom(1);
  const orNull = (value, missing) => (random() < 0.1 ? missing : value);
  const T = 1_767_225_600_000_000;
  const spreads = {
    steady: (row) => T + row * 60e6,
    'scattered, with nulls': () => orNull(T + Math.floor(random() * 2 ** (random() * 50)), Number.NaN),
    'in runs, with nulls': (row) => orNull((((row >> 4) % 300) - 9) * 60e6, Number.NaN),
    'centuries apart': (row) => (row % 2 ? 8.9e15 : -8.9e15) + row,
    'all null': () => Number.NaN,
  };
  const cases = [1, 2, 65, 257, 1000].flatMap((rowCount) =>
    Object.keys(spreads).map((spread) => [rowCount, spread]),
  );

  test.each([...cases, [262_145, 'scattered, with nulls'], [262_200, 'in runs, with nulls']])(
    '%i rows with times %s read back in DuckDB and in Arrow',
    async (rowCount, spread) => {
      const file = scratch()('a.parquet');
      const micros = new Float64Array(rowCount).map((_, row) => spreads[spread](row));
      const values = Array.from({ length: 700 }, (_, code) => (code ? `é😀 ${code}` : null));
      const codes = new Int32Array(rowCount).map(() => orNull(Math.floor(random() * 700), -1));
      const flags = new Uint8Array(rowCount).map(() => Number(random() < 0.5));
      const columns = {
        n: { kind: 'integer' },
        start: { kind: 'time', micros },
        end: { kind: 'time', micros, shift: 5 },
        text: { kind: 'text', codes, values },
        flag: { kind: 'boolean', values: flags },
        word: { kind: 'text', codes: flags, values: ['no', 'yes', 'unused'] },
      };
      await new ResultWriter().write(file, { rowCount, columns });

      const time = (value) => (Number.isNaN(value) ? null : value);
      const expected = Array.from(micros, (start, row) => [
        row,
        time(start),
        time(start + 5),
        values[codes[row]] ?? null,
        flags[row] === 1,
        flags[row] ? 'yes' : 'no',
      ]);
      const fromDuckDb = await sql(
        `SELECT n::INT, epoch_us(start)::DOUBLE, epoch_us("end")::DOUBLE, text, flag, word FROM '${file}'`,
      );
      expect(JSON.stringify(fromDuckDb.map(Object.values))).toBe(JSON.stringify(expected));
      const fromArrow = tableFromIPC(readParquet(readFileSync(file)).intoIPCStream());
      expect([...fromArrow.getChild('text')].join()).toBe(expected.map((row) => row[3]).join());
      const ends = fromArrow
        .getChild('end')
        .data.flatMap((data) =>
          Array.from({ length: data.length }, (_, i) => (data.getValid(i) ? data.values[i] : null)),
        );
      expect(ends.join()).toBe(expected.map((row) => row[2]).join());
    },
  );
});

describe('partitions', () => {
  const copy = (from, to, format, textColumns = []) =>
    withTable(from, (table) =>
      writePartitions(
        table,
        { format, columns: table.columnNames, textColumns, rowIdColumn: 'row_id' },
        { partOf: new Uint8Array(table.rowCount), paths: [to] },
      ),
    );

  test('CSV keeps its separator and the text of its cells', async () => {
    const path = scratch({ 'a.csv': 'a;b;c\n007; 1,50 ;"x;""y"""\n1e3;;NA\n' });
    await copy(path('a.csv'), path('b.csv'), 'csv');
    expect(readFileSync(path('b.csv'), 'utf8')).toBe('a;b;c;row_id\n007; 1,50 ;"x;""y""";0\n1e3;;NA;1\n');
  });

  test('CSV becomes numbers in Parquet only where that changes no value', async () => {
    const path = scratch({
      'a.csv':
        'user,whole,float,zip,long,mixed,word\n1,-2,0.5,007,9007199254740993,9007199254740993,1\n2,,1e-3,7,1,0.5,none\n',
    });
    await copy(path('a.csv'), path('b.parquet'), 'parquet', ['user']);
    const types = await sql(`DESCRIBE FROM '${path('b.parquet')}'`);
    expect(types.map((column) => column.column_type)).toEqual([
      'VARCHAR',
      'BIGINT',
      'DOUBLE',
      'VARCHAR',
      'BIGINT',
      'VARCHAR',
      'VARCHAR',
      'BIGINT',
    ]);
  });

  test('decimal commas become numbers in Parquet', async () => {
    const path = scratch({ 'a.csv': 'x;note\n1,5;a,b\n-0,25;c\n' });
    await copy(path('a.csv'), path('b.parquet'), 'parquet');
    expect(await sql(`SELECT x, note FROM '${path('b.parquet')}'`)).toEqual([
      { x: 1.5, note: 'a,b' },
      { x: -0.25, note: 'c' },
    ]);
  });

  test('typed values survive Parquet to Arrow and back', async () => {
    const path = scratch();
    const cells = `12345678901234567890.123456::DECIMAL(38, 6) AS d, [1, NULL] AS l, {a: 'x'} AS s, '\\xff'::BLOB AS b, 'NaN'::FLOAT AS f,
      TIMESTAMPTZ '2026-01-01 12:00:00.000001+00' AS z, TIMESTAMP_NS '2026-01-01 12:00:00.000000001' AS n, DATE '2026-01-01' AS day`;
    await sql(`COPY (SELECT ${cells}) TO '${path('a.parquet')}'`);
    await copy(path('a.parquet'), path('b.arrow'), 'arrow');
    await withTable(path('b.arrow'), (table) =>
      writePartitions(
        table,
        {
          format: 'parquet',
          columns: table.columnNames.slice(0, -1),
          textColumns: [],
          rowIdColumn: 'row_id',
        },
        { partOf: Uint8Array.of(0), paths: [path('c.parquet')] },
      ),
    );
    expect(await sql(`FROM '${path('c.parquet')}'`)).toEqual(
      await sql(`SELECT ${cells}, 0::BIGINT AS row_id`),
    );
  });
});

describe('an output folder', () => {
  const write = (out, options = {}, fail = false) =>
    writeFolder({ out, inputs: [], ownFiles: async () => ['ours'], ...options }, async (folder) => {
      writeFileSync(join(folder, 'ours'), 'new');
      if (fail) throw new Error('failed');
    });

  test('does not appear, and leaves nothing behind, if writing fails', async () => {
    const path = scratch();
    await expect(write(path('out'), {}, true)).rejects.toThrow('failed');
    expect(readdirSync(path())).toEqual([]);
  });

  test('is replaced only by force, and only by a run that succeeds', async () => {
    const path = scratch({ 'out/ours': 'old' });
    await expect(write(path('out'))).rejects.toThrow(/not empty.*`force: true`/);
    await expect(write(path('out'), { force: true }, true)).rejects.toThrow('failed');
    expect(readFileSync(path('out/ours'), 'utf8')).toBe('old');
    await write(path('out'), { force: true });
    expect(readFileSync(path('out/ours'), 'utf8')).toBe('new');
    expect(readdirSync(path())).toEqual(['out']);
  });

  test("is never replaced if it holds someone else's file, or an input", async () => {
    const path = scratch({ 'a/ours': 'old', 'a/sub/notes.txt': 'mine', 'b/ours': 'old' });
    await expect(write(path('a'), { force: true })).rejects.toThrow(/"sub\/notes.txt"/);
    await expect(write(path('b'), { force: true, inputs: [path('b/ours')] })).rejects.toThrow(
      /holds an input/,
    );
    expect(existsSync(path('a/sub/notes.txt'))).toBe(true);
  });
});
