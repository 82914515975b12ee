import type { Table } from 'apache-arrow';
import {
  type ColumnRequest,
  type ColumnRequests,
  type Columns,
  choicesFromText,
  flagsFromText,
} from '../columns';
import { InputError } from '../errors';
import { cellText, isMissingValue, parseDecimal } from '../text';
import { TimeReader } from '../time/time-reader';
import { withValue } from '../time/unreadable';
import { arrowCells } from './arrow-cells';
import { type Cells, rowCells } from './cells';

/** An Apache Arrow table, or an array of plain objects. */
export type TableInput = Table | readonly object[];

/** Typed-array columns from data in memory. */
export class MemoryTable {
  readonly columnNames: string[];
  readonly rowCount: number;
  private readonly cells: Cells;

  constructor(input: TableInput) {
    if (Array.isArray(input)) this.cells = rowCells(input);
    else if (isArrowTable(input)) this.cells = arrowCells(input);
    else {
      throw new InputError(
        'invalid_table',
        'The data is not a table.',
        'Pass an Apache Arrow Table or an array of plain objects.',
      );
    }
    this.columnNames = this.cells.names;
    this.rowCount = this.cells.rowCount;
  }

  read<const Requests extends ColumnRequests>(requests: Requests): Columns<Requests> {
    const entries = Object.entries(requests).map(([key, request]) => [key, request && this.readOne(request)]);
    return Object.fromEntries(entries);
  }

  /** The cells of some rows as text, one array per column. */
  readRows(columns: readonly string[], rows: readonly number[]): (string | null)[][] {
    return columns.map((column) => this.cells.some(column, rows).map(cellText));
  }

  /** Runs `work`, adding the cell's value to any error that names a row and a column of this table. */
  locating<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { rowId, column } = error.place;
      if (rowId === undefined || column === undefined) throw error;
      throw withValue(error, this.readRows([column], [rowId])[0][0]);
    }
  }

  private readOne(request: ColumnRequest) {
    switch (request.as) {
      case 'text':
        return this.cells.text(request.column);
      case 'id':
        return this.cells.text(request.column).codes;
      case 'flag':
        return flagsFromText(this.cells.text(request.column));
      case 'choice':
        return choicesFromText(this.cells.text(request.column), request.choose);
      case 'number':
        return toNumbers(this.cells.all(request.column));
      case 'time': {
        const reader = new TimeReader(request.column, this.rowCount, request);
        this.cells.times(request.column, reader);
        return reader.finish();
      }
      case 'missing': {
        const missing = new Uint8Array(this.rowCount);
        for (const column of request.columns) {
          const cells = this.cells.all(column);
          for (let row = 0; row < missing.length; row++) if (isMissingValue(cells[row])) missing[row] = 1;
        }
        return missing;
      }
    }
  }
}

/** By shape and not by class, so that a table from another copy of apache-arrow works too. */
export function isArrowTable(input: unknown): input is Table {
  return typeof input === 'object' && input !== null && 'schema' in input && 'batches' in input;
}

function toNumbers(cells: ArrayLike<unknown>): Float64Array {
  if (cells instanceof Float64Array || cells instanceof Float32Array) return new Float64Array(cells);
  const numbers = new Float64Array(cells.length);
  for (let row = 0; row < numbers.length; row++) {
    const cell = cells[row];
    numbers[row] = typeof cell === 'number' ? cell : parseDecimal(cellText(cell) ?? '');
  }
  return numbers;
}
