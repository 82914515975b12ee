import { parseFlag } from './text';
import { MISSING, type TextColumn } from './text-column';
import type { TimeColumn, TimeOptions } from './time/time-reader';

/** Text that should be classes, so that a file's column of ids is refused before it fills the memory. */
export interface LabelRequest {
  as: 'text';
  column: string;
  /** The flag that names the column. */
  labelFlag: string;
}

export const labelColumn = (column: string, labelFlag = '--label'): LabelRequest => ({
  as: 'text',
  column,
  labelFlag,
});

interface Among {
  /** For a file of our own, all that the column can hold, which saves a scan to list it. */
  among?: readonly (string | null)[];
}

/** How to read a column. Tables in memory and files answer the same requests with the same arrays. */
export type ColumnRequest =
  | { as: 'text' | 'id' | 'flag' | 'number'; column: string }
  | LabelRequest
  | ({ as: 'text'; column: string } & Among)
  | ({ as: 'choice'; column: string; choose(text: string | null): number } & Among)
  | ({ as: 'time'; column: string } & TimeOptions)
  | { as: 'missing'; columns: readonly string[] };

export interface Readings {
  /** Normalised text; the values are in code point order. */
  text: TextColumn;
  /** Like `text`, for when only equality matters: any codes from 0 up, or `MISSING`. */
  id: Int32Array;
  /** See `parseFlag`. */
  flag: Uint8Array;
  /** The byte that `choose` gives for each cell's normalised text. */
  choice: Uint8Array;
  /** NaN where the cell is missing or not a number. */
  number: Float64Array;
  time: TimeColumn;
  /** 1 where any of the columns holds no measurement; see `isMissingValue`. */
  missing: Uint8Array;
}

export type ColumnRequests = Record<string, ColumnRequest | undefined>;

type Reading<Request> = Request extends ColumnRequest ? Readings[Request['as']] : undefined;
export type Columns<Requests extends ColumnRequests> = { [Key in keyof Requests]: Reading<Requests[Key]> };

/** A request for a column that may not be there. */
export function optionalColumn<As extends 'text' | 'id' | 'flag' | 'number'>(
  as: As,
  column: string | null | undefined,
): { as: As; column: string } | undefined {
  return column === null || column === undefined ? undefined : { as, column };
}

export function choicesFromText(
  { codes, values }: { codes: Int32Array | Uint8Array; values: readonly (string | null)[] },
  choose: (text: string | null) => number,
): Uint8Array {
  const choiceOf = Uint8Array.from([null, ...values], choose);
  const choices = new Uint8Array(codes.length);
  for (let row = 0; row < codes.length; row++) choices[row] = choiceOf[codes[row] - MISSING];
  return choices;
}

export const flagsFromText = (column: TextColumn) => choicesFromText(column, parseFlag);
