import { readFileSync } from 'node:fs';
import { Engine, FileTable, findInputFiles, writePartitions, writeReordered } from '@chronosplit/io/internal';
import { tableFromIPC } from 'apache-arrow';
import { readParquet } from 'parquet-wasm';
import { describe, expect, test } from 'vitest';
import { scratch, sql } from '../../../test/support/files';
import { copyTable, readCells, withTable } from '../../../test/support/tables';

const plan = (table, more = {}) => ({
  format: 'parquet',
  columns: table.columnNames,
  textColumns: [],
  rowIdColumn: 'row_id',
  ...more,
});
const byPart = (from, paths, partOf) =>
  withTable(from, (table) => writePartitions(table, plan(table), { partOf, paths }));

/** Each type at both its ends, in few values and in many, and with no, some and only nulls. */
const CELLS = {
  flag: 'h % 2 = 0',
  tiny: '(h % 256 - 128)::TINYINT',
  small: '(h % 65536 - 32768)::SMALLINT',
  whole: '[-2147483648, 2147483647, 0, -1][1 + h % 4]::INTEGER',
  spread: '(h - 2147483648)::INTEGER',
  big: '[-9223372036854775808, 9223372036854775807, -1, 4294967296][1 + h % 4]::BIGINT',
  ids: '(i - 70000) * 9007199254741',
  utiny: '(h % 256)::UTINYINT',
  usmall: '(h % 65536)::USMALLINT',
  uwhole: 'h::UINTEGER',
  ubig: 'hash(i)',
  single: '(h / 7)::FLOAT',
  rounded: '(h % 50 / 10)::FLOAT',
  odd: "['nan', 'inf', '-inf', '5e-324', '0.1'][1 + h % 5]::DOUBLE",
  measure: 'h / 3 - 1e9',
  day: "DATE '1969-12-01' + (h % 90)::INTEGER",
  wall: "TIMESTAMP '1969-12-31' + to_microseconds(i * 1000001)",
  zoned: "TIMESTAMPTZ '2026-01-01 00:00:00+00' + to_minutes(i // 100)",
  nanos: 'make_timestamp_ns(1767225600000000001 + i)',
  word: "['', ' padded ', 'é😀', 'e\u0301', 'more than twelve bytes', 'a' || chr(0)][1 + h % 6]",
  prose: "repeat('ü', h % 70) || i",
};
const sourceOf = (rows) => {
  const some = Object.entries(CELLS).map(
    ([name, cell], index) =>
      `if(hash(i + ${index}) % ${index % 2 ? 50 : 2} = 0, NULL, ${cell}) AS ${name}_gaps, ${cell} AS ${name}`,
  );
  return `SELECT ${some}, NULL::DOUBLE AS no_number, NULL::VARCHAR AS no_text, NULL::BOOLEAN AS no_flag
    FROM (SELECT range AS i, (hash(range) % 4294967296)::BIGINT AS h FROM range(${rows}))`;
};

/** DuckDB reads both sides, and says which rows differ in place, type or any cell. */
async function expectCopy(file, source, rest) {
  const wanted = `SELECT *, file_row_number AS row_id FROM '${source}' ${rest}`;
  expect(await sql(`DESCRIBE FROM '${file}'`)).toEqual(await sql(`DESCRIBE ${wanted}`));
  const differing = `SELECT ours, theirs FROM '${file}' ours POSITIONAL JOIN (${wanted}) theirs WHERE ours IS DISTINCT FROM theirs`;
  expect(await sql(`${differing} LIMIT 1`)).toEqual([]);
}

