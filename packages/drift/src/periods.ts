// A period is a duration such as 7d, or a number of calendar months such as 1mo.
import { DAY, formatDuration, MILLISECOND, parseDuration } from '@chronosplit/core/internal';

const MEAN_MONTH = (365.2425 * DAY) / 12;

/** 0 for a duration. */
export const monthsIn = (period: string) => Number(/^(\d{1,4}) ?mo$/.exec(period)?.[1] ?? 0);

/** In microseconds, and NaN if the text is no period. */
export const meanLength = (period: string) => monthsIn(period) * MEAN_MONTH || parseDuration(period);

export const spellPeriod = (period: string) =>
  monthsIn(period) ? `${monthsIn(period)}mo` : formatDuration(parseDuration(period));

/** A month after 31 January is the last day of February. */
export function addPeriods(time: number, period: string, count = 1): number {
  if (!monthsIn(period)) return time + count * parseDuration(period);
  const date = new Date(time / MILLISECOND);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + count * monthsIn(period)];
  const day = Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0));
  return day * MILLISECOND + (time - startOfDay(time));
}

export const startOfDay = (time: number) => Math.floor(time / DAY) * DAY;

export const startOfMonth = (time: number) =>
  startOfDay(time) - (new Date(time / MILLISECOND).getUTCDate() - 1) * DAY;

/** What people call one fold of this length. */
export function periodName(period: string): string {
  return { '1d': 'day', '7d': 'week', '1mo': 'month' }[period] ?? 'fold';
}
