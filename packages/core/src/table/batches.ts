// Every table is read in batches. A plan settles what holds for a whole column, such as its distinct values or
// the order of its dates, so that a batch means the same whichever rows it has and whenever it comes.
import type { CodedRequest, ColumnRequest, ColumnRequests, Columns } from '../columns';
import type { Warning } from '../errors';
import { shareable } from '../shareable';
import { parseFlag } from '../text';
import { buildDictionary, type Dictionary } from '../text-column';
import type { TimeConventions } from '../time/time-reader';

/** What each kind of request gives in a batch. Numbers keep the width that they are stored with. */
export interface Views {
  text: Int32Array;
  id: Int32Array;
  flag: Uint8Array;
  choice: Uint8Array;
  number: Float32Array | Float64Array;
  numbers: Views['number'][];
  time: Float64Array;
  missing: Uint8Array;
}
export type View = Views[keyof Views];

type ViewOf<Request> = Request extends ColumnRequest ? Views[Request['as']] : undefined;

/** Some consecutive rows of each column. The arrays are valid only while the batch is being visited. */
export type Batch<Requests extends ColumnRequests> = { [Key in keyof Requests]: ViewOf<Requests[Key]> };

/** What is known about a requested column before its rows are read. */
export interface ColumnPlan {
  key: string;
  as: ColumnRequest['as'];
  /** For text, what its codes stand for. */
  values?: string[];
  /** For times. */
  conventions?: TimeConventions;
  /** For `numbers`, how many columns there are. */
  width?: number;
}

/** The requests that were made, each with its key. */
export function listRequests(requests: ColumnRequests): { key: string; request: ColumnRequest }[] {
  return Object.entries(requests).flatMap(([key, request]) => (request ? { key, request } : []));
}

/** For each of a column's distinct cells, what a batch holds for it: a code into `values`, a flag or a choice. */
export function encodeCells(request: CodedRequest, cells: readonly unknown[]): Dictionary {
  const { values, codeOf } = buildDictionary(cells);
  if (request.as !== 'flag' && request.as !== 'choice') return { values, codeOf };
  const choose = request.as === 'choice' ? request.choose : parseFlag;
  return { values, codeOf: codeOf.map((code) => choose(values[code] ?? null)) };
}

export const holdsBytes = (as: ColumnRequest['as']) => as === 'flag' || as === 'choice' || as === 'missing';

type Whole = Int32Array | Uint8Array | Float64Array;

/** Gathers batches, which may come in any order, into whole columns. */
export class ColumnCollector<Requests extends ColumnRequests> {
  private readonly arrays: Whole[][];

  /** Columns of numbers go into the `spare` arrays, while they last. */
  constructor(
    private readonly plans: readonly ColumnPlan[],
    rowCount: number,
    spare: readonly Float64Array[] = [],
  ) {
    const unused = [...spare];
    this.arrays = plans.map(({ as, width = 1 }) =>
      Array.from({ length: width }, () => (as === 'number' && unused.pop()) || allocate(as, rowCount)),
    );
  }

  add(batch: Batch<Requests>, firstRow: number): void {
    this.plans.forEach(({ key }, index) => {
      const view = batch[key] as View;
      const arrays = this.arrays[index];
      if (!Array.isArray(view)) arrays[0].set(view, firstRow);
      else for (let column = 0; column < view.length; column++) arrays[column].set(view[column], firstRow);
    });
  }

  /** `warnings` are those of the scan, by key. */
  finish(warnings: Record<string, Warning[]>): Columns<Requests> {
    const entries = this.plans.map(({ key, as, values, conventions }, index) => {
      const [array] = this.arrays[index];
      if (as === 'text') return [key, { values, codes: array }];
      if (as === 'time') return [key, { micros: array, ...conventions, warnings: warnings[key] ?? [] }];
      return [key, as === 'numbers' ? this.arrays[index] : array];
    });
    return Object.fromEntries(entries);
  }
}

/** Text, times and numbers are handed to other threads, to be written or measured. */
function allocate(as: ColumnRequest['as'], rowCount: number): Whole {
  if (holdsBytes(as)) return new Uint8Array(rowCount);
  if (as === 'id') return new Int32Array(rowCount);
  return as === 'text' ? shareable(Int32Array, rowCount) : shareable(Float64Array, rowCount);
}
