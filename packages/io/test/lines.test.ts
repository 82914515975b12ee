import { readFileSync, writeFileSync } from 'node:fs';
import { writePartitions } from '@chronosplit/io/internal';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../test/support/files';
import { withTable } from '../../../test/support/tables';

/** Opens the texts by the key column `a`, and copies even rows to one file, odd rows to a second and none to a third. */
async function copy(texts, { options = {}, added } = {}) {
  const path = scratch();
  const files = [texts].flat().map((text, index) => {
    writeFileSync(path(`in${index}.csv`), text);
    return path(`in${index}.csv`);
  });
  const paths = [0, 1, 2].map((part) => path(`${part}.csv`));
  const work = async (table) => {
    const { columnNames: columns, rowCount, relation, warnings } = table;
    const rows = [...Array(rowCount).keys()];
    const plan = { format: 'csv', columns, textColumns: [], rowIdColumn: 'n', addedColumn: added && 'label' };
    await writePartitions(table, plan, { partOf: Uint8Array.from(rows, (row) => row % 2), paths, added });
    return {
      isByLines: relation.lines !== undefined,
      last: (await table.readRows([columns.at(-1)], rows))[0],
      warnings: warnings.map(({ code }) => code),
      parts: paths.map((part) => readFileSync(part, 'utf8')),
    };
  };
  return withTable(files, work, { ...options, keyColumns: () => ['a'] });
}

const PLAIN = ['a,b,c,d,n\n1,2,3,x,0\n7,8,9,z,2\n', 'a,b,c,d,n\n4,5,6,,1\n', 'a,b,c,d,n\n'];

describe('CSV that is opened by its key columns', () => {
  test.each([
    ['plain', true, 'a,b,c,d\n1,2,3,x\n4,5,6,\n7,8,9,z\n'],
    ['no last line break', true, 'a,b,c,d\n1,2,3,x\n4,5,6,\n7,8,9,z'],
    ['CRLF and a byte order mark', true, '\ufeffa,b,c,d\r\n1,2,3,x\r\n4,5,6,\r\n7,8,9,z\r\n'],
    ['CR', true, 'a,b,c,d\r1,2,3,x\r4,5,6,\r7,8,9,z\r'],
    ['empty lines', true, '\n\na,b,c,d\n\n1,2,3,x\n\n4,5,6,\n7,8,9,z\n\n'],
    ['a title', true, 'Export\n\na,b,c,d\n1,2,3,x\n4,5,6,\n7,8,9,z\n'],
    ['two files', true, ['a,b,c,d\n1,2,3,x', 'a,b,c,d\n4,5,6,\n7,8,9,z\n']],
    ['files whose columns differ in order', false, ['a,b,c,d\n1,2,3,x\n', 'd,a,b,c\n,4,5,6\nz,7,8,9\n']],
    ['mixed line endings', false, 'a,b,c,d\n1,2,3,x\r\n4,5,6,\n7,8,9,z\r\n'],
    ['a row of separators', false, 'a,b,c,d\n1,2,3,x\n,,,\n4,5,6,\n7,8,9,z\n'],
    ['a line of spaces', false, 'a,b,c,d\n1,2,3,x\n  \n4,5,6,\n7,8,9,z\n'],
    ['an empty cell beyond the last', false, 'a,b,c,d\n1,2,3,x,\n4,5,6,\n7,8,9,z\n'],
    ['a quoted empty cell beyond the last', false, 'a,b,c,d\n1,2,3,x\n4,5,6,,""\n7,8,9,z\n'],
  ])('%s: gives the rows of a clean file', async (_, isByLines, text) => {
    expect(await copy(text)).toMatchObject({ isByLines, last: ['x', null, 'z'], parts: PLAIN });
  });

  test('keeps quotes as they were, and quotes what it adds', async () => {
    const added = { values: ['p,q', 'say "r"'], codes: Int32Array.of(0, -1, 1) };
    const found = await copy('a,"b,1",c,d\n"1",2,3,"x,""y"""\n4,5,6,""\n7,8,9,5"\n', { added });
    expect(found).toMatchObject({ isByLines: true, last: ['x,"y"', null, '5"'] });
    expect(found.parts.slice(0, 2)).toEqual([
      'a,"b,1",c,d,label,n\n"1",2,3,"x,""y""","p,q",0\n7,8,9,5","say ""r""",2\n',
      'a,"b,1",c,d,label,n\n4,5,6,"",,1\n',
    ]);
  });

  test('does not take the lines of one cell for rows', async () => {
    const found = await copy('a,b,c,d\n1,2,3,"x\n4,5,6,y"\n7,8,9,z\n');
    expect(found.last).toEqual(['x\n4,5,6,y', 'z']);
    expect(found.parts[1]).toBe('a,b,c,d,n\n7,8,9,z,1\n');
  });

  test('keeps a row that has only cells outside the keys', async () => {
    expect((await copy('a,b,c,d\n1,2,3,x\n,,,y\n7,8,9,z\n')).last).toEqual(['x', 'y', 'z']);
  });

  test('has no byte order mark in the first row of a file without a header', async () => {
    const found = await copy('\ufeff1,2,3,x\n4,5,6,y\n', { options: { header: false } });
    expect(found).toMatchObject({ isByLines: true, last: ['x', 'y'] });
    expect(found.parts[0]).toBe('column1,column2,column3,column4,n\n1,2,3,x,0\n');
  });

  test('doubles quotes that a backslash escaped', async () => {
    const found = await copy('a,b,c,d\n1,2,3,"x\\"y"\n', { options: { escape: '\\' } });
    expect(found.parts[0]).toBe('a,b,c,d,n\n1,2,3,"x""y",0\n');
  });

  test('reads decimal commas, and warns of unclear ones, outside the keys', async () => {
    const semicolons = await copy('a;b;c;d\n1;2;3;1,5\n4;5;6;2,25\n');
    expect(semicolons).toMatchObject({ isByLines: true, last: ['1.5', '2.25'] });
    expect(semicolons.parts[0]).toBe('a;b;c;d;n\n1;2;3;1,5;0\n');
    expect((await copy('a,b,c,d\n1,2,3,"1,500"\n4,5,6,"2,250"\n')).warnings).toEqual(['ambiguous_number']);
  });

  const manyRows = `a,b,c,d\n${'1,2,3,x\n'.repeat(200_000)}`;
  test.each([
    ['wrong_encoding', 200_002, Buffer.from(`${manyRows}1,2,3,caf\xe9\n`, 'latin1')],
    ['ragged_row', 200_002, `${manyRows}1,2,3\n`],
    ['ragged_row', 200_002, `${manyRows}1,2,3,x,y\n`],
    ['malformed_csv', 200_002, `${manyRows}1,2,3,"x"y\n`],
    ['total_row', 4, 'a,b,c,d\nx,y,z,1\nx,y,z,2\nTotal,,,3\n'],
  ])('still refuses %s outside the keys', async (code, line, text) => {
    await expect(copy(text)).rejects.toMatchObject({ code, place: { line } });
  });
});
