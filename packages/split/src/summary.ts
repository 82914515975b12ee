import {
  EXCLUDED,
  formatTime,
  perSplit,
  REASONS,
  type Reason,
  reasonCode,
  type Screening,
  type Split,
  TEST,
  TRAIN,
  VALIDATION,
  type Windows,
} from '@chronosplit/core/internal';
import type { Partition } from './partitions';
import type { PlacedUsers } from './split-windows';
import { countTestBefore, PLACES, type SplitTally, tallySplit } from './tally';
import { summarizeTargets, type TargetDistribution, tallyTargets, targetRange } from './target-distribution';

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
  /** For regression. */
  targetDistribution?: TargetDistribution;
  /** For each reason that was looked for, where its windows went. Null for a rule that lacked its input. */
  exclusions: Record<Reason, { total: number; excluded: number; validation: number; test: number } | null>;
  /** The shares reached among seen users' eligible windows. */
  shares: Record<Partition, number>;
  /** The share of test windows that start before the latest training window does. */
  crossUserOverlap: number;
  /** Null when there are no sessions. */
  straddlingSessions: number | null;
}

export function summarizeSplit(
  windows: Windows,
  { truth, target, notApplied = [] }: Screening & { notApplied?: readonly Reason[] },
  placed: PlacedUsers,
): SplitSummary {
  const tally = tallySplit(windows, truth, placed);
  const earlyTests = countTestBefore(windows.start, placed.split, tally.lastStart[TRAIN]);
  const summary = summarizeTally(tally, truth.values, notApplied, earlyTests);
  if (!target) return summary;
  const range = targetRange(target);
  return {
    ...summary,
    targetDistribution: summarizeTargets([tallyTargets(target, placed.split, range)], range),
  };
}

/** `earlyTests` is the number of test windows that start before the latest training window does. */
export function summarizeTally(
  { sums, totals, firstStart, lastEnd }: SplitTally,
  classes: string[],
  notApplied: readonly Reason[],
  earlyTests: number,
): SplitSummary {
  const { seenRows, usersIn, byReason, byClass, seenIneligible } = sums;
  const { seen, unseen, heldOut, heldOutUntested } = totals;
  const rows = [...sums.rows];
  rows[EXCLUDED] = totals.windows - rows[TRAIN] - rows[VALIDATION] - rows[TEST];
  const counts = perSplit((place) => rows[place]);

  const partition = (place: number) => ({
    users: usersIn[place],
    timeRange: timeRange(firstStart[place], lastEnd[place]),
  });
  const exclusion = (code: number) => {
    const [, validation, test, excluded] = byReason.slice(code * PLACES, (code + 1) * PLACES);
    return { total: excluded + validation + test, excluded, validation, test };
  };
  const reached = [TRAIN, VALIDATION, TEST].map((place) => seenRows[place] - seenIneligible[place]);
  const seenEligible =
    reached.reduce((sum, count) => sum + count, exclusion(reasonCode('purged')).total) || 1;
  return {
    counts: { total: totals.windows, ...counts },
    users: { total: seen + unseen, seen, unseen, heldOut, heldOutUntested },
    timeWindow: timeRange(Math.min(...firstStart), Math.max(...lastEnd)),
    partitions: { train: partition(TRAIN), validation: partition(VALIDATION), test: partition(TEST) },
    unseenTestCount: rows[TEST] - seenRows[TEST],
    classes,
    classDistribution: perSplit((place) =>
      Object.fromEntries(classes.map((label, code) => [label, byClass[code * PLACES + place]])),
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
    crossUserOverlap: earlyTests / (counts.test || 1),
    straddlingSessions: totals.sessions ? totals.straddling : null,
  };
}

export function timeRange(start: number, end: number): TimeRange | null {
  return start <= end ? { start: formatTime(start), end: formatTime(end) } : null;
}
