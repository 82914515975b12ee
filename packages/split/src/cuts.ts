import { ELIGIBLE, inBlocks, type Sessions, type Windows } from '@chronosplit/core';
import type { SplitSettings } from './settings';

/** For each user, when validation and test begin. NaN for a user who has no cuts. */
export interface Cuts {
  validation: Float64Array;
  test: Float64Array;
}

export type Ratios = SplitSettings['ratios'];

/** The rows that decide the cuts. `counts` has each user's number of eligible windows, and 0 if held out. */
export interface CutRows {
  windows: Windows;
  reason: Uint8Array;
  counts: Int32Array;
  isOrdered: boolean;
}

/** Multiplying first keeps this exact: 90 * 0.7 is 62.99999999999999. */
export function cutRanks(count: number, { train, validation }: Ratios): [number, number] {
  return [Math.floor((train * count) / 100), Math.floor(((train + validation) * count) / 100)];
}

export function perUserCuts(rows: CutRows, ratios: Ratios): Cuts {
  const cuts = sameCuts(rows.counts.length, [Number.NaN, Number.NaN]);
  if (rows.isOrdered) return countToCuts(rows, ratios, cuts);
  const { starts, offsets } = startsByUser(rows);
  for (let user = 0; user < rows.counts.length; user++) {
    [cuts.validation[user], cuts.test[user]] = cutTimes(starts, offsets[user], offsets[user + 1], ratios);
  }
  return cuts;
}

export function sameCuts(userCount: number, [validation, test]: [number, number]): Cuts {
  return {
    validation: new Float64Array(userCount).fill(validation),
    test: new Float64Array(userCount).fill(test),
  };
}

/** Rows in order of time need no copy: the window at a rank is found by counting. */
function countToCuts({ windows, reason, counts }: CutRows, ratios: Ratios, cuts: Cuts): Cuts {
  const [validationRank, testRank] = [0, 1].map((cut) =>
    counts.map((count) => (count ? cutRanks(count, ratios)[cut] : -1)),
  );
  const passed = new Int32Array(counts.length);
  const users = windows.user.codes;
  inBlocks(users.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (reason[row]) continue;
      const user = users[row];
      const rank = passed[user]++;
      if (rank === validationRank[user]) cuts.validation[user] = windows.start[row];
      if (rank === testRank[user]) cuts.test[user] = windows.start[row];
    }
  });
  return cuts;
}

/** User `u` has `starts[offsets[u]]` up to `starts[offsets[u + 1]]`. */
function startsByUser({ windows, reason, counts }: CutRows) {
  const offsets = new Int32Array(counts.length + 1);
  for (let user = 0; user < counts.length; user++) offsets[user + 1] = offsets[user] + counts[user];
  const next = offsets.slice();
  const starts = new Float64Array(offsets[counts.length]);
  const users = windows.user.codes;
  for (let row = 0; row < users.length; row++) {
    if (reason[row] === ELIGIBLE && counts[users[row]] > 0) starts[next[users[row]]++] = windows.start[row];
  }
  return { starts, offsets };
}

function cutTimes(starts: Float64Array, from: number, to: number, ratios: Ratios): [number, number] {
  if (from === to) return [Number.NaN, Number.NaN];
  const [first, second] = cutRanks(to - from, ratios);
  const validation = selectRank(starts, from, to, from + first);
  return [validation, selectRank(starts, from + first, to, from + second)];
}

/** Quickselect: moves the value that sorting would put at `rank` there, with no larger one before it. */
function selectRank(values: Float64Array, from: number, to: number, rank: number): number {
  let low = from;
  let high = to - 1;
  for (let rounds = 0; low < high; rounds++) {
    // An unlucky order would make this quadratic.
    if (rounds === 64) return values.subarray(low, high + 1).sort()[rank - low];
    const pivot = values[rank];
    let left = low;
    let right = high;
    while (left <= right) {
      while (values[left] < pivot) left++;
      while (values[right] > pivot) right--;
      if (left <= right) {
        const swapped = values[left];
        values[left++] = values[right];
        values[right--] = swapped;
      }
    }
    if (right < rank) low = left;
    if (left > rank) high = right;
  }
  return values[rank];
}

export function straddles({ firstStart, lastStart }: Sessions, session: number, cut: number): boolean {
  return firstStart[session] < cut && lastStart[session] >= cut;
}

/** Moves each cut back to the start of any session that lies across it, in place. */
export function moveCutsToSessionStarts(cuts: Cuts, sessions: Sessions): void {
  const { firstStart, user } = sessions;
  // Latest first, so that a cut never moves into a session that was already passed.
  const latestFirst = user.map((_, session) => session).sort((a, b) => firstStart[b] - firstStart[a]);
  for (const cut of [cuts.validation, cuts.test]) {
    for (const session of latestFirst) {
      if (straddles(sessions, session, cut[user[session]])) cut[user[session]] = firstStart[session];
    }
  }
}
