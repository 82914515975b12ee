import {
  type LeakingFeatures,
  leakWarnings,
  type SampledTruth,
  testFeatures,
} from '@chronosplit/audit/internal';
import { type MemoryTable, sampleRows, spreadRows, TRAIN, type Warning } from '@chronosplit/core/internal';
import type { SplitPlan } from './decide';

export interface FeatureChoice {
  /** The columns to give a model. */
  features: string[];
  /** The columns that are not features because they give the label away. */
  leftOutFeatures: string[];
}

export interface ChosenFeatures extends FeatureChoice {
  warnings: Warning[];
}

/** A generator that yields requests for `readRows`, so that the same code serves synchronous and asynchronous tables. */
type CellRequests<Result> = Generator<[columns: string[], rows: number[]], Result, (string | null)[][]>;
export type FeatureReview = CellRequests<ChosenFeatures>;

interface TrainingRows {
  split: Uint8Array;
  trainCount: number;
  /** The labels of some ascending rows, in that order. */
  labelsAt(rows: number[]): SampledTruth;
}

/** `labelsAt` for a whole column. */
export const labelsOf =
  (labels: SampledTruth) =>
  (rows: number[]): SampledTruth =>
    'codes' in labels
      ? { codes: rows.map((row) => labels.codes[row]) }
      : Float64Array.from(rows, (row) => labels[row]);

/**
 * Tests the features on a sample of the training rows that is cheap to read. That may hold only a few users or
 * days, so what it flags is tested again on rows from all over the table.
 */
export function* reviewFeatures(
  plan: SplitPlan,
  { split, trainCount, labelsAt }: TrainingRows,
): FeatureReview {
  const { features, label, task } = plan.mapping;
  if (task === 'none') return { features, leftOutFeatures: [], warnings: [] };
  function* test(columns: string[], positions: number[]): CellRequests<LeakingFeatures> {
    const rows = trainingRows(split, positions);
    const cells = yield [columns, rows];
    return testFeatures({ features: columns, rows: [...rows.keys()], cells }, labelsAt(rows), label);
  }
  const first = sampleRows(trainCount);
  const found = yield* test(features, first);
  const suspects = features.filter(
    (name) => found.determining.includes(name) || found.correlated.includes(name),
  );
  if (suspects.length === 0 || first.length === trainCount) return leaveOutLeaks(plan, found);
  const confirmed = yield* test(suspects, spreadRows(trainCount));
  return leaveOutLeaks(plan, { ...confirmed, namedLikeLabel: found.namedLikeLabel });
}

/** Runs a review on a table in memory. */
export function runTableReview(table: MemoryTable, review: FeatureReview): ChosenFeatures {
  let step = review.next();
  while (!step.done) step = review.next(table.readRows(...step.value));
  return step.value;
}

/** The rows at some ascending positions among the training rows. */
function trainingRows(split: Uint8Array, positions: readonly number[]): number[] {
  let row = 0;
  let passed = 0;
  return positions.map((position) => {
    // Without a branch: rows of different partitions alternate unpredictably.
    while (passed <= position) passed += +(split[row++] === TRAIN);
    return row - 1;
  });
}

/** A flagged column stays if the features were listed, if it was a feature before, or if no other would be left. */
function leaveOutLeaks(
  { mapping, options, earlierFeatures }: SplitPlan,
  found: LeakingFeatures,
): ChosenFeatures {
  const flagged = [...found.determining, ...found.namedLikeLabel];
  const isLeftOut = (name: string) =>
    earlierFeatures?.leftOutFeatures?.includes(name) ||
    (flagged.includes(name) && !earlierFeatures?.features?.includes(name));
  const leftOutFeatures =
    options.features || mapping.features.every(isLeftOut) ? [] : mapping.features.filter(isLeftOut);
  return {
    features: mapping.features.filter((name) => !leftOutFeatures.includes(name)),
    leftOutFeatures,
    warnings: leakWarnings(found, mapping.label, leftOutFeatures),
  };
}
