import type { Metric } from '../registry';

/** A block of checked rows that have a true label, with one model's output. The arrays may be longer than `size`. */
export interface Rows {
  size: number;
  /** The pool of units that each row is left out with; see `intervals.ts`. */
  pool: Int32Array;
  truth: Int32Array;
  /** Twice the predicted class, plus 1 if rejected. Abstaining predicts one past the last class. */
  outcome: Int32Array;
  confidence: Float64Array;
  /** The probability of class `k` for row `i` is at `k * stride + i`. */
  probabilities: Float64Array;
  stride: number;
  brier: Float64Array;
  logLoss: Float64Array;
  /** For regression: the truth less the layout's `centre`, and the prediction less the truth. */
  target: Float64Array;
  error: Float64Array;
}

/** How much a statistic must keep for one way of grouping the rows. */
export interface Shape {
  groupCount: number;
  poolCount: number;
  classCount: number;
  hasProbabilities: boolean;
  /** False for single users, of whom there may be millions. They get no curves. */
  isDetailed: boolean;
  /** How many bins a class's scores are counted in, or null to keep every score. */
  scoreBins: number | null;
  /** The same for the counts by pool, which only intervals use. */
  poolBins: number;
  /** Of two classes, the positive one. */
  positive: number | null;
}

/** How far a metric moves when each unit is left out. */
export interface Deviations {
  values: Float64Array;
  /** How many units each value stands for, if not one. */
  counts?: Float64Array;
}

/** One statistic of one slice: its total, and the jackknife's deviations for any metric of it. */
export interface SliceStatistic<Total> {
  total: Total;
  /** For each pool that has rows, in order. */
  withoutEachPool(metric: Metric<Total>): Deviations;
  /** For each of the slice's own rows, in order. */
  withoutEachRow(metric: Metric<Total>, rows: HeldRows): Deviations;
  /** The same for rows that were not held. The metric's standard error is at most the mean of the parts'. */
  withoutAnyRow(metric: Metric<Total>): Deviations[];
}

/** Some blocks of rows, each with the positions of those that are in a slice. */
export interface HeldRows {
  count: number;
  blocks: { rows: Rows; positions: Int32Array }[];
}

/** What rows add up to, by group. Its state is plain data, and the same for any order or sharding of the rows. */
export interface Statistic<State> {
  create(shape: Shape): State;
  /** A row whose group is negative is in none. */
  add(state: State, shape: Shape, rows: Rows, group: Int32Array): void;
  /** `groupOf` says where each group of `from` is in `into`, unless they are the same. */
  merge(into: State, from: State, shape: Shape, groupOf?: Int32Array): void;
}

/** A metric's deviation for each held row, given its value without one. */
export function mapHeldRows(
  { count, blocks }: HeldRows,
  deviation: (rows: Rows, row: number) => number,
): Deviations {
  const values = new Float64Array(count);
  let next = 0;
  for (const { rows, positions } of blocks)
    for (let i = 0; i < positions.length; i++) values[next++] = deviation(rows, positions[i]);
  return { values };
}

/** The most rows in a block: few enough to stay in the CPU cache. */
export const BLOCK_ROWS = 2048;
