import { EXCLUDED, groupRows, sortGroups } from '@chronosplit/core/internal';
import type { Extremes } from './extremes';
import type { PlacedWindows } from './finding';

/** One user's train, validation and test rows, each in order of start. */
export type Timeline = Int32Array[];

/** The timelines of the users whose partitions overlap in time. A sound split has none. */
export function conflictingTimelines(windows: PlacedWindows, extremes: Extremes): Timeline[] {
  let count = 0;
  const timelineOf = new Int32Array(extremes.userCount).map((_, user) =>
    extremes.hasConflict(user) ? count++ : -1,
  );
  if (count === 0) return [];
  const { split, user } = windows;
  const lanes = new Int32Array(split.length);
  for (let row = 0; row < lanes.length; row++) {
    // Negative, and so left out, for a user with no conflict too.
    lanes[row] = split[row] === EXCLUDED ? -1 : 3 * timelineOf[user.codes[row]] + split[row];
  }
  const { rows, offsets } = sortGroups(groupRows(lanes, 3 * count), windows.start);
  const lane = (index: number) => rows.subarray(offsets[index], offsets[index + 1]);
  return Array.from({ length: count }, (_, index) => [0, 1, 2].map((part) => lane(3 * index + part)));
}
