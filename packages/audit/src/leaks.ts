import { plural, quoteList, TEST, TRAIN, VALIDATION } from '@chronosplit/core/internal';
import { Extremes } from './extremes';
import { exampleAt, type Finding, firstRowOfGroups, PARTITIONS, type PlacedWindows } from './finding';
import { checkOrder } from './order';
import { checkOverlap } from './overlap';
import { conflictingTimelines } from './timelines';

/**
 * The checks that can fail a split: order, overlap, held-out users and empty partitions. `split` has a
 * code into `SPLITS` for each row. On a sound split this is one pass over the rows.
 */
export function findLeaks(
  { user, start, end, duration }: Omit<PlacedWindows, 'split'>,
  split: Uint8Array,
  heldOutUsers: readonly string[] = [],
): Finding[] {
  const windows = { user, start, end, duration, split };
  return checkLeaks(windows, new Extremes(windows), heldOutUsers);
}

export function checkLeaks(
  windows: PlacedWindows,
  extremes: Extremes,
  heldOut: readonly string[],
): Finding[] {
  const timelines = conflictingTimelines(windows, extremes);
  return [
    ...checkOrder(windows, timelines),
    ...checkOverlap(windows, timelines),
    ...checkHeldOut(windows, extremes, heldOut),
    ...checkEmpty(extremes),
  ];
}

function checkHeldOut(windows: PlacedWindows, extremes: Extremes, heldOut: readonly string[]): Finding[] {
  const { user, split } = windows;
  const leakedRows = (code: number) => extremes.count(code, TRAIN) + extremes.count(code, VALIDATION);
  const names = new Set(heldOut);
  const leaked = new Set<number>();
  for (let code = 0; code < user.values.length; code++)
    if (leakedRows(code) && names.has(user.values[code])) leaked.add(code);
  if (leaked.size === 0) return [];
  const users = [...leaked].map((code) => user.values[code]);
  const total = [...leaked].reduce((sum, code) => sum + leakedRows(code), 0);
  const rows = firstRowOfGroups(split.length, leaked.size, (row) =>
    split[row] < TEST && leaked.has(user.codes[row]) ? user.codes[row] : -1,
  );
  return [
    {
      code: 'held_out_user_seen',
      severity: 'error',
      count: leaked.size,
      unit: 'user',
      message: `${plural(leaked.size, 'held-out user has', 'held-out users have')} ${plural(total, 'window')} in train or validation: ${quoteList(users)}.`,
      details: { users, windows: total },
      examples: rows.map((row) => exampleAt(windows, row)),
    },
  ];
}

function checkEmpty(extremes: Extremes): Finding[] {
  return PARTITIONS.filter((_, code) => extremes.total(code) === 0).map((partition) => ({
    code: 'empty_partition',
    severity: partition === 'validation' ? 'warning' : 'error',
    count: 1,
    unit: 'partition',
    message: `The ${partition} partition has no windows.`,
    details: { partition },
    examples: [],
  }));
}
