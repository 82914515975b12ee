import { DAY, SECOND } from './duration';

/** The parts of one written time. Scanners refill a single instance, so no row allocates. */
export class TimeFields {
  year = 0;
  month = 0;
  day = 0;
  hour = 0;
  minute = 0;
  second = 0;
  micros = 0;
  hasOffset = false;
  offsetMinutes = 0;
  /** The text does not say which of `month` and `day` is which; they are filled month first. */
  orderUnknown = false;

  clear(): void {
    this.hour = this.minute = this.second = this.micros = this.offsetMinutes = 0;
    this.hasOffset = this.orderUnknown = false;
  }

  /** Moves the hour from a 12-hour clock to a 24-hour one; false if it is not on that clock. */
  applyMeridiem(afternoon: boolean): boolean {
    if (this.hour > 12) return false;
    this.hour = (this.hour % 12) + (afternoon ? 12 : 0);
    return true;
  }

  /** Microseconds since 1970 on the writer's clock, or NaN if there is no such date or time. */
  wallClock(month: number, day: number): number {
    const { year, hour, minute, second, micros } = this;
    if (month < 1 || month > 12 || day < 1 || day > daysIn(year, month)) return Number.NaN;
    const isEndOfDay = hour === 24 && minute + second + micros === 0;
    if ((hour > 23 && !isEndOfDay) || minute > 59 || second > 59) return Number.NaN;
    return daysSince1970(year, month, day) * DAY + ((hour * 60 + minute) * 60 + second) * SECOND + micros;
  }
}

const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);

/** 1 to 12 for an English month name or an abbreviation of three letters or more, otherwise 0. */
export function monthNumber(lowerCaseName: string): number {
  return lowerCaseName.length < 3 ? 0 : MONTHS.findIndex((name) => name.startsWith(lowerCaseName)) + 1;
}

const MONTH_LENGTHS = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const DAYS_FROM_MARCH = [306, 337, 0, 31, 61, 92, 122, 153, 184, 214, 245, 275];
const MARCH_OF_YEAR_ZERO = -719_468;

function daysIn(year: number, month: number): number {
  if (month === 2 && year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0)) return 29;
  return MONTH_LENGTHS[month - 1];
}

/** Counts years from March, which puts the leap day last. `Date.UTC` would double the cost of a row. */
function daysSince1970(year: number, month: number, day: number): number {
  const years = month > 2 ? year : year - 1;
  const leapDays = (years >> 2) - ((years / 100) | 0) + ((years / 400) | 0);
  return MARCH_OF_YEAR_ZERO + years * 365 + leapDays + DAYS_FROM_MARCH[month - 1] + day - 1;
}
