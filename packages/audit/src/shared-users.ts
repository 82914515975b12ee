import { EXCLUDED, plural, quoteList } from '@chronosplit/core/internal';
import type { Extremes } from './extremes';
import {
  exampleAt,
  type Finding,
  firstRowOfGroups,
  firstRows,
  PARTITIONS,
  type PlacedWindows,
} from './finding';

/** For a split by user. Each example is a row of a later partition, against the user's first in an earlier one. */
export function checkSharedUsers(windows: PlacedWindows, extremes: Extremes): Finding[] {
  const { user, split } = windows;
  const firstPartition = new Uint8Array(extremes.userCount);
  const users: string[] = [];
  let total = 0;
  for (let code = 0; code < extremes.userCount; code++) {
    const [first, ...later] = [...PARTITIONS.keys()].filter(
      (partition) => extremes.count(code, partition) > 0,
    );
    firstPartition[code] = first;
    if (later.length) users.push(user.values[code]);
    for (const partition of later) total += extremes.count(code, partition);
  }
  if (users.length === 0) return [];
  const examples = firstRowOfGroups(split.length, users.length, (row) =>
    split[row] !== EXCLUDED && split[row] > firstPartition[user.codes[row]] ? user.codes[row] : -1,
  ).map((row) => {
    const isEarlier = (other: number) => user.codes[other] === user.codes[row] && split[other] < split[row];
    return exampleAt(windows, row, firstRows(split.length, isEarlier, 1)[0]);
  });
  return [
    {
      code: 'user_in_two_partitions',
      severity: 'error',
      count: users.length,
      unit: 'user',
      message: `${plural(users.length, 'user is', 'users are')} in more than one partition: ${quoteList(users)}. ${plural(total, 'validation or test row belongs', 'validation or test rows belong')} to a user of an earlier partition.`,
      details: { users, windows: total },
      examples,
    },
  ];
}