describe('Parquet partitions', () => {
  test.each([1, 9, 2049, 130_001])(
    'hold every cell of %i rows, as DuckDB and Arrow read them',
    async (rows) => {
      const path = scratch();
      await sql(`COPY (${sourceOf(rows)}) TO '${path('in.parquet')}' (ROW_GROUP_SIZE 25000)`);
      const paths = [0, 1, 2].map((part) => path(`${part}.parquet`));
      await byPart(
        path('in.parquet'),
        paths,
        new Uint8Array(rows).map((_, row) => (row % 7) % 4),
      );
      for (const [part, file] of paths.entries()) {
        await expectCopy(file, path('in.parquet'), `WHERE file_row_number % 7 % 4 = ${part}`);
      }
      const [ours, source] = [paths[0], path('in.parquet')].map((file) =>
        tableFromIPC(readParquet(readFileSync(file)).intoIPCStream()),
      );
      for (const name of ['prose_gaps', 'word_gaps', 'flag_gaps', 'ubig_gaps', 'odd_gaps', 'tiny']) {
        const wanted = [...source.getChild(name)].filter((_, row) => (row % 7) % 4 === 0);
        expect([...ours.getChild(name)].map(String).join()).toBe(wanted.map(String).join());
      }
    },
  );

  test('that are empty open in Arrow, with their columns', async () => {
    const path = scratch();
    await sql(`COPY (${sourceOf(3)}) TO '${path('in.parquet')}'`);
    await byPart(path('in.parquet'), [path('all.parquet'), path('none.parquet')], new Uint8Array(3));
    const table = tableFromIPC(readParquet(readFileSync(path('none.parquet'))).intoIPCStream());
    expect([table.numRows, table.numCols]).toEqual([0, 46]);
  });

  test('take one very long cell among nulls', async () => {
    const path = scratch();
    await sql(
      `COPY (SELECT range, if(range = 5, repeat('x', 3000000), NULL) AS x FROM range(99)) TO '${path('in.parquet')}'`,
    );
    await byPart(path('in.parquet'), [path('out.parquet')], new Uint8Array(99));
    await expectCopy(path('out.parquet'), path('in.parquet'), '');
  });

  test.each([
    ['x', 'x'],
    ['[x]', 'x[1]'],
  ])('keep the sign of zero in %s', async (cell, zero) => {
    const path = scratch();
    await sql(
      `COPY (SELECT ${cell} AS x FROM (SELECT ['0.0', '-0.0'][1 + range % 2]::DOUBLE AS x FROM range(80))) TO '${path('in.parquet')}' (DICTIONARY_SIZE_LIMIT 0)`,
    );
    await byPart(path('in.parquet'), [path('out.parquet')], new Uint8Array(80));
    expect(await sql(`SELECT count_if(signbit(${zero}))::INT AS n FROM '${path('out.parquet')}'`)).toEqual([
      { n: 40 },
    ]);
  });

  test('give readers the range of each column, and count nulls', async () => {
    const path = scratch();
    await sql(`COPY (FROM (VALUES (5, 4294967295, DATE '1969-01-01', 'a'), (-7, -4294967297, NULL, NULL),
      (NULL, 2147483648, DATE '2026-01-01', NULL)) t(a, b, c, d)) TO '${path('in.parquet')}'`);
    await byPart(path('in.parquet'), [path('out.parquet')], new Uint8Array(3));
    const found = await sql(
      `SELECT stats_min_value, stats_max_value, stats_null_count::INT FROM parquet_metadata('${path('out.parquet')}')`,
    );
    expect(found.map(Object.values)).toEqual([
      ['-7', '5', 1],
      ['-4294967297', '4294967295', 0],
      ['1969-01-01', '2026-01-01', 1],
      ['a', 'a', 2],
      ['0', '2', 0],
    ]);
  });

  test("hold no text of another partition's rows, even in a dictionary", async () => {
    const path = scratch();
    await sql(
      `COPY (SELECT ['alpha', 'OMEGA'][1 + range % 2] AS user FROM range(4000)) TO '${path('in.parquet')}'`,
    );
    const paths = [path('0.parquet'), path('1.parquet')];
    await byPart(
      path('in.parquet'),
      paths,
      new Uint8Array(4000).map((_, row) => row % 2),
    );
    expect(paths.map((file) => readFileSync(file).includes('OMEGA'))).toEqual([false, true]);
  });

  test('take an added column', async () => {
    const path = scratch();
    await sql(`COPY (SELECT 0 AS x FROM range(4)) TO '${path('in.parquet')}'`);
    const added = { values: ['a', 'b'], codes: Int32Array.of(1, 0, -1, 0) };
    const rows = { partOf: Uint8Array.of(0, 9, 0, 0), paths: [path('out.parquet')], added };
    await withTable(path('in.parquet'), (table) =>
      writePartitions(table, plan(table, { addedColumn: 'label' }), rows),
    );
    expect(await sql(`SELECT label FROM '${path('out.parquet')}'`)).toEqual([
      { label: 'b' },
      { label: null },
      { label: 'a' },
    ]);
  });
});

test('a copy in another order holds every cell, and leaves out the rows not listed', async () => {
  const path = scratch();
  const count = 150_000;
  await sql(`COPY (${sourceOf(count)}) TO '${path('in.parquet')}' (ROW_GROUP_SIZE 25000)`);
  const placeOf = (row) => (row * 7919) % count;
  const all = new Int32Array(count);
  for (let row = 0; row < count; row++) all[placeOf(row)] = row;
  const parts = [
    { path: path('a.parquet'), rows: all.subarray(0, 140_000) },
    { path: path('b.parquet'), rows: all.subarray(140_000, 140_003) },
  ];
  await withTable(path('in.parquet'), (table) => writeReordered(table, plan(table), parts));
  const order = `ORDER BY file_row_number * 7919 % ${count}`;
  await expectCopy(path('a.parquet'), path('in.parquet'), `${order} LIMIT 140000`);
  await expectCopy(path('b.parquet'), path('in.parquet'), `${order} LIMIT 3 OFFSET 140000`);
});

