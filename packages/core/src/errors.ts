import {
  type Message,
  type MessageFields,
  type MessagePart,
  msg,
  type OptionRef,
  option,
  optionsIn,
  spell,
} from './message';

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
export interface Warning extends MessageFields {
  code: string;
  details?: Record<string, unknown>;
}

/** All that an `InputError` is made of, as plain data. */
export interface InputErrorData {
  code: string;
  problem: Message;
  fix: Message;
  place: Place;
}

/** Bad input or usage: what is wrong, where, and what to do about it. Its texts spell options as the library does. */
export class InputError extends Error {
  override readonly name = 'InputError';
  readonly problem: string;
  readonly fix: string;
  /** The options that would fix it. */
  readonly options: OptionRef[];
  readonly #data: InputErrorData;
  readonly #message: Message;

  constructor(
    readonly code: string,
    problem: Message,
    fix: Message,
    readonly place: Place = {},
  ) {
    const where = describePlace(place);
    const message = msg`${where && `${where}: `}${problem} ${fix}`;
    super(spell(message));
    this.problem = spell(problem);
    this.fix = spell(fix);
    this.options = optionsIn(message);
    this.#data = { code, problem, fix, place };
    this.#message = message;
  }

  static from({ code, problem, fix, place }: InputErrorData): InputError {
    return new InputError(code, problem, fix, place);
  }

  /** For `InputError.from`: to cross to another thread or process, or to be reworded with its options intact. */
  get data(): InputErrorData {
    return this.#data;
  }

  /** The message in pieces, for `spell`. Absent if it names no option or command. */
  get parts(): readonly MessagePart[] | undefined {
    return typeof this.#message === 'string' ? undefined : this.#message;
  }

  /** The same error with more of its place known. */
  at(place: Place): InputError {
    return InputError.from({ ...this.#data, place: { ...this.place, ...place } });
  }
}

/** Ends the advice about a row that cannot be used. */
export const DROP_INVALID_FIX = msg`or give ${option('dropInvalid', true)} to leave such rows out and count them.`;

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
