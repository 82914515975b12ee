import { readFileSync, writeFileSync } from 'node:fs';
import { textAt } from '@chronosplit/core/internal';
import { describe, expect, test } from 'vitest';
import { scratch, sql } from '../../../test/support/files';
import { readCells, withTable } from '../../../test/support/tables';

const cellsOf = (name, content, options = {}) => readCells(scratch({ [name]: content })(name), options);

describe('CSV as people save it', () => {
  test.each([
    ['semicolons', 'a;b;c\n1;x y;3\n4;;6\n'],
    ['tabs', 'a\tb\tc\n1\tx y\t3\n4\t\t6\n'],
    ['pipes', 'a|b|c\n1|x y|3\n4||6\n'],
    ['CRLF and a byte order mark', '\ufeffa,b,c\r\n1,x y,3\r\n4,,6\r\n'],
    ['CR', 'a,b,c\r1,x y,3\r4,,6\r'],
    ['CRLF, then LF', 'a,b,c\r\n1,x y,3\n4,,6\r\n'],
    ['CRLF, then LF after a quote', 'a,b,c\r\n1,x y,"3"\n4,,"6"\n'],
    ['LF, then CRLF', 'a,b,c\n1,x y,3\r\n4,,"6"\r\n'],
    ['no last newline', 'a,b,c\n1,x y,3\n4,,6'],
    ['every cell quoted', '"a","b","c"\n"1","x y","3"\n"4","","6"\n'],
    ['blank and filler rows', '\n\na,b,c\n\n1,x y,3\n,,\n  \n , ,\t\n,\n4,,6\n\n'],
    ['a title', 'Weekly export\n\na;b;c\n1;x y;3\n4;;6\n'],
    ['a padded title', '"Export, week 3",,\n,,\na,b,c\n1,x y,3\n4,,6\n'],
  ])('%s', async (_, content) => {
    expect(await cellsOf('a.csv', content)).toEqual([
      ['a', 'b', 'c'],
      ['1', 'x y', '3'],
      ['4', null, '6'],
    ]);
  });

  test('quotes hold separators, quotes and line breaks, in the header too', async () => {
    expect(await cellsOf('a.csv', '"a\nb",c\n"1,2","say ""hi""\nnow"\n')).toEqual([
      ['a\nb', 'c'],
      ['1,2', 'say "hi"\nnow'],
    ]);
  });

  test('a header with fewer names than the rows have cells is not taken for a title', async () => {
    await expect(cellsOf('a.csv', 'a,b,c\n1,2,3,4\n5,6,7,8\n')).rejects.toMatchObject({ code: 'ragged_row' });
  });

  test('without a header the columns are numbered', async () => {
    expect(await cellsOf('a.csv', '1,\n3,4\n', { header: false })).toEqual([
      ['column1', 'column2'],
      ['1', null],
      ['3', '4'],
    ]);
  });
});

test.each([
  ['a.csv', '', 'empty_input'],
  ['a.csv', 'a,b\n', 'empty_input'],
  ['a.csv', ' \n\n', 'empty_input'],
  ['a.jsonl', '\n', 'empty_input'],
  ['a.csv', 'a,a\n1,2\n', 'duplicate_column'],
  ['a.csv', 'a,b\n1,2\n3\n', 'ragged_row'],
  ['a.csv', 'a,b\n1,2\n"3,4\n5,6\n', 'malformed_csv'],
  ['a.jsonl', '{"a":1}\n{"a":\n', 'unreadable_file'],
  ['a.jsonl', '[1]\n', 'unreadable_file'],
  ['a.parquet', 'a,b\n1,2\n', 'unreadable_file'],
  ['a.arrow', 'a,b\n1,2\n', 'unreadable_file'],
  ['a.pdf', 'a,b\n1,2\n', 'unknown_format'],
])('%s holding %j is refused as %s, naming the file', async (name, content, code) => {
  await expect(cellsOf(name, content)).rejects.toMatchObject({
    code,
    message: expect.stringContaining(name),
  });
});

test('damage deep in a Parquet file is an error, not a shorter table', async () => {
  const file = scratch()('a.parquet');
  await sql(`COPY (SELECT hash(range) / 7 AS x FROM range(500000)) TO '${file}' (COMPRESSION gzip)`);
  const bytes = readFileSync(file);
  writeFileSync(file, bytes.fill(0xff, bytes.length >> 1, bytes.length - 10_000));
  await expect(
    withTable(file, (table) => table.read({ x: { as: 'number', column: 'x' } })),
  ).rejects.toMatchObject({ code: 'unreadable_file' });
});

