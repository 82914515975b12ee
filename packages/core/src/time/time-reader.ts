import { InputError, plural, quote, type Warning } from '../errors';
import { shareable } from '../shareable';
import { int64At } from '../table/int64';
import { type DateEvidence, type DateOrder, settleDateOrder } from './date-order';
import { MILLISECOND, MINUTE } from './duration';
import { decimalEpoch, type EpochUnit, isEpochUnit, wholeEpoch } from './epoch';
import { compilePattern } from './pattern';
import { TimeScanner } from './scanner';
import { Zone } from './zone';

export interface TimeOptions {
  /** The IANA zone of times that have none. Default UTC. */
  timezone?: string;
  /** `day-first`, `month-first`, `epoch-s|ms|us|ns` or a strptime pattern. */
  timeFormat?: string;
}

export interface TimeColumn {
  /** Microseconds since 1970 UTC; NaN where the cell is missing or unreadable. */
  micros: Float64Array;
  /** If its dates showed one. */
  order?: DateOrder;
  warnings: Warning[];
}

const EARLIEST = Date.UTC(1685, 0) * MILLISECOND;
const LATEST = Date.UTC(2255, 0) * MILLISECOND;
const inRange = (micros: number) => (micros >= EARLIEST && micros < LATEST ? micros : Number.NaN);

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** Builds one time column from cells of any kind. Every row must be set, in any order, before `finish`. */
export class TimeReader {
  private readonly micros: Float64Array;
  private readonly scanner = new TimeScanner();
  private readonly scratch = new Uint8Array(128);
  private readonly zone?: Zone;
  private readonly unit?: EpochUnit;
  private readonly pattern?: ReturnType<typeof compilePattern>;
  private readonly order?: DateOrder;
  /** The other reading of dates that fit both orders, kept until the column settles it. */
  private dayFirstReadings?: Float64Array;
  /** How many of the zone's unclear times came from trying each order. Those of the wrong one do not count. */
  private readonly unclearReadings = { 'day-first': 0, 'month-first': 0 };
  readonly dateEvidence: DateEvidence = {};

  constructor(
    private readonly column: string,
    rowCount: number,
    { timezone = 'UTC', timeFormat }: TimeOptions = {},
  ) {
    this.micros = shareable(Float64Array, rowCount);
    if (timezone !== 'UTC') this.zone = new Zone(timezone);
    if (isEpochUnit(timeFormat)) this.unit = timeFormat;
    else if (timeFormat === 'day-first' || timeFormat === 'month-first') this.order = timeFormat;
    else if (timeFormat !== undefined) this.pattern = compilePattern(timeFormat);
  }

  setMissing(row: number): void {
    this.micros[row] = Number.NaN;
  }

  setInstant(row: number, micros: number): void {
    this.micros[row] = inRange(micros);
  }

  /** A run of typed times in microseconds, as the words of 64-bit integers. */
  setTimestamps(firstRow: number, words: Int32Array, hasZone: boolean): void {
    const micros = this.micros.subarray(firstRow, firstRow + words.length / 2);
    for (let i = 0; i < micros.length; i++) micros[i] = inRange(int64At(words, i));
    if (!hasZone && this.zone) for (let i = 0; i < micros.length; i++) micros[i] = this.inZone(micros[i]);
  }

  /** A typed time with no zone. */
  setWallClock(row: number, micros: number): void {
    this.micros[row] = this.inZone(micros);
  }

  setNumber(row: number, value: number): void {
    if (this.pattern || !Number.isSafeInteger(value)) this.setText(row, String(value));
    else this.setInstant(row, wholeEpoch(value, this.unit));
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
    if (this.pattern) {
      this.micros[row] = this.pattern(trimmed, fields) ? this.instant(fields.month, fields.day) : Number.NaN;
    } else if (/^-?\d+([.,]\d*)?$/.test(trimmed)) {
      this.setInstant(row, decimalEpoch(trimmed, this.unit));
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

  finish(): TimeColumn {
    const { micros, column, dayFirstReadings } = this;
    const order = settleDateOrder(column, this.dateEvidence);
    if (order === 'day-first' && dayFirstReadings) {
      for (let row = 0; row < micros.length; row++)
        if (!Number.isNaN(dayFirstReadings[row])) micros[row] = dayFirstReadings[row];
    }
    const count =
      (this.zone?.unclearTimes ?? 0) -
      this.unclearReadings[order === 'day-first' ? 'month-first' : 'day-first'];
    return { micros, order, warnings: count ? [unclearTimes(column, count)] : [] };
  }

  private setScanned(row: number): void {
    const { month, day, orderUnknown } = this.scanner.fields;
    if (!orderUnknown || this.order === 'month-first' || month === day) {
      this.micros[row] = this.instant(month, day);
    } else if (this.order === 'day-first') {
      this.micros[row] = this.instant(day, month);
    } else {
      this.setEitherOrder(
        row,
        this.reading('month-first', month, day),
        this.reading('day-first', day, month),
      );
    }
  }

  private reading(order: DateOrder, month: number, day: number): number {
    const before = this.zone?.unclearTimes ?? 0;
    const micros = this.instant(month, day);
    this.unclearReadings[order] += (this.zone?.unclearTimes ?? 0) - before;
    return micros;
  }

  private setEitherOrder(row: number, monthFirst: number, dayFirst: number): void {
    this.micros[row] = Number.isNaN(monthFirst) ? dayFirst : monthFirst;
    if (Number.isNaN(this.micros[row])) return;
    if (Number.isNaN(dayFirst)) this.note('month-first', row);
    else if (Number.isNaN(monthFirst)) this.note('day-first', row);
    else {
      this.note('either', row);
      this.dayFirstReadings ??= new Float64Array(this.micros.length).fill(Number.NaN);
      this.dayFirstReadings[row] = dayFirst;
    }
  }

  private note(fit: keyof DateEvidence, row: number): void {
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
export function parseTime(cell: string | number | Date, flag: string, timezone?: string): number {
  const reader = new TimeReader(flag, 1, { timezone });
  reader.setCell(0, cell);
  try {
    const [micros] = reader.finish().micros;
    if (!Number.isNaN(micros)) return micros;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  throw new InputError(
    'invalid_options',
    `${flag} cannot be ${quote(String(cell))}.`,
    'Write an ISO 8601 time, such as 2026-01-31 or 2026-01-31T12:00:00Z.',
  );
}
