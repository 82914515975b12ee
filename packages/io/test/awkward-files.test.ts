import { labelColumn, mapColumns, toWindows, windowRequests } from '@chronosplit/core/internal';
import { comparableCells, hashRows, holdsNumbers } from '@chronosplit/io/internal';
import { describe, expect, test } from 'vitest';
import { scratch, sql } from '../../../test/support/files';
import { readCells, withTable } from '../../../test/support/tables';
import { checkColumnCount } from '../src/read/limits';

const file = (content) => scratch({ 'a.csv': content })('a.csv');
const numbers = (content) =>
  withTable(file(content), async (table) => [...(await table.read({ x: { as: 'number', column: 'x' } })).x]);

describe('decimal commas', () => {
  test.each([
    ['k;x\na;0,5\nb;-2\nc;1,250\nd;NA\n', [0.5, -2, 1.25, Number.NaN]],
    ['y\tx\n0,5\t1,250\n', [1.25]],
    ['Export, week 3, final\ny;z;x\n1,5;2,5;3,5\n4,5;5,5;6,5e-1\n', [3.5, 0.65]],
    ['y;x\n1,5;2,5\n3,5;4,5\n', [2.5, 4.5]],
  ])('are read in %j', async (content, expected) => {
    expect(await numbers(content)).toEqual(expected);
  });

  test.each(['k;x\na;1,250\n', 'k;x\na;1.250,5\n', 'y;x\n0,5;1.250\n', 'k,x\na,"0,5"\n'])(
    'are not guessed in %j',
    (content) =>
      expect(numbers(content)).rejects.toMatchObject({ code: 'ambiguous_number', place: { column: 'x' } }),
  );

  test('make a feature numeric and equal to its clean twin, but leave a label as written', () =>
    withTable(file('k;x\na;0,5\nb;2\n'), async (table) => {
      expect(await holdsNumbers(table, 'x')).toBe(true);
      expect((await table.read({ x: labelColumn('x') })).x.values).toEqual(['0,5', '2']);
      const [own, clean] = await withTable(file('k,x\na,0.5\nb,2\n'), async (other) =>
        Promise.all(
          (await comparableCells([table, other].map((each) => ({ table: each, columns: ['k', 'x'] })))).map(
            (rows) => hashRows(rows),
          ),
        ),
      );
      expect(own).toEqual(clean);
    }));
});

describe('headers', () => {
  test("pandas' index beside one column is not a title", async () => {
    expect(await readCells(file(',x\n0,a\n1,b\n'))).toEqual([
      ['Unnamed: 0', 'x'],
      ['0', 'a'],
      ['1', 'b'],
    ]);
  });

  test.each(['id,,,\na,1,2,3\nb,4,5,6\n', 'x,\na,b\nc,b\n'])('%j does not lose its first row', (content) =>
    expect(readCells(file(content))).rejects.toMatchObject({ code: 'ambiguous_header' }),
  );

  test('lose their spaces, and match across files in another case', async () => {
    const path = scratch({ '1.csv': 'user_id, x\na, 1\n', '2.csv': 'X,User ID\n2,b\n' });
    expect(await readCells(path())).toEqual([
      ['user_id', 'x'],
      ['a', '1'],
      ['b', '2'],
    ]);
  });
});

test.each([
  ['b,,x', /empty cell \(line 7\): This row has no time/],
  ['b,46032.375,x', /data row 2.*\(line 7\): This looks like a spreadsheet's serial date/],
  ['Total,,3', /row of totals/],
])('the row %s is refused with its line and cause', (row, message) =>
  withTable(
    file(`Title\nuser_id,timestamp,label\na,2026-01-01,"two\nlines"\n,,\n\n${row}\n`),
    async (table) => {
      const mapping = mapColumns(table.columnNames, {});
      const windows = table.withErrorLocation(async () =>
        toWindows(await table.read(windowRequests(mapping)), mapping),
      );
      await expect(windows).rejects.toThrow(message);
    },
  ),
);

describe('files that share a scan', () => {
  const files = { 'k=1/a.csv': 'x,y\n1,a\n2,b\n', 'k=2/a.csv': 'x,y\n', 'k=3/a.csv': 'x,y\n3,c\n' };

  test('keep their order, counts and folder columns', () =>
    withTable(scratch(files)(), async (table) => {
      expect(table.relation.rowsPerFile).toEqual([2, 0, 1]);
      expect(await table.readRows(['x', 'k'], [0, 1, 2])).toEqual([
        ['1', '2', '3'],
        ['1', '1', '3'],
      ]);
    }));

  test('are blamed one by one', async () => {
    const path = scratch({ ...files, 'k=4/a.csv': 'x,y\n4,d\n5,e,f\n' });
    await expect(readCells(path())).rejects.toMatchObject({
      code: 'ragged_row',
      place: { file: path('k=4/a.csv'), line: 3 },
    });
  });
});

describe('limits', () => {
  test.each([
    ['range', 'too_many_classes'],
    ["'id' || range", 'too_many_classes'],
    ["if(range = 7, repeat('x', 5000), 'y')", 'cell_too_long'],
  ])('labels such as %s are refused as they are read', async (cell, code) => {
    const path = scratch()('a.parquet');
    await sql(`COPY (SELECT ${cell} AS x FROM range(100001)) TO '${path}'`);
    await expect(withTable(path, (table) => table.read({ x: labelColumn('x') }))).rejects.toMatchObject({
      code,
      place: { file: path, column: 'x' },
    });
  });

  test('over 10,000 columns are refused', () =>
    expect(readCells(file(`${'a,'.repeat(16_500)}a\n`))).rejects.toMatchObject({ code: 'too_many_columns' }));

  test('10,000 columns can be copied, and read again with their row numbers and labels', () => {
    expect(() => checkColumnCount(10_000, 'a.csv', 'copy')).not.toThrow();
    expect(() => checkColumnCount(10_001, 'a.csv', 'copy')).toThrow(/limit is 10,000/);
    expect(() => checkColumnCount(10_002, 'train.csv')).not.toThrow();
  });
});

test('INT96 times beyond the range of nanoseconds can be copied, and real nanoseconds cannot', () =>
  withTable(`${import.meta.dirname}/fixtures/int96.parquet`, async ({ columns: [far, fine] }) => {
    expect(await far.findLoss()).toBeUndefined();
    expect(await fine.findLoss()).toMatch(/nanoseconds/);
  }));
