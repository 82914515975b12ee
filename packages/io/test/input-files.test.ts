import { symlinkSync } from 'node:fs';
import { findInputFiles } from '@chronosplit/io/internal';
import { describe, expect, test } from 'vitest';
import { scratch, sql } from '../../../test/support/files';
import { readCells, withTable } from '../../../test/support/tables';

describe('key=value folders', () => {
  const files = {
    'lr=0.1/plain/a.csv': 'x\n1\n',
    'lr=0.1/data/user_id=004/site=a/0.csv': 'x\n2\n',
    'lr=0.1/data/user_id=005/site=a/0.csv': 'x\n3\n',
    'other/b.csv': 'x\n4\n',
  };
  const BOTH = [
    { user_id: '004', site: 'a' },
    { user_id: '005', site: 'a' },
  ];

  test.each([
    [['lr=0.1/plain/a.csv'], [{}]],
    [['lr=0.1/plain'], [{}]],
    [['lr=0.1/plain/*.csv'], [{}]],
    [['lr=0.1/p*/*.csv'], [{}]],
    [
      ['lr=0.1/plain/a.csv', 'other/b.csv'],
      [{}, {}],
    ],
    [['lr=0.1/data/user_id=004'], [{ site: 'a' }]],
    [['lr=*/plain/*.csv'], [{ lr: '0.1' }]],
    [['lr=0.1/data'], BOTH],
    [['lr=0.1/data/user_id=*/*/*.csv'], BOTH],
    [['lr=0.1/data/**/*.csv'], BOTH],
    [['lr=0.1/data/user_id=004', 'lr=0.1/data/user_id=005'], BOTH],
    [['lr=0.1/data/user_id=004/site=a/0.csv', 'lr=0.1/data/user_id=005/site=a/0.csv'], BOTH],
  ])('%j gives the columns %j', async (inputs, expected) => {
    const path = scratch(files);
    const found = await findInputFiles(inputs.map((input) => path(input)));
    expect(found.map(({ folderColumns }) => Object.fromEntries(folderColumns))).toEqual(expected);
  });
});

describe.each([
  ['Delta Lake', '_delta_log/00000000000000000000.json'],
  ['Apache Hudi', '.hoodie/hoodie.properties'],
  ['Apache Iceberg', 'metadata/v1.metadata.json'],
  ['Apache Iceberg', 'metadata/00001-8a14161c-65ad-45fc-b665-ec16dcbf647e.gz.metadata.json'],
])('a table of %s, with %s', (format, log) => {
  const files = { [`lake/t/${log}`]: '{}', 'lake/t/data/k=1/a.parquet': 'PAR1' };

  test.each(['lake', 'lake/t', 'lake/t/data/k=1', 'lake/t/data/k=1/a.parquet', 'lake/**/*.parquet', 'link'])(
    'is refused when reached by %s',
    async (input) => {
      const path = scratch(files);
      symlinkSync(path('lake/t/data'), path('link'));
      await expect(findInputFiles([path(input)])).rejects.toMatchObject({
        code: 'table_format',
        message: expect.stringMatching(`lake/t: This is an? ${format} table`),
      });
    },
  );
});

test('a table whose files are links into a cache is refused too', async () => {
  const path = scratch({ 'cache/3f2a': 'PAR1', 't/_delta_log/0.json': '{}' });
  symlinkSync(path('cache/3f2a'), path('t/a.parquet'));
  await expect(findInputFiles([path('t/a.parquet')])).rejects.toMatchObject({ code: 'table_format' });
});

test('a folder called metadata makes no table, and a CSV file is no part of one', async () => {
  const path = scratch({
    'a/metadata/notes.json': '{}',
    'a/rows.parquet': 'PAR1',
    'b/_delta_log/0.json': '{}',
    'b/export.csv': 'x\n1\n',
  });
  expect(await findInputFiles([path('a/rows.parquet'), path('b/export.csv')])).toHaveLength(2);
});

test.each(['csv', 'csv.gz', 'json', 'parquet', 'arrow'])(
  'a .%s of no bytes has no rows',
  async (extension) => {
    const path = scratch({ [`in/0.${extension}`]: '', 'in/1.csv': 'x\n1\n', [`in/2.${extension}`]: '' });
    expect(await readCells(path('in'))).toEqual([['x'], ['1']]);
    await expect(readCells(path(`in/[02].*`))).rejects.toMatchObject({ code: 'empty_input' });
  },
);

describe('a copy of an input', () => {
  const ROWS = 'x,site\n1,own\n';
  const rowCount = (files, options = {}) => withTable(scratch(files)(), (table) => table.rowCount, options);

  test('is refused, naming both files', async () => {
    const path = scratch({ 'a.csv': ROWS, 'b.csv': 'x,site\n2,own\n', 'old/c.csv': ROWS });
    await expect(readCells(path())).rejects.toMatchObject({
      code: 'repeated_input',
      place: { file: path('old/c.csv') },
      problem: expect.stringContaining(path('a.csv')),
    });
  });

  test('is read if its path gives it another user or column', async () => {
    expect(await rowCount({ 'ann.csv': ROWS, 'bob.csv': ROWS }, { userFromFilename: true })).toBe(2);
    expect(await rowCount({ 'k=1/a.csv': ROWS, 'k=2/a.csv': ROWS })).toBe(2);
  });

  test.each([
    [{ 'ann.csv': ROWS, 'ann.copy.csv': ROWS }, { userFromFilename: true }],
    [{ 'k=1/a.csv': ROWS, 'k=1/b.csv': ROWS }, {}],
    [{ 'site=1/a.csv': ROWS, 'site=2/a.csv': ROWS }, {}],
  ])('is refused in %j, where the path changes no cell', async (files, options) => {
    await expect(rowCount(files, options)).rejects.toMatchObject({ code: 'repeated_input' });
  });

  test('is not a long file that differs only at its end', async () => {
    const start = `x,y\n${'1,1\n'.repeat(50_000)}`;
    expect(await rowCount({ 'a.csv': `${start}2,2\n`, 'b.csv': `${start}3,3\n` })).toBe(100_002);
  });

  test('is not a part without rows', async () => {
    expect(await rowCount({ 'a.csv': ROWS, 'b.csv': 'x,site\n', 'c.csv': 'x,site\n' })).toBe(1);
    const path = scratch();
    for (const [name, count] of Object.entries({ a: 0, b: 0, c: 3 }))
      await sql(`COPY (FROM range(${count})) TO '${path(`${name}.parquet`)}'`);
    expect(await withTable(path(), (table) => table.rowCount)).toBe(3);
  });
});

test.each([
  [['a.1.csv', 'a.2.csv', 'b.csv'], [/one user, "a", of 2 files \("a.1.csv", "a.2.csv"\)/]],
  [['ann/data.csv', 'bob/data.csv'], [/one user, "data", of 2 files \("ann\/data.csv", "bob\/data.csv"\)/]],
  [['ann.features.csv', 'bob.features.csv'], []],
])('users from the names %j warn of %s', async (names, messages) => {
  const path = scratch(Object.fromEntries(names.map((name, index) => [name, `x\n${index}\n`])));
  expect(await withTable(path(), (table) => table.warnings, { userFromFilename: true })).toMatchObject(
    messages.map((message) => ({ code: 'files_share_user', message: expect.stringMatching(message) })),
  );
  expect(await withTable(path(), (table) => table.warnings)).toEqual([]);
});
