import {
  command,
  findColumn,
  InputError,
  isMissingValue,
  messageFields,
  msg,
  option,
  parseDecimal,
  quote,
  quoteList,
  TimeReader,
  type Warning,
} from '@chronosplit/core/internal';

/** Refuses a table of users' windows. It needs only the names, so it can run before any row is read. */
export function refuseWindows(columnNames: readonly string[], independentRows = false): void {
  if (independentRows) return;
  const user = findColumn(columnNames, 'user_id');
  const start = user && findColumn(columnNames, 'bucket_start_ts');
  if (!user || !start) return;
  throw new InputError(
    'windowed_data',
    `The columns ${quote(user)} and ${quote(start)} show that these rows are windows in time. A shuffle would put neighbouring windows in both sets and inflate every score.`,
    msg`Use ${command('split')}, and ${command('folds')} to tune, or give ${option('independentRows', true)} if the rows really are independent.`,
  );
}

export function timeWarnings(columns: readonly string[]): Warning[] {
  if (columns.length === 0) return [];
  const message = msg`There are dates or times in ${quoteList(columns)}. If rows close in time are alike, a shuffle inflates scores; ${command('split')} splits by time instead.`;
  return [{ code: 'time_column', ...messageFields(message), details: { columns: [...columns] } }];
}

const TIME_WORD =
  /(^|[^a-z])(ts|dt|time|date|day|datetime|epoch|created|updated)([^a-z]|$)|timestamp|[^a-z]at$/;
/** A time of day, a month, or a date with a two-digit year: none is an instant, but all order rows. */
const PARTIAL_TIME =
  /^(\d\d?:[0-5]\d(:[0-5]\d(\.\d+)?)?( ?[ap]m)?|(19|20)\d\d-(0[1-9]|1[0-2])|[0-3]?\d([/-])[0-3]?\d\7\d\d( .+)?)$/i;
const COMPACT_DATE = /^(19|20)\d\d(0[1-9]|1[0-2])[0-3]\d$/;
/** March 1973 in seconds. Smaller numbers are more likely durations. */
const MIN_EPOCH = 1e8;

/**
 * Whether a sample of a column's cells is mostly dates or times. Any large number could be an epoch time,
 * so numbers count only under a name such as `timestamp` or `created_at`.
 */
export function looksLikeTimes(name: string, sample: readonly (string | null)[]): boolean {
  const cells = sample.flatMap((cell) => (cell === null || isMissingValue(cell) ? [] : cell.trim()));
  const namedAsTime = TIME_WORD.test(name.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase());
  const readings = ['day-first', 'month-first'].map((timeFormat) => {
    const reader = new TimeReader(name, { timeFormat });
    const micros = reader.beginBatch(0, cells.length);
    for (let i = 0; i < cells.length; i++) reader.setText(i, cells[i]);
    return micros;
  });
  const times = cells.filter((cell, i) => {
    const number = parseDecimal(cell.replace(',', '.'));
    if (!Number.isNaN(number)) return namedAsTime && (number >= MIN_EPOCH || COMPACT_DATE.test(cell));
    return PARTIAL_TIME.test(cell) || readings.some((micros) => !Number.isNaN(micros[i]));
  });
  return times.length > cells.length / 2;
}
