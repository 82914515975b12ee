import { MISSING, type TextColumn } from './text-column';
import type { TimeColumn, TimeOptions } from './time/time-reader';

/** `column` may be several names joined by commas, such as `store,item`; see `columnParts`. */
export interface TextRequest {
  as: 'text';
  column: string;
  /**
   * Decides whether a text file's missing-value markers, such as `NA`, count as missing here. Without it, `NA` is
   * text.
   */
  role?: 'feature' | 'label' | 'target';
  /** For labels, the option that names the column. A column of ids is then refused before it fills the memory. */
  labelOption?: string;
  /** For labels, the classes that are known already. A class that is spelt like a missing-value marker stays a class. */
  classes?: readonly string[];
  /** For a file that we wrote, every value that the column can hold. It saves the scan that lists them. */
  among?: readonly (string | null)[];
}

export interface ChoiceRequest extends Pick<TextRequest, 'column' | 'among'> {
  as: 'choice';
  choose(text: string | null): number;
}

export interface TimeRequest extends TimeOptions {
  as: 'time';
  /** May be several names joined by commas, such as `Date,Time`. */
  column: string;
}

/** The requests that are answered from a column's distinct cells. */
export type CodedRequest = TextRequest | ChoiceRequest | { as: 'id' | 'flag'; column: string };

/** How to read a column. Tables in memory and files answer the same requests with the same arrays. */
export type ColumnRequest =
  | CodedRequest
  | TimeRequest
  | { as: 'number'; column: string }
  | { as: 'numbers'; columns: readonly string[] }
  | { as: 'missing'; columns: readonly string[] };

/** What each kind of request gives for a whole column. */
export interface ColumnValues {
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
  numbers: Float64Array[];
  time: TimeColumn;
  /** 1 where any of the columns holds no measurement; see `isMissingValue`. */
  missing: Uint8Array;
}

export type ColumnRequests = Record<string, ColumnRequest | undefined>;

type ValuesFor<Request> = Request extends ColumnRequest ? ColumnValues[Request['as']] : undefined;
export type Columns<Requests extends ColumnRequests> = { [Key in keyof Requests]: ValuesFor<Requests[Key]> };

export const labelColumn = (column: string, labelOption = 'label'): TextRequest => ({
  as: 'text',
  column,
  role: 'label',
  labelOption,
});

export function featureColumn(column: string, isNumeric: boolean) {
  return isNumeric ? ({ as: 'number', column } as const) : ({ as: 'text', column, role: 'feature' } as const);
}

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
