import { DROP_INVALID_FIX, InputError } from '../errors';
import { type Message, msg, option } from '../message';

const DESCRIBE = msg`Correct it, describe it with ${option('timeFormat')} (such as '%d/%m/%y %H:%M', '%Y%m%d' or epoch-s), `;

export function unreadableTime(): InputError {
  return new InputError(
    'unreadable_time',
    'This is not a readable time (a date with a four-digit year from 1685 to 2254, or an epoch number from 1980 to 2099).',
    msg`${DESCRIBE}${DROP_INVALID_FIX}`,
  );
}

const CAUSES: [cell: RegExp, problem: string, fix: Message][] = [
  [/^$/, 'This row has no time.', 'Fill it in, '],
  [
    /^[2-6]\d{4}([.,]\d+)?$/,
    "This looks like a spreadsheet's serial date, a count of days since 1900.",
    msg`Format the column as dates and save it again, give ${option('timeFormat', 'epoch-s')} if it counts seconds, `,
  ],
];

/** Adds the cell's value to an error. For an unreadable time, the value often gives a more specific cause. */
export function withValue(error: InputError, cells: readonly (string | null)[]): InputError {
  const value = cells.length === 1 ? cells[0] : cells.join();
  const cause = error.fix === unreadableTime().fix && CAUSES.find(([cell]) => cell.test(value ?? ''));
  if (!cause) return error.at({ value });
  return new InputError(error.code, cause[1], msg`${cause[2]}${DROP_INVALID_FIX}`, {
    ...error.place,
    value,
  });
}
