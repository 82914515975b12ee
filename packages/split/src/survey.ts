import { ELIGIBLE, endOf, type Windows } from '@chronosplit/core';

/** What one pass learns of each user's eligible windows. Every array is indexed by user. */
export interface EligibleWindows {
  count: Int32Array;
  /** The names of those who have any. */
  users: string[];
  /** The window that ends first. If any of a user's windows clears a cut, this one does. */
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
  let isOrdered = true;
  for (let row = 0; row < users.length; row++) {
    if (reason[row] !== ELIGIBLE) continue;
    const user = users[row];
    const start = windows.start[row];
    const end = endOf(windows, row);
    count[user]++;
    if (isOrdered && start < previousStart[user]) isOrdered = false;
    previousStart[user] = start;
    if (end <= earliestEnd[user] && (end < earliestEnd[user] || start < earliestStart[user])) {
      earliestStart[user] = start;
      earliestEnd[user] = end;
    }
  }
  const names = windows.user.values.filter((_, user) => count[user] > 0);
  return { count, users: names, earliest: { start: earliestStart, end: earliestEnd }, isOrdered };
}
