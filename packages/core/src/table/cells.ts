import { InputError } from '../errors';
import { type DistinctCells, distinctCells } from '../text-column';
import type { TimeReader } from '../time/time-reader';

/** What `MemoryTable` needs from one kind of table. */
export interface Cells {
  names: string[];
  rowCount: number;
  all(column: string): ArrayLike<unknown>;
  some(column: string, rows: readonly number[]): unknown[];
  distinct(column: string): DistinctCells;
  times(column: string, reader: TimeReader): void;
  isNested(column: string): boolean;
}

/** Objects such as a Date or a decimal have a text of their own, and count as one value. */
const isNestedCell = (cell: unknown) =>
  typeof cell === 'object' &&
  cell !== null &&
  (Symbol.iterator in cell || !cell.toString || cell.toString === Object.prototype.toString);

export function rowCells(rows: readonly Record<string, unknown>[]): Cells {
  const names = new Set<string>();
  for (let rowId = 0; rowId < rows.length; rowId++) {
    const row = rows[rowId];
    if (typeof row !== 'object' || row === null || Array.isArray(row)) {
      throw new InputError('invalid_table', 'This row is not an object.', 'Pass one plain object per row.', {
        rowId,
      });
    }
    for (const name in row) names.add(name);
  }
  const all = (column: string) => rows.map((row) => row[column]);
  return {
    names: [...names],
    rowCount: rows.length,
    all,
    some: (column, wanted) => wanted.map((row) => rows[row][column]),
    distinct: (column) => distinctCells(all(column)),
    isNested: (column) => rows.some((row) => isNestedCell(row[column])),
    times(column, reader) {
      for (let row = 0; row < rows.length; row++) reader.setCell(row, rows[row][column]);
    },
  };
}
