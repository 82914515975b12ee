import { InputError, plural, quote, type Warning } from '../errors';
import { msg, option } from '../message';
import { FIRST_READING_VERSION } from '../reading-version';
import { int64At } from '../table/int64';
import { type DateEvidence, type DateOrder, settleDateOrder } from './date-order';
import { MILLISECOND, MINUTE } from './duration';
import {
  decimalEpoch,
  EpochEvidence,
  type EpochUnit,
  isEpochUnit,
  LATEST_EPOCH,
  unitOfSize,
  wholeEpoch,
} from './epoch';
import { compilePattern } from './pattern';
import { TimeScanner } from './scanner';
import { Zone } from './zone';

export interface TimeOptions {
  /** The IANA zone of times that have none. Default UTC. */
  timezone?: string;
  /** `day-first`, `month-first`, `epoch-s|ms|us|ns` or a strptime pattern. */
  timeFormat?: string;
}

/** What a column's own cells showed of how they are written. */
export interface TimeConventions {
  order?: DateOrder;
  unit?: EpochUnit;
}

export interface TimeColumn extends TimeConventions {
  /** Microseconds since 1970 UTC; NaN where the cell is missing or unreadable. */
  micros: Float64Array;
  warnings: Warning[];
}

const EARLIEST = Date.UTC(1685, 0) * MILLISECOND;
const LATEST = Date.UTC(2255, 0) * MILLISECOND;
const inRange = (micros: number) => (micros >= EARLIEST && micros < LATEST ? micros : Number.NaN);

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Reads one column's times from cells of any kind, a batch at a time. A `row` counts from the batch's first. */
export class TimeReader {
  private micros = new Float64Array(0);
  private firstRow = 0;
  private readonly scanner: TimeScanner;
  private readonly scratch = new Uint8Array(128);
  private readonly zone?: Zone;
  private readonly unit?: EpochUnit;
  private readonly pattern?: ReturnType<typeof compilePattern>;
  private readonly order?: DateOrder;
  private readonly dateEvidence: DateEvidence = {};
  /** Absent under the first reading version, which took each number's unit from its size alone. */
  private readonly epochEvidence?: EpochEvidence;

  constructor(
    private readonly column: string,
    { timezone = 'UTC', timeFormat, readingVersion }: TimeOptions & { readingVersion?: number } = {},
  ) {
    const isFirstVersion = readingVersion === FIRST_READING_VERSION;
    this.scanner = new TimeScanner(isFirstVersion);
    if (!isFirstVersion) this.epochEvidence = new EpochEvidence();
    if (timezone !== 'UTC') this.zone = new Zone(timezone);
    if (isEpochUnit(timeFormat)) this.unit = timeFormat;
    else if (timeFormat === 'day-first' || timeFormat === 'month-first') this.order = timeFormat;
    else if (timeFormat !== undefined) this.pattern = compilePattern(timeFormat);
  }

  /** Gives the array that the batch's times go to. Every row must then be set. The next batch reuses it. */
  beginBatch(firstRow: number, length: number): Float64Array {
    if (this.micros.length !== length) this.micros = new Float64Array(length);
    this.firstRow = firstRow;
    return this.micros;
  }

  setMissing(row: number): void {
    this.micros[row] = Number.NaN;
  }

  setInstant(row: number, micros: number): void {
    this.micros[row] = inRange(micros);
  }

  /** A whole batch of typed times in microseconds, as the words of 64-bit integers. */
  setTimestamps(words: Int32Array, hasZone: boolean): void {
    const { micros } = this;
    for (let i = 0; i < micros.length; i++) micros[i] = inRange(int64At(words, i));
    if (!hasZone && this.zone) for (let i = 0; i < micros.length; i++) micros[i] = this.inZone(micros[i]);
  }

  /** A typed time with no zone. */
  setWallClock(row: number, micros: number): void {
    this.micros[row] = this.inZone(micros);
  }

  setNumber(row: number, value: number): void {
    const unit = this.unit ?? unitOfSize(value);
    if (this.pattern || !Number.isSafeInteger(value)) this.setText(row, String(value));
    else if (unit) this.setEpoch(row, wholeEpoch(value, unit), unit, value);
    else this.setMissing(row);
  }

  setCell(row: number, cell: unknown): void {
    if (typeof cell === 'number') this.setNumber(row, cell);
    else if (cell instanceof Date) this.setInstant(row, cell.getTime() * MILLISECOND);
    else if (typeof cell === 'string' || typeof cell === 'bigint') this.setText(row, String(cell));
    else this.setMissing(row);
  }