test('JSON keeps keys that only later rows have, times as text, and whole numbers of any length', async () => {
  const content =
    '\ufeff{"id":12345678901234567890123,"t":"2026-01-01T00:00:00+02:00"}\n\n{}\n{"id":1,"late":true}';
  expect(await cellsOf('a.jsonl', content)).toEqual([
    ['id', 't', 'late'],
    ['12345678901234567890123', '2026-01-01T00:00:00+02:00', null],
    ['1', null, 'true'],
  ]);
  expect(await cellsOf('a.json', '[{"a":1},\n {"a":2}]')).toEqual([['a'], ['1'], ['2']]);
});

test.each([
  [
    "['b ', 'a long name, stored out of line', NULL, 'b', '']",
    ['b', 'a long name, stored out of line', null, 'b', null],
  ],
  ["[7.0, 7.5, 'NaN'::DOUBLE, NULL]", ['7', '7.5', null, null]],
  ['[7, 0.1]::FLOAT[]', ['7', '0.1']],
  ['[70.00, 7.50]::DECIMAL(5, 2)[]', ['70', '7.5']],
  ['[9007199254740993, -1, NULL]', ['9007199254740993', '-1', null]],
  ['[true, NULL, false]', ['true', null, 'false']],
])('Parquet %s as text is %j, and as ids is equal where the text is', async (list, expected) => {
  const file = scratch()('a.parquet');
  await sql(`COPY (SELECT unnest(${list}) AS x, 1 AS y) TO '${file}'`);
  const { text, id } = await withTable(file, (table) =>
    table.read({ text: { as: 'text', column: 'x' }, id: { as: 'id', column: 'x' } }),
  );
  expect(expected.map((_, row) => textAt(text, row))).toEqual(expected);
  expect(Array.from(id, (code) => id.indexOf(code))).toEqual(expected.map((cell) => expected.indexOf(cell)));
});

test('a Parquet row with nothing in it is not a data row either', async () => {
  const file = scratch()('a.parquet');
  await sql(`COPY (FROM (VALUES ('x', 1), (' ', NULL), (NULL, 2)) t(a, b)) TO '${file}'`);
  expect(await readCells(file)).toEqual([
    ['a', 'b'],
    ['x', '1'],
    [null, '2'],
  ]);
});

describe('several files', () => {
  const files = {
    'in/b.csv': 'y,x\n2,b\n',
    'in/B.csv': 'x;y\nB;1\n',
    'in/sub/a.csv': 'x,z\na,3\n',
    'in/_tmp/c.csv': 'x,y\nno,0\n',
  };

  test('a folder is read in code point order, with columns matched by name', async () => {
    expect(await readCells(scratch(files)('in'))).toEqual([
      ['x', 'y', 'z'],
      ['B', '1', null],
      ['b', '2', null],
      ['a', null, '3'],
    ]);
  });

  test('paths and globs are read in the order given, and no file twice', async () => {
    const path = scratch(files);
    expect((await readCells([path('in/sub/a.csv'), path('in/*.csv')])).map(([x]) => x)).toEqual([
      'x',
      'a',
      'B',
      'b',
    ]);
    await expect(readCells([path('in'), path('in/b.csv')])).rejects.toMatchObject({ code: 'repeated_input' });
    await expect(readCells(path('in/*.tsv'))).rejects.toMatchObject({ code: 'file_not_found' });
  });

  test('whole numbers join floats unless that rounds them, and never join text', async () => {
    const path = scratch();
    const values = { whole: '7', float: '0.5::DOUBLE', long: '9007199254740993', text: "'007'" };
    for (const [name, value] of Object.entries(values))
      await sql(`COPY (SELECT ${value} AS x) TO '${path(`${name}.parquet`)}'`);
    const join = (...names) => readCells(names.map((name) => path(`${name}.parquet`)));
    expect(await join('whole', 'float')).toEqual([['x'], ['7'], ['0.5']]);
    await expect(join('long', 'float')).rejects.toMatchObject({ code: 'conflicting_types' });
    await expect(join('whole', 'text')).rejects.toMatchObject({ code: 'conflicting_types' });
  });
});
