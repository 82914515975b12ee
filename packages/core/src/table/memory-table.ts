import type { Table } from 'apache-arrow';
import { columnParts, joinCells } from '../column-parts';
import type { CodedRequest, ColumnRequest, ColumnRequests, Columns, TimeRequest } from '../columns';
import { InputError, type Warning } from '../errors';
import { Int64Interner } from '../int64-interner';
import { cellText, isMissingValue, parseNumber } from '../text';
import { type DistinctCells, recode } from '../text-column';
import { JoinedTimes } from '../time/joined-times';
import { TimeReader } from '../time/time-reader';
import { withValue } from '../time/unreadable';
import { arrowCells } from './arrow-cells';
import {
  type Batch,
  ColumnCollector,
  type ColumnPlan,
  encodeCells,
  holdsBytes,
  listRequests,
  type View,
} from './batches';
import { type Cells, rowCells } from './cells';

/** An Apache Arrow table, or an array of plain objects. */
export type TableInput = Table | readonly object[];

/** One request's part of the table's only batch. */
type Answer = Omit<ColumnPlan, 'key' | 'as'> & { view: View; warnings?: Warning[] };

/** Typed-array columns from data in memory. The whole table is one batch. */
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
    const answers = listRequests(requests).map(({ key, request }) => ({
      key,
      as: request.as,
      ...this.answer(request),
    }));
    const collector = new ColumnCollector<Requests>(answers, this.rowCount);
    collector.add(Object.fromEntries(answers.map(({ key, view }) => [key, view])) as Batch<Requests>, 0);
    return collector.finish(Object.fromEntries(answers.map(({ key, warnings = [] }) => [key, warnings])));
  }

  /** The cells of some rows as text, one array per column. */
  readRows(columns: readonly string[], rows: readonly number[]): (string | null)[][] {
    return columns.map((column) => this.cells.some(column, rows).map(cellText));
  }

  /** Whether a column holds lists, structs or maps. */
  isNested(column: string): boolean {
    return this.cells.isNested(column);
  }

  /** Runs `work`, adding the cell's value to any error that names a row and a column of this table. */
  withErrorLocation<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      const { rowId, column } = error.place;
      if (rowId === undefined || column === undefined) throw error;
      throw withValue(error, this.readRows(columnParts(this.columnNames, column), [rowId]).flat());
    }
  }

  private answer(request: ColumnRequest): Answer {
    switch (request.as) {
      case 'number':
        return { view: toNumbers(this.cells.all(request.column)) };
      case 'numbers': {
        const view = request.columns.map((column) => toNumbers(this.cells.all(column)));
        return { view, width: view.length };
      }
      case 'missing':
        return { view: this.findMissing(request.columns) };
      case 'time':
        return this.readTimes(request);
      default: {
        const { codes, values } = this.readCodes(request);
        return { view: holdsBytes(request.as) ? new Uint8Array(codes) : codes, values };
      }
    }
  }

  private readCodes(request: CodedRequest) {
    const parts = columnParts(this.columnNames, request.column).map((name) => this.cells.distinct(name));
    const { cells, indexes } = parts.length === 1 ? parts[0] : combine(parts);
    const { values, codeOf } = encodeCells(request, cells);
    return { values, codes: recode(indexes, codeOf) };
  }

  private readTimes(request: TimeRequest): Answer {
    const names = columnParts(this.columnNames, request.column);
    const parts =
      names.length > 1 ? names.map((column) => this.readCodes({ as: 'text', column })) : undefined;
    const joined = parts && new JoinedTimes(names, parts, request.timeFormat);
    const readAs = (timeFormat: string | undefined) => {
      const reader = new TimeReader(request.column, { ...request, timeFormat });
      const view = reader.beginBatch(0, this.rowCount);
      if (!joined) this.cells.times(request.column, reader);
      else
        joined.read(
          parts.map(({ codes }) => codes),
          reader,
        );
      return { view, conventions: reader.settle(), warnings: reader.warnings() };
    };
    const first = readAs(request.timeFormat);
    const { conventions } = first;
    // Until the column had settled it, a date that fits both orders was read month first.
    return conventions.order === 'day-first' ? { ...readAs(conventions.order), conventions } : first;
  }

  private findMissing(columns: readonly string[]): Uint8Array {
    const missing = new Uint8Array(this.rowCount);
    for (const column of columns) {
      const cells = this.cells.all(column);
      for (let row = 0; row < missing.length; row++) if (isMissingValue(cells[row])) missing[row] = 1;
    }
    return missing;
  }
}

/** By shape and not by class, so that a table from another copy of apache-arrow works too. */
export function isArrowTable(input: unknown): input is Table {
  return typeof input === 'object' && input !== null && 'schema' in input && 'batches' in input;
}

function toNumbers(cells: ArrayLike<unknown>): Float32Array | Float64Array {
  if (cells instanceof Float64Array || cells instanceof Float32Array) return cells;
  const numbers = new Float64Array(cells.length);
  for (let row = 0; row < numbers.length; row++) {
    const cell = cells[row];
    numbers[row] =
      typeof cell === 'number' || typeof cell === 'boolean' ? +cell : parseNumber(cellText(cell) ?? '');
  }
  return numbers;
}

/** The distinct combinations of several columns' cells, each joined into one name. */
function combine(parts: readonly DistinctCells[]): DistinctCells {
  const indexes = new Int32Array(parts[0].indexes.length);
  for (const part of parts) {
    const pairs = new Int64Interner();
    for (let row = 0; row < indexes.length; row++)
      indexes[row] = pairs.numberOf(indexes[row], part.indexes[row]);
  }
  const cells: (string | null)[] = [];
  // Combinations are numbered as they are first met.
  indexes.forEach((index, row) => {
    if (index === cells.length)
      cells.push(joinCells(parts.map((part) => cellText(part.cells[part.indexes[row]]))));
  });
  return { cells, indexes };
}
