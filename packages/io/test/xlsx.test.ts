import { join } from 'node:path';
import { requireColumn } from '@chronosplit/core/internal';
import { Engine, FileTable, findInputFiles } from '@chronosplit/io/internal';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/files';

const WORKBOOK = join(import.meta.dirname, 'fixtures/workbook.xlsx');

const withTable = (options, work, path = WORKBOOK) =>
  Engine.use(async (engine) => work(await FileTable.open(engine, await findInputFiles([path]), options)));

test('the first sheet is read without its title and blank rows, and its cells keep their types', () =>
  withTable({}, async (table) => {
    expect(table.columns.map(({ name, type }) => `${name} ${type}`).slice(0, 6)).toEqual([
      'code VARCHAR',
      'legs BIGINT',
      'weight DOUBLE',
      'tame BOOLEAN',
      'mixed VARCHAR',
      'seen TIMESTAMP',
    ]);
    const rows = await table.engine.rows(`FROM ${table.relation.sql}`);
    expect(rows.map(Object.values)).toEqual([
      ['007', 4, 3, true, '1', '2026-03-29 02:30:00', null, 0],
      [' 7 ', null, 0.1, false, 'n/a', '2026-03-29 23:59:59.999', null, 1],
      ['say "hi"', 2, 1e-7, null, '2.5', null, null, 2],
    ]);
    expect(table.warnings).toMatchObject([{ code: 'title_skipped' }]);
  }));

test('times are exact to the second, and are read in the zone that is given', () =>
  withTable({ sheet: 'seconds', header: false }, async (table) => {
    const { time } = await table.read({ time: { as: 'time', column: 'column1', timezone: 'Asia/Tokyo' } });
    const first = Date.parse('2025-12-31T15:00:00Z');
    expect([...time.micros]).toEqual(
      Array.from({ length: 300 }, (_, second) => 1000 * (first + 1000 * second)),
    );
  }));

test('an unknown sheet is refused with the names of those there are', () =>
  expect(withTable({ sheet: 'cats' }, () => {})).rejects.toMatchObject({
    code: 'missing_sheet',
    message: expect.stringContaining('"pets", "seconds"'),
  }));

test('a file that is no workbook is bad input', () =>
  expect(withTable({}, () => {}, scratch({ 'a.xlsx': 'a,b\n1,2\n' })('a.xlsx'))).rejects.toMatchObject({
    code: 'unreadable_file',
  }));

test('a missing column points to the other sheets', () =>
  withTable({}, (table) =>
    expect(table.withErrorLocation(() => requireColumn(table.columnNames, 'y', 'target'))).rejects.toThrow(
      /`sheet`/,
    ),
  ));
