import {
  endsOf,
  inBlocks,
  REASONS,
  type Screening,
  SPLITS,
  TEST,
  type Windows,
} from '@chronosplit/core/internal';
import { straddles } from './cuts';
import type { PlacedUsers } from './split-windows';

export const PLACES = SPLITS.length;

type Sums = Record<'rows' | 'seenRows' | 'seenIneligible' | 'usersIn' | 'byReason' | 'byClass', number[]>;
type Totals = Record<
  'windows' | 'sessions' | 'straddling' | 'seen' | 'unseen' | 'heldOut' | 'heldOutUntested',
  number
>;

/** The counts behind a summary. Those of shards with the same classes and different users merge. */
export interface SplitTally extends Record<'firstStart' | 'lastStart' | 'lastEnd', number[]> {
  /** Indexed by the split code, plus `PLACES` times any reason or class. */
  sums: Sums;
  totals: Totals;
}

export function tallySplit(windows: Windows, truth: Screening['truth'], placed: PlacedUsers): SplitTally {
  const { byUser, ...found } = tallyRows(windows, truth, placed);
  const [rows, seenRows, usersIn] = [0, 1, 2].map(() => SPLITS.map(() => 0));
  const users = { seen: 0, unseen: 0, heldOut: 0, heldOutUntested: 0 };
  const isHeldOut = placed.isHeldOut;
  placed.seenUser.forEach((isSeen, user) => {
    let isPresent = false;
    for (let place = 0; place < PLACES; place++) {
      const count = byUser[user * PLACES + place];
      if (count === 0) continue;
      isPresent = true;
      rows[place] += count;
      seenRows[place] += isSeen * count;
      usersIn[place]++;
    }
    if (isPresent) users[isSeen ? 'seen' : 'unseen']++;
    // An extension also holds out users who are absent from its data.
    users.heldOut += isHeldOut[user];
    if (byUser[user * PLACES + TEST] === 0) users.heldOutUntested += isHeldOut[user];
  });
  const [byReason, byClass, seenIneligible] = [
    [...found.byReason],
    [...found.byClass],
    [...found.seenIneligible],
  ];
  return {
    sums: { rows, seenRows, usersIn, byReason, byClass, seenIneligible },
    totals: {
      windows: windows.count,
      sessions: windows.sessions?.user.length ?? 0,
      straddling: countStraddling(windows, placed),
      ...users,
    },
    firstStart: [...found.firstStart],
    lastStart: [...found.lastStart],
    lastEnd: [...found.lastEnd],
  };
}

export function mergeTallies(a: SplitTally, b: SplitTally): SplitTally {
  const { sums, totals } = structuredClone(a);
  for (const key of Object.keys(sums) as (keyof Sums)[])
    sums[key] = sums[key].map((sum, i) => sum + b.sums[key][i]);
  for (const key of Object.keys(totals) as (keyof Totals)[]) totals[key] += b.totals[key];
  return {
    sums,
    totals,
    firstStart: a.firstStart.map((time, place) => Math.min(time, b.firstStart[place])),
    lastStart: a.lastStart.map((time, place) => Math.max(time, b.lastStart[place])),
    lastEnd: a.lastEnd.map((time, place) => Math.max(time, b.lastEnd[place])),
  };
}

/** One pass over the rows; each array is indexed by its subject times `PLACES`, plus the split code. */
function tallyRows(windows: Windows, truth: Screening['truth'], { split, reason, unseen }: PlacedUsers) {
  const [users, classes] = [windows.user.codes, truth.codes];
  const { start: starts, dropped } = windows;
  const { ends, length } = endsOf(windows);
  const places = PLACES;
  const byReason = new Int32Array(REASONS.length * PLACES);
  const byClass = new Int32Array((truth.values.length || 1) * PLACES);
  const byUser = new Int32Array(windows.user.values.length * PLACES);
  const seenIneligible = new Int32Array(PLACES);
  const firstStart = new Float64Array(PLACES).fill(Number.POSITIVE_INFINITY);
  const lastStart = new Float64Array(PLACES).fill(Number.NEGATIVE_INFINITY);
  const lastEnd = lastStart.slice();
  inBlocks(split.length, (from, to) => {
    for (let row = from; row < to; row++) {
      const place = split[row];
      if (reason[row]) {
        byReason[reason[row] * places + place]++;
        if (dropped[row] !== 0) continue;
        seenIneligible[place] += unseen[row] ^ 1;
      }
      byUser[users[row] * places + place]++;
      const label = classes[row];
      if (label >= 0) byClass[label * places + place]++;
      const start = starts[row];
      const end = ends[row] + length;
      if (start < firstStart[place]) firstStart[place] = start;
      if (start > lastStart[place]) lastStart[place] = start;
      if (end > lastEnd[place]) lastEnd[place] = end;
    }
  });
  return { byReason, byClass, byUser, seenIneligible, firstStart, lastStart, lastEnd };
}

/** How many test windows start before `time`. */
export function countTestBefore(start: Float64Array, split: Uint8Array, time: number): number {
  let count = 0;
  // Without a branch: rows of different partitions alternate unpredictably.
  for (let row = 0; row < split.length; row++) count += +(split[row] === TEST) & +(start[row] < time);
  return count;
}

function countStraddling({ sessions }: Windows, { cuts, seenUser }: PlacedUsers): number {
  if (!sessions) return 0;
  return sessions.user.filter(
    (user, session) =>
      seenUser[user] &&
      (straddles(sessions, session, cuts.validation[user]) || straddles(sessions, session, cuts.test[user])),
  ).length;
}
