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
  const { count, start, dropped } = windows;
  const [users, classes] = [windows.user.codes, truth.codes];
  const byReason = new Float64Array(REASONS.length * PLACES);
  const byReasonUnseen = new Float64Array(REASONS.length * PLACES);
  const byClass = new Int32Array(truth.values.length * PLACES);
  const byUser = new Int32Array(windows.user.values.length * PLACES);
  const firstStart = new Float64Array(PLACES).fill(Number.POSITIVE_INFINITY);
  const lastStart = new Float64Array(PLACES).fill(Number.NEGATIVE_INFINITY);
  const lastEnd = lastStart.slice();
  for (let row = 0; row < count; row++) {
    const place = split[row];
    byReason[reason[row] * PLACES + place]++;
    if (dropped[row] !== 0) continue;
    byReasonUnseen[reason[row] * PLACES + place] += unseen[row];
    byUser[users[row] * PLACES + place]++;
    if (classes[row] !== MISSING) byClass[classes[row] * PLACES + place]++;
    const end = endOf(windows, row);
    if (start[row] < firstStart[place]) firstStart[place] = start[row];
    if (start[row] > lastStart[place]) lastStart[place] = start[row];
    if (end > lastEnd[place]) lastEnd[place] = end;
  }
  return { byReason, byReasonUnseen, byClass, byUser, firstStart, lastStart, lastEnd };
}

export function summarizeSplit(
  windows: Windows,
  { truth, notApplied = [] }: Screening & { notApplied?: readonly Reason[] },
  assignment: Assignment,
): SplitSummary {
  const { byReason, byReasonUnseen, byClass, byUser, firstStart, lastStart, lastEnd } = tally(
    windows,
    truth,
    assignment,
  );
  const column = <Cells extends Int32Array | Float64Array>(cells: Cells, place: number) =>
    cells.filter((_, index) => index % PLACES === place) as Cells;
  const counts = perSplit((place) => sum(column(byReason, place)));

  const partition = (place: number) => ({
    users: column(byUser, place).filter(Boolean).length,
    timeRange: timeRange(firstStart[place], lastEnd[place]),
  });
  const exclusion = (code: number) => {
    const [, validation, test, excluded] = byReason.subarray(code * PLACES, (code + 1) * PLACES);
    return { total: excluded + validation + test, excluded, validation, test };
  };
  const ofSeen = (code: number, place: number) =>
    byReason[code * PLACES + place] - byReasonUnseen[code * PLACES + place];
  const reached = [TRAIN, VALIDATION, TEST].map((place) => ofSeen(ELIGIBLE, place));
  const seenEligible = sum(reached) + ofSeen(reasonCode('purged'), EXCLUDED) || 1;

  const heldOut = new Set(assignment.heldOutUsers);
  const untested = windows.user.values.filter(
    (name, user) => !byUser[user * PLACES + TEST] && heldOut.has(name),
  );
  const seen = sum(assignment.seenUser);
  let total = 0;
  for (let at = 0; at < byUser.length; at += PLACES) {
    if (byUser[at + TRAIN] || byUser[at + VALIDATION] || byUser[at + TEST] || byUser[at + EXCLUDED]) total++;
  }
  return {
    counts: { total: windows.count, ...counts },
    users: { total, seen, unseen: total - seen, heldOut: heldOut.size, heldOutUntested: untested.length },
    timeWindow: timeRange(Math.min(...firstStart), Math.max(...lastEnd)),
    partitions: { train: partition(TRAIN), validation: partition(VALIDATION), test: partition(TEST) },
    unseenTestCount: sum(column(byReasonUnseen, TEST)),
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

function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

function timeRange(start: number, end: number): TimeRange | null {
  return start <= end ? { start: formatTime(start), end: formatTime(end) } : null;
}

function countTestBefore({ start }: Windows, split: Uint8Array, time: number): number {
  let count = 0;
  // Without a branch: rows of different partitions alternate unpredictably.
  for (let row = 0; row < split.length; row++)
    count += Number(split[row] === TEST) & Number(start[row] < time);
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
