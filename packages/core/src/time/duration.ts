/** Times and durations are microseconds, which a float64 holds exactly from 1685 to 2254. */
export const MILLISECOND = 1000;
export const SECOND = 1000 * MILLISECOND;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS = { w: 7 * DAY, d: DAY, h: HOUR, m: MINUTE, s: SECOND, ms: MILLISECOND, us: 1 };
const PART = /(\d+(?:\.\d+)?) ?(us|ms|min|[smhdw]) ?/gy;

/** Microseconds in text such as `90s`, `1.5h` or `1h30m`; NaN if it is no duration. */
export function parseDuration(text: string): number {
  if (text === '0') return 0;
  let total = 0;
  let consumed = 0;
  for (const [part, amount, unit] of text.matchAll(PART)) {
    total += Math.round(Number(amount) * UNITS[unit === 'min' ? 'm' : (unit as keyof typeof UNITS)]);
    consumed += part.length;
  }
  return consumed > 0 && consumed === text.length && Number.isSafeInteger(total) ? total : Number.NaN;
}

/** The one spelling of a duration: a whole number of the largest unit, up to days, that fits. */
export function formatDuration(micros: number): string {
  if (micros === 0) return '0s';
  const unit = (['d', 'h', 'm', 's', 'ms'] as const).find((name) => micros % UNITS[name] === 0) ?? 'us';
  return `${micros / UNITS[unit]}${unit}`;
}

/** ISO 8601 in UTC, with a fraction only where there is one. */
export function formatTime(micros: number): string {
  const fraction = ((micros % SECOND) + SECOND) % SECOND;
  const seconds = new Date((micros - fraction) / MILLISECOND).toISOString().slice(0, 19);
  return fraction ? `${seconds}.${String(fraction).padStart(6, '0').replace(/000$/, '')}Z` : `${seconds}Z`;
}
