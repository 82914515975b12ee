import { InputError } from '../errors';
import { joinMessages, msg, option } from '../message';
import { TimeFields } from './fields';
import { compilePattern } from './pattern';

const DIGITS_BELOW_SECOND = { 'epoch-s': 0, 'epoch-ms': 3, 'epoch-us': 6, 'epoch-ns': 9 };
export type EpochUnit = keyof typeof DIGITS_BELOW_SECOND;

export function isEpochUnit(format: string | undefined): format is EpochUnit {
  return format !== undefined && Object.hasOwn(DIGITS_BELOW_SECOND, format);
}

/** 1980-01-01. Below it lie counters and dates such as 20260131 or 202601311200. */
const EARLIEST_SECOND = 315_532_800;
/** 2100-01-01, in microseconds. */
export const LATEST_EPOCH = 4_102_444_800e6;

/** The only unit under which a number could be a time from 1980 on. */
export function unitOfSize(size: number): EpochUnit | undefined {
  if (size >= EARLIEST_SECOND * 1e9) return 'epoch-ns';
  if (size >= EARLIEST_SECOND * 1e6) return 'epoch-us';
  if (size >= EARLIEST_SECOND * 1e3) return 'epoch-ms';
  return size >= EARLIEST_SECOND ? 'epoch-s' : undefined;
}

/** Microseconds for a safe integer of epoch time. */
export function wholeEpoch(value: number, unit: EpochUnit): number {
  if (unit === 'epoch-s') return value * 1e6;
  if (unit === 'epoch-ms') return value * 1e3;
  return unit === 'epoch-us' ? value : (value - (((value % 1000) + 1000) % 1000)) / 1000;
}

/** The same for the parts of decimal text of any length. It moves the point, so nothing is rounded. */
export function decimalEpoch(sign: string, whole: string, fraction: string, unit: EpochUnit): number {
  const kept = whole.length + 6 - DIGITS_BELOW_SECOND[unit];
  return kept <= 0 ? 0 : Number(sign + (whole + fraction).padEnd(kept, '0').slice(0, kept));
}

/** The ways of writing a time as bare digits that have the size of an epoch number, and their lengths. */
const CALENDAR_DIGITS: [pattern: string, lengths: number[]][] = [
  ['%Y%m%d%H', [10]],
  ['%Y%m%d%H%M%S%f', [16, 19]],
  ['%Y%j%H%M%S', [13]],
  ['%y%m%d%H%M', [10]],
  ['%y%m%d%H%M%S', [12]],
  ['%d%m%Y%H', [10]],
  ['%m%d%Y%H', [10]],
  ['%d%m%y%H%M', [10]],
  ['%m%d%y%H%M', [10]],
];

/** Collects evidence on whether a column's numbers are epoch times, and all in one unit. */
export class EpochEvidence {
  /** The first row of each unit. */
  private readonly firstRows = new Map<EpochUnit, number>();
  private lastUnit?: EpochUnit;
  private lastRow = 0;
  /** The patterns that every number so far has fitted. Real epoch numbers leave none within a few rows. */
  private calendars = CALENDAR_DIGITS;

  /** `whole` is the number without its fraction. */
  note(row: number, unit: EpochUnit, whole: number | string): void {
    if (unit !== this.lastUnit || row < this.lastRow) {
      this.lastUnit = unit;
      this.lastRow = row;
      this.firstRows.set(unit, Math.min(row, this.firstRows.get(unit) ?? row));
    }
    if (this.calendars.length) this.keepCalendarsOf(String(whole));
  }

  /** The column's unit, if it has epoch numbers. */
  settle(column: string): EpochUnit | undefined {
    const [first, second] = [...this.firstRows].sort((a, b) => a[1] - b[1]);
    if (second) throw mixedEpochUnits(column, first[0], second[0]).at({ rowId: second[1] });
    if (!first || this.calendars.length === 0) return first?.[0];
    const patterns = this.calendars.map(([pattern]) => option('timeFormat', pattern));
    throw new InputError(
      'ambiguous_date',
      'The numbers in this column could be epoch times, or dates and times written as digits.',
      msg`Give ${joinMessages(patterns, ' or ')} for digits, or ${option('timeFormat', first[0])}.`,
      { column, rowId: first[1] },
    );
  }

  private keepCalendarsOf(number: string): void {
    // Restores the leading zero of a day or month, which a number drops.
    const digits = number.length === 9 ? `0${number}` : number;
    this.calendars = this.calendars.filter(
      ([pattern, lengths]) => lengths.includes(digits.length) && isCalendarTime(digits, pattern),
    );
  }
}

const fields = new TimeFields();
const compiled = new Map<string, ReturnType<typeof compilePattern>>();

function isCalendarTime(digits: string, pattern: string): boolean {
  const fits = compiled.get(pattern) ?? compilePattern(pattern);
  compiled.set(pattern, fits);
  return (
    fits(digits, fields) &&
    fields.year >= 1900 &&
    fields.year < 2100 &&
    !Number.isNaN(fields.wallClock(fields.month, fields.day))
  );
}

export function mixedEpochUnits(column: string, unit: EpochUnit, other: EpochUnit): InputError {
  return new InputError(
    'ambiguous_date',
    `The numbers in this column have no one unit: by their size, some are ${unit} and others ${other}.`,
    msg`Write them all in one unit, or name the unit with ${option('timeFormat')}: epoch-s, epoch-ms, epoch-us or epoch-ns.`,
    { column },
  );
}
