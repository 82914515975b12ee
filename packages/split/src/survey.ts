import { endsOf, inBlocks, type Windows } from '@chronosplit/core/internal';

/** What one pass learns of each user's eligible windows. Every array is indexed by user. */
export interface EligibleWindows {
  count: Int32Array;
  /** The names of those who have any. */
  users: string[];
  /** The window that ends first. If any of a user's windows ends before a cut, this one does. */
  earliest: { start: Float64Array; end: Float64Array };
  /** Whether each user's rows already come in order of time, as logs do. */
  isOrdered: boolean;
}

export function surveyEligible(windows: Windows, reason: Uint8Array): EligibleWindows {
  const users = windows.user.codes;
  const count = new Int32Array(windows.user.values.length);
  const earliestStart = new Float64Array(count.length);
  const earliestEnd = new Float64Array(count.length).fill(Number.POSITIVE_INFINITY);
  const previousStart = new Float64Array(count.length).fill(Number.NEGATIVE_INFINITY);
  const starts = windows.start;
  const { ends, length } = endsOf(windows);
  let isOrdered = true;
  inBlocks(users.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (reason[row]) continue;
      const user = users[row];
      const start = starts[row];
      const end = ends[row] + length;
      count[user]++;
      if (start < previousStart[user]) isOrdered = false;
      previousStart[user] = start;
      if (end <= earliestEnd[user] && (end < earliestEnd[user] || start < earliestStart[user])) {
        earliestStart[user] = start;
        earliestEnd[user] = end;
      }
    }
  });
  const names = windows.user.values.filter((_, user) => count[user] > 0);
  return { count, users: names, earliest: { start: earliestStart, end: earliestEnd }, isOrdered };
}
