import { ELIGIBLE, type Sessions, type Windows } from '@chronosplit/core';
import type { SplitSettings } from './settings';

/** For each user, when validation and test begin. NaN for a user who has no cuts. */
export interface Cuts {
  validation: Float64Array;
  test: Float64Array;
}

/** The starts of eligible windows, user by user: user `u` has `starts[offsets[u]]` up to `offsets[u + 1]`. */
interface EligibleStarts {
  starts: Float64Array;
  offsets: Int32Array;
}

/** `counts` has each user's number of eligible windows, and 0 for those held out. */
export function eligibleStarts(windows: Windows, reason: Uint8Array, counts: Int32Array): EligibleStarts {
  const offsets = new Int32Array(counts.length + 1);
  for (let user = 0; user < counts.length; user++) offsets[user + 1] = offsets[user] + counts[user];
  const next = offsets.slice();
  const starts = new Float64Array(offsets[counts.length]);
  const { start, count } = windows;
  const users = windows.user.codes;
  for (let row = 0; row < count; row++) {
    if (reason[row] === ELIGIBLE && counts[users[row]] > 0) starts[next[users[row]]++] = start[row];
  }
  return { starts, offsets };
}

export function perUserCuts({ starts, offsets }: EligibleStarts, ratios: SplitSettings['ratios']): Cuts {
  const cuts = sameCuts(offsets.length - 1, [Number.NaN, Number.NaN]);
  for (let user = 0; user + 1 < offsets.length; user++) {
    [cuts.validation[user], cuts.test[user]] = cutTimes(starts, offsets[user], offsets[user + 1], ratios);
  }
  return cuts;
}

export function globalCuts({ starts, offsets }: EligibleStarts, ratios: SplitSettings['ratios']): Cuts {
  return sameCuts(offsets.length - 1, cutTimes(starts, 0, starts.length, ratios));
}

function sameCuts(userCount: number, [validation, test]: [number, number]): Cuts {
  return {
    validation: new Float64Array(userCount).fill(validation),
    test: new Float64Array(userCount).fill(test),
  };
}

function cutTimes(
  starts: Float64Array,
  from: number,
  to: number,
  ratios: SplitSettings['ratios'],
): [number, number] {
  if (from === to) return [Number.NaN, Number.NaN];
  // Multiplying first keeps this exact: 90 * 0.7 is 62.99999999999999.
  const rank = (percent: number) => from + Math.floor((percent * (to - from)) / 100);
  const [first, second] = [rank(ratios.train), rank(ratios.train + ratios.validation)];
  const validation = selectRank(starts, from, to, first);
  return [validation, selectRank(starts, first, to, second)];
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