  setText(row: number, text: string): void {
    const { fields } = this.scanner;
    // Some locales put a no-break space before AM and PM.
    const trimmed = text.trim().replace(/[\u00a0\u202f]/g, ' ');
    const number = /^(-?)(\d+)(?:[.,](\d*))?$/.exec(trimmed);
    if (this.pattern) {
      this.micros[row] = this.pattern(trimmed, fields) ? this.instant(fields.month, fields.day) : Number.NaN;
    } else if (number) {
      const [, sign, whole, fraction = ''] = number;
      const unit = this.unit ?? unitOfSize(Number(sign + whole));
      if (unit) this.setEpoch(row, decimalEpoch(sign, whole, fraction, unit), unit, whole);
      else this.setMissing(row);
    } else {
      const { read, written } = encoder.encodeInto(trimmed, this.scratch);
      if (read === trimmed.length && this.scanner.scan(this.scratch, 0, written)) this.setScanned(row);
      else this.setMissing(row);
    }
  }

  /** UTF-8 text. Whole numbers and tidy dates are read without making a string. */
  setBytes(row: number, bytes: Uint8Array, from: number, to: number): void {
    let whole = 0;
    let at = from;
    for (; at < to && bytes[at] >= 48 && bytes[at] <= 57; at++) whole = whole * 10 + (bytes[at] - 48);
    const isNumber = at === to;
    if (!this.pattern && isNumber && to > from && Number.isSafeInteger(whole)) this.setNumber(row, whole);
    else if (!this.pattern && at - from <= 4 && this.scanner.scan(bytes, from, to)) this.setScanned(row);
    else this.setText(row, decoder.decode(bytes.subarray(from, to)));
  }

  /**
   * The conventions that the cells so far imply. Throws if they conflict or are ambiguous. If the order is day-first,
   * the cells must be read again with that format.
   */
  settle(): TimeConventions {
    const { column } = this;
    return { order: settleDateOrder(column, this.dateEvidence), unit: this.epochEvidence?.settle(column) };
  }

  warnings(): Warning[] {
    return this.zone?.unclearTimes ? [unclearTimes(this.column, this.zone.unclearTimes)] : [];
  }

  private setEpoch(row: number, micros: number, unit: EpochUnit, whole: number | string): void {
    if (this.unit || !this.epochEvidence) this.setInstant(row, micros);
    else if (micros >= LATEST_EPOCH) this.setMissing(row);
    else {
      this.micros[row] = micros;
      this.epochEvidence.note(this.firstRow + row, unit, whole);
    }
  }

  private setScanned(row: number): void {
    const { month, day, orderUnknown } = this.scanner.fields;
    if (!orderUnknown || this.order === 'month-first' || month === day) {
      this.micros[row] = this.instant(month, day);
    } else if (this.order === 'day-first') {
      this.micros[row] = this.instant(day, month);
    } else {
      const monthFirst = this.instant(month, day);
      const fitsMonthFirst = !Number.isNaN(monthFirst);
      const fitsDayFirst = !Number.isNaN(inRange(this.scanner.fields.wallClock(day, month)));
      this.micros[row] = monthFirst;
      if (fitsMonthFirst) this.noteDate(fitsDayFirst ? 'either' : 'month-first', this.firstRow + row);
      else if (fitsDayFirst) this.noteDate('day-first', this.firstRow + row);
    }
  }

  private noteDate(fit: keyof DateEvidence, row: number): void {
    this.dateEvidence[fit] = Math.min(this.dateEvidence[fit] ?? row, row);
  }

  private instant(month: number, day: number): number {
    const { fields } = this.scanner;
    const wallClock = fields.wallClock(month, day);
    return fields.hasOffset ? inRange(wallClock - fields.offsetMinutes * MINUTE) : this.inZone(wallClock);
  }

  private inZone(wallClock: number): number {
    const micros = inRange(wallClock);
    return this.zone && !Number.isNaN(micros) ? this.zone.toInstant(micros) : micros;
  }
}

function unclearTimes(column: string, count: number): Warning {
  const message = `A clock change skips or repeats ${plural(count, 'time')} in ${quote(column)}. Each takes the UTC offset from before the change; write times with their offset to be exact.`;
  return { code: 'ambiguous_local_time', message, details: { column, count } };
}

/** The warnings of time columns that were read in parts, as if each had been read whole. */
export function mergeTimeWarnings(warnings: readonly Warning[]): Warning[] {
  const counts = new Map<string, number>();
  for (const { details } of warnings) {
    const { column, count } = details as { column: string; count: number };
    counts.set(column, (counts.get(column) ?? 0) + count);
  }
  return [...counts].map(([column, count]) => unclearTimes(column, count));
}

/** One time given as an option, such as `--since`. */
export function parseTime(cell: string | number | Date, optionName: string, timezone?: string): number {
  const readAs = (timeFormat?: string) => {
    const reader = new TimeReader(optionName, { timezone, timeFormat });
    const micros = reader.beginBatch(0, 1);
    reader.setCell(0, cell);
    return { micros: micros[0], ...reader.settle() };
  };
  try {
    const { micros } = readAs(readAs().order);
    if (!Number.isNaN(micros)) return micros;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  throw new InputError(
    'invalid_options',
    msg`${option(optionName)} cannot be ${quote(String(cell))}.`,
    'Write an ISO 8601 time, such as 2026-01-31 or 2026-01-31T12:00:00Z.',
  );
}
