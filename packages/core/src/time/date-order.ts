import { InputError } from '../errors';
import { msg, option } from '../message';

export type DateOrder = 'day-first' | 'month-first';

/** The first row whose date fits only one order, and the first that fits both. */
export type DateEvidence = Partial<Record<DateOrder | 'either', number>>;

/** The order of a column's dates, if any of them shows one. Throws if they disagree, or if it is needed and none does. */
export function settleDateOrder(column: string, evidence: DateEvidence): DateOrder | undefined {
  const { 'day-first': dayFirst, 'month-first': monthFirst, either } = evidence;
  if (dayFirst !== undefined && monthFirst !== undefined) {
    throw new InputError(
      'ambiguous_date',
      'This column has both day-first and month-first dates.',
      msg`Write them all one way, or give ${option('timeFormat', 'day-first')} or ${option('timeFormat', 'month-first')} to treat the others as unreadable.`,
      { column, rowId: Math.max(dayFirst, monthFirst) },
    );
  }
  if (dayFirst !== undefined) return 'day-first';
  if (monthFirst !== undefined) return 'month-first';
  if (either === undefined) return undefined;
  throw new InputError(
    'ambiguous_date',
    'This date could be day-first or month-first, and no other in its column settles it.',
    msg`Give ${option('timeFormat', 'day-first')} or ${option('timeFormat', 'month-first')}.`,
    { column, rowId: either },
  );
}
