import { ELIGIBLE, inBlocks, type Sessions, type Windows } from '@chronosplit/core/internal';
import type { SplitSettings } from './settings';

/** For each user, when validation and test begin. NaN for a user who has no cuts. */
export interface Cuts {
  validation: Float64Array;
  test: Float64Array;
}

export type Ratios = NonNullable<SplitSettings['ratios']>;

/** The rows that decide the cuts. `counts` has each user's number of eligible windows, and 0 if held out. */
export interface CutRows {
  windows: Pick<Windows, 'user' | 'start'>;
  reason: Uint8Array;
  counts: Int32Array;
  isOrdered: boolean;
}

/** Multiplying first keeps this exact: 90 * 0.7 is 62.99999999999999. */
export function cutRanks(count: number, { train, validation }: Ratios): [number, number] {
  return [Math.floor((train * count) / 100), Math.floor(((train + validation) * count) / 100)];
}

export function perUserCuts(rows: CutRows, ratios: Ratios): Cuts {
  if (rows.isOrdered)
    return countToCuts(rows, ratios, sameCuts(rows.counts.length, [Number.NaN, Number.NaN]));
  const [validation, test] = startsAtRanks(rows, (count) => cutRanks(count, ratios));
  return { validation, test };
}

/** For each of the ascending ranks that `ranksOf` gives, each user's start at that rank. NaN without windows. */
export function startsAtRanks(
  rows: Omit<CutRows, 'isOrdered'>,
  ranksOf: (count: number) => number[],
): Float64Array[] {
  const { counts } = rows;
  const cuts = ranksOf(0).map(() => new Float64Array(counts.length).fill(Number.NaN));
  const { starts, offsets } = startsByUser(rows);
  for (let user = 0; user < counts.length; user++) {
    if (counts[user] === 0) continue;
    let from = offsets[user];
    ranksOf(counts[user]).forEach((rank, cut) => {
      cuts[cut][user] = selectRank(starts, from, offsets[user + 1], offsets[user] + rank);
      from = offsets[user] + rank;
    });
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
function startsByUser({ windows, reason, counts }: Omit<CutRows, 'isOrdered'>) {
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

function earliestFirst({ user, firstStart }: Sessions): Int32Array {
  return user.map((_, session) => session).sort((a, b) => firstStart[a] - firstStart[b]);
}

/** Moves each cut, a time for each user, back to the start of any session that lies across it, in place. */
export function moveCutsToSessionStarts(cuts: readonly Float64Array[], sessions: Sessions): void {
  const { firstStart, user } = sessions;
  // Latest first, so that a cut never moves into a session that was already passed.
  const latestFirst = earliestFirst(sessions).reverse();
  for (const cut of cuts) {
    for (const session of latestFirst) {
      if (straddles(sessions, session, cut[user[session]])) cut[user[session]] = firstStart[session];
    }
  }
}

/** Moves a cut that a session lies across on to the first window after that session, in place. */
export function moveCutPastSessions(cut: Float64Array, windows: Windows, sessions: Sessions): void {
  const next = cut.slice();
  for (const session of earliestFirst(sessions)) {
    const user = sessions.user[session];
    if (!straddles(sessions, session, cut[user])) continue;
    cut[user] = sessions.lastStart[session] + 1;
    next[user] = Number.POSITIVE_INFINITY;
  }
  const { start, dropped } = windows;
  const users = windows.user.codes;
  for (let row = 0; row < users.length; row++) {
    const user = users[row];
    if (dropped[row] === 0 && start[row] >= cut[user] && start[row] < next[user]) next[user] = start[row];
  }
  next.forEach((time, user) => {
    if (Number.isFinite(time)) cut[user] = time;
  });
}
