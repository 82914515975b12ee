/** Where in the input a problem is. */
export interface Place {
  file?: string;
  /** A physical line of a text file, from 1. */
  line?: number;
  /** The position among the data rows of `file`, from 1. */
  row?: number;
  /** The position among all data rows, from 0. */
  rowId?: number;
  column?: string;
  value?: string | null;
}

/** Something the user should know that does not stop the run. */
export interface Warning {
  code: string;
  message: string;
  details?: Record<string, unknown>;
}

/** Bad input or usage: what is wrong, where, and what to do about it. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(
    readonly code: string,
    readonly problem: string,
    readonly fix: string,
    readonly place: Place = {},
  ) {
    const where = describePlace(place);
    super(`${where && `${where}: `}${problem} ${fix}`);
  }

  /** The same error with more of its place known. */
  at(place: Place): InputError {
    return new InputError(this.code, this.problem, this.fix, { ...this.place, ...place });
  }
}

export function describePlace({ file, line, row, rowId, column, value }: Place): string {
  const parts: string[] = [];
  if (file !== undefined) parts.push(file);
  if (line !== undefined && row === undefined) parts.push(`line ${line}`);
  if (row !== undefined) parts.push(`data row ${row}`);
  else if (rowId !== undefined) parts.push(`row_id ${rowId}`);
  if (column !== undefined) parts.push(`column ${quote(column)}`);
  if (value !== undefined) parts.push(value === null ? 'empty cell' : `value ${quote(value)}`);
  return parts.join(', ') + (line !== undefined && row !== undefined ? ` (line ${line})` : '');
}

const MAX_QUOTE_LENGTH = 120;

/** Users' text for a message: cut short, with control characters escaped. */
export function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH)}…` : text);
}

export function quoteList(texts: readonly string[], most = 5): string {
  const shown = texts.slice(0, most).map(quote).join(', ');
  return texts.length > most ? `${shown} and ${formatCount(texts.length - most)} more` : shown;
}

/** Groups digits without Intl, whose start-up is slower than a small split. */
export function formatCount(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

export function formatShare(share: number): string {
  return share > 0 && share < 0.0005 ? '<0.1%' : `${(100 * share).toFixed(1)}%`;
}
