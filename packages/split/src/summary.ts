import {
  ELIGIBLE,
  EXCLUDED,
  endOf,
  formatTime,
  MISSING,
  perSplit,
  REASONS,
  type Reason,
  reasonCode,
  type Screening,
  SPLITS,
  type Split,
  TEST,
  TRAIN,
  VALIDATION,
  type Windows,
} from '@chronosplit/core';
import { straddles } from './cuts';
import type { Assignment } from './split-windows';

export type Partition = Exclude<Split, 'excluded'>;
export const PARTITIONS = SPLITS.slice(0, EXCLUDED) as Partition[];

export interface TimeRange {
  start: string;
  end: string;
}

export interface SplitSummary {
  counts: Record<Split | 'total', number>;
  users: { total: number; seen: number; unseen: number; heldOut: number; heldOutUntested: number };
  /** From the earliest start to the latest end of all valid windows in range. */
  timeWindow: TimeRange | null;
  partitions: Record<Partition, { users: number; timeRange: TimeRange | null }>;
  /** How many of the test windows belong to unseen users. */
  unseenTestCount: number;
  classes: string[];
  classDistribution: Record<Split, Record<string, number>>;
  /** For each reason that was looked for, where its windows went. Null for a rule that lacked its input. */
  exclusions: Record<Reason, { total: number; excluded: number; validation: number; test: number } | null>;
  /** The shares reached among seen users' eligible windows. */
  shares: Record<Partition, number>;
  /** The share of test windows that start before the latest training window does. */
  crossUserOverlap: number;
  /** Null when there are no sessions. */
  straddlingSessions: number | null;
}

const PLACES = SPLITS.length;

/** One pass over the rows; each array is indexed by its subject times `PLACES`, plus the split code. */
function tally(windows: Windows, truth: Screening['truth'], { split, reason, unseen }: Assignment) {
  const [users, classes] = [windows.user.codes, truth.codes];
  const byReason = new Int32Array(REASONS.length * PLACES);
  const byClass = new Int32Array(truth.values.length * PLACES);
  const byUser = new Int32Array(windows.user.values.length * PLACES);
  const seenIneligible = new Int32Array(PLACES);
  const firstStart = new Float64Array(PLACES).fill(Number.POSITIVE_INFINITY);
  const lastStart = new Float64Array(PLACES).fill(Number.NEGATIVE_INFINITY);
  const lastEnd = lastStart.slice();
  for (let row = 0; row < split.length; row++) {
    const place = split[row];
    if (reason[row] !== ELIGIBLE) {
      byReason[reason[row] * PLACES + place]++;
      if (windows.dropped[row] !== 0) continue;
      seenIneligible[place] += unseen[row] ^ 1;
    }
    byUser[users[row] * PLACES + place]++;
    const label = classes[row];
    if (label !== MISSING) byClass[label * PLACES + place]++;
    const start = windows.start[row];
    const end = endOf(windows, row);
    if (start < firstStart[place]) firstStart[place] = start;
    if (start > lastStart[place]) lastStart[place] = start;
    if (end > lastEnd[place]) lastEnd[place] = end;
  }
  return { byReason, byClass, byUser, seenIneligible, firstStart, lastStart, lastEnd };
}

export function summarizeSplit(
  windows: Windows,
  { truth, notApplied = [] }: Screening & { notApplied?: readonly Reason[] },
  assignment: Assignment,
): SplitSummary {
  const { byReason, byClass, byUser, seenIneligible, firstStart, lastStart, lastEnd } = tally(
    windows,
    truth,
    assignment,
  );
  const [rows, seenRows, usersIn] = [
    [0, 0, 0, 0],
    [0, 0, 0, 0],
    [0, 0, 0, 0],
  ];
  const heldOut = new Set(assignment.heldOutUsers);
  const users = { total: 0, seen: 0, unseen: 0, heldOut: 0, heldOutUntested: 0 };
  windows.user.values.forEach((name, user) => {
    const isSeen = assignment.seenUser[user];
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
    if (!heldOut.has(name)) return;
    users.heldOut++;
    if (byUser[user * PLACES + TEST] === 0) users.heldOutUntested++;
  });
  users.total = users.seen + users.unseen;
  rows[EXCLUDED] = windows.count - rows[TRAIN] - rows[VALIDATION] - rows[TEST];
  const counts = perSplit((place) => rows[place]);

  const partition = (place: number) => ({
    users: usersIn[place],
    timeRange: timeRange(firstStart[place], lastEnd[place]),
  });
  const exclusion = (code: number) => {
    const [, validation, test, excluded] = byReason.subarray(code * PLACES, (code + 1) * PLACES);
    return { total: excluded + validation + test, excluded, validation, test };
  };
  const reached = [TRAIN, VALIDATION, TEST].map((place) => seenRows[place] - seenIneligible[place]);
  const seenEligible =
    reached.reduce((sum, count) => sum + count, exclusion(reasonCode('purged')).total) || 1;
  return {
    counts: { total: windows.count, ...counts },
    users,
    timeWindow: timeRange(Math.min(...firstStart), Math.max(...lastEnd)),
    partitions: { train: partition(TRAIN), validation: partition(VALIDATION), test: partition(TEST) },
    unseenTestCount: rows[TEST] - seenRows[TEST],
    classes: truth.values,
    classDistribution: perSplit((place) =>
      Object.fromEntries(truth.values.map((label, code) => [label, byClass[code * PLACES + place]])),
    ),
    exclusions: Object.fromEntries(
      REASONS.flatMap((name, code) =>
        name ? [[name, notApplied.includes(name) ? null : exclusion(code)]] : [],
      ),
    ) as SplitSummary['exclusions'],
    shares: {
      train: reached[TRAIN] / seenEligible,
      validation: reached[VALIDATION] / seenEligible,
      test: reached[TEST] / seenEligible,
    },
    crossUserOverlap: countTestBefore(windows, assignment.split, lastStart[TRAIN]) / (counts.test || 1),
    straddlingSessions: countStraddling(windows, assignment),
  };
}

function timeRange(start: number, end: number): TimeRange | null {
  return start <= end ? { start: formatTime(start), end: formatTime(end) } : null;
}

function countTestBefore({ start }: Windows, split: Uint8Array, time: number): number {
  let count = 0;
  // Without a branch: rows of different partitions alternate unpredictably.
  for (let row = 0; row < split.length; row++) count += +(split[row] === TEST) & +(start[row] < time);
  return count;
}

function countStraddling({ sessions }: Windows, { cuts, seenUser }: Assignment): number | null {
  if (!sessions?.user.length) return null;
  return sessions.user.filter(
    (user, session) =>
      seenUser[user] &&
      (straddles(sessions, session, cuts.validation[user]) || straddles(sessions, session, cuts.test[user])),
  ).length;
}