test.each(['i', '[i]'])('partitions of %s from long and short files keep the source order', async (cell) => {
  const path = scratch({ 'in/.keep': '' });
  const sizes = [150, 5000, 40, 150, 5000, 40];
  for (const [file, size] of sizes.entries())
    await sql(
      `COPY (SELECT ${cell} AS x, ${file} AS file FROM range(${size}) t(i)) TO '${path(`in/${file}.parquet`)}'`,
    );
  const partOf = Uint8Array.from(
    sizes.flatMap((size) =>
      Array.from({ length: size }, (_, i) => Math.max(0, Math.floor((10 * i) / size) - 7)),
    ),
  );
  const paths = [0, 1, 2].map((part) => path(`${part}.parquet`));
  await byPart(path('in'), paths, partOf);
  for (const [part, file] of paths.entries()) {
    const rows = await sql(`SELECT row_id::INT AS id FROM '${file}'`);
    expect(rows.map(({ id }) => id)).toEqual([...partOf.keys()].filter((row) => partOf[row] === part));
  }
});

describe.each(['parquet', 'csv'])('copies of several row groups of %s', (format) => {
  const count = 500_000;
  const partOf = new Uint8Array(count).map((_, row) => Number(row % 7 === 0));
  const shuffled = Int32Array.from({ length: 300_000 }, (_, place) => (place * 7919) % count);

  test('have the same bytes whatever the number of threads that read and write them', async () => {
    const path = scratch();
    const source = path(`in.${format}`);
    await sql(`COPY (SELECT i, i % 1000 / 8 AS x, repeat('text ', i % 30) || i % 1000 AS t FROM range(${count}) r(i))
      TO '${source}' ${format === 'parquet' ? '(ROW_GROUP_SIZE 30000)' : ''}`);
    const hashesWith = (threads) =>
      Engine.use(async (engine) => {
        await engine.limitThreads(threads);
        const table = await FileTable.open(engine, await findInputFiles([source]));
        return [
          ...(await writePartitions(table, plan(table), { partOf, paths: [path('a'), path('b')] })),
          ...(await writeReordered(table, plan(table), [{ path: path('c'), rows: shuffled }])),
        ];
      });
    const hashes = await hashesWith(1);
    for (const threads of [2, 5]) expect(await hashesWith(threads)).toEqual(hashes);
    expect(
      await sql(`SELECT count(*)::INT AS n, bool_and(row_id = file_row_number * 7919 % ${count} AND i = row_id) AS ok
        FROM read_parquet('${path('c')}')`),
    ).toEqual([{ n: 300_000, ok: true }]);
  });
});

test.each(['parquet', 'jsonl'])(
  'a copy of thousands of float columns in %s may use any name',
  async (format) => {
    const names = [
      'source',
      'part',
      'place',
      'c1',
      ...Array.from({ length: 2000 }, (_, index) => `x${index}`),
    ];
    const cells = names.map((_, index) => `${index}.5`);
    const path = scratch({ 'in.csv': `${names}\n${cells}\n` });
    expect(await readCells(await copyTable(path('in.csv'), path(`out.${format}`)))).toEqual([
      [...names, 'row_id'],
      [...cells, '0'],
    ]);
  },
);

test.each([3, 20_000])('an added column of %i texts keeps every text and gap', async (count) => {
  const path = scratch();
  await sql(`COPY (SELECT range AS i FROM range(30000)) TO '${path('in.parquet')}'`);
  const values = Array.from({ length: count }, (_, code) => `it's é\0 number ${code}`);
  const codes = new Int32Array(30_000).map((_, row) => (row % 7 ? row % count : -1));
  await withTable(path('in.parquet'), (table) =>
    writePartitions(table, plan(table, { addedColumn: 'added' }), {
      partOf: new Uint8Array(30_000),
      paths: [path('out.parquet')],
      added: { values, codes },
    }),
  );
  const wanted = `if(i % 7 = 0, NULL, 'it''s é' || chr(0) || ' number ' || i % ${count})`;
  const same = `SELECT count(*)::INTEGER AS n FROM '${path('out.parquet')}' WHERE added IS NOT DISTINCT FROM ${wanted}`;
  expect(await sql(same)).toEqual([{ n: 30_000 }]);
});
