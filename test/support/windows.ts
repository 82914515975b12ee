export const MIDNIGHT = Date.UTC(2026, 0, 1);

export const minute = (minutes) => new Date(MIDNIGHT + minutes * 60_000);

/** `count` windows of one user, a minute apart. `more` gives further columns from the window's index. */
export function windowsOf(user, count, more = (_index) => ({})) {
  return Array.from({ length: count }, (_, index) => ({
    user_id: user,
    bucket_start_ts: minute(index),
    label: 'a',
    ...more(index),
  }));
}
