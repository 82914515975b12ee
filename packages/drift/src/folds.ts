import {
  EXCLUDED,
  endsOf,
  type Groups,
  gather,
  groupRows,
  inBlocks,
  indexAll,
  TRAIN,
} from '@chronosplit/core';
import type { FoldSettings } from './options';
import { type Schedule, scheduleFolds } from './schedule';
import type { Timeline } from './timeline';

export interface Fold {
  index: number;
  /** It evaluates the windows that start in `[start, end)`, in microseconds since 1970 UTC. */
  start: number;
  end: number;
  partial: boolean;
  trainCount: number;
  /** The rows to evaluate: a view of the plan's `order` from `offset` on. */
  rows: Int32Array;
  offset: number;
  /** For each of `rows`, 1 if the model has not trained on its user. */
  unseen: Uint8Array;
}

export interface FoldPlan {
  timeline: Timeline;
  settings: FoldSettings;
  schedule: Schedule;
  folds: Fold[];
  /** Every row that some fold evaluates, in order of fold. */
  order: Int32Array;
  /** The rows that may train, grouped by the first fold for which they end in time. Sorted when first asked for. */
  arrivals(): Groups;
}

/** Cuts rolling folds with two counting sorts, so the cost does not depend on how many folds there are. */
export function planFolds(timeline: Timeline, settings: FoldSettings): FoldPlan {
  const schedule = scheduleFolds(timeline, settings);
  const { first, count, step, horizon, dataEnd } = schedule;
  const codes = new Int32Array(timeline.start.length);
  const { rows: order, offsets } = groupRows(markPeriods(timeline, schedule, codes), 2 * count);
  // For each fold, how many more training rows it has than the one before.
  const gains = new Int32Array(count + 1);
  markArrivals(timeline, schedule, codes, gains);
  let grouped: Groups | undefined;
  const arrivals = () => {
    grouped ??= groupRows(codes, count);
    return grouped;
  };

  const lastFoldOf = new Int32Array(timeline.user.values.length).fill(-1);
  const findUnseen = (rows: Int32Array, index: number) => {
    if (timeline.frozen) return gather(timeline.frozen.unseen, rows);
    const { rows: all, offsets: from } = arrivals();
    admit(timeline, schedule, all.subarray(from[index], from[index + 1]), lastFoldOf);
    return markUnseen(timeline.user.codes, rows, lastFoldOf, index);
  };
  let trainCount = 0;
  const folds = Array.from({ length: count }, (_, index): Fold => {
    trainCount += gains[index];
    const lastPeriod = Math.min(2 * (index + Math.floor(horizon / step)), 2 * count - 1);
    const offset = offsets[2 * index];
    const rows = order.subarray(offset, offsets[lastPeriod + 1]);
    const start = first + index * step;
    const end = start + horizon;
    return {
      index,
      start,
      end,
      partial: end > dataEnd,
      trainCount,
      rows,
      offset,
      unseen: findUnseen(rows, index),
    };
  });
  return { timeline, settings, schedule, folds, order, arrivals };
}

/** Each step is two periods, parted where an earlier fold ends, so that every fold is a run of periods. */
function markPeriods({ start, truth, frozen }: Timeline, schedule: Schedule, codes: Int32Array): Int32Array {
  const { first, step, horizon } = schedule;
  const [truths, split, rest] = [truth.codes, frozen?.split, horizon % step];
  const skipped = frozen?.skipsExcluded ? EXCLUDED : TRAIN;
  inBlocks(codes.length, (from, to) => {
    for (let row = from; row < to; row++) {
      const steps = Math.floor((start[row] - first) / step);
      const into = start[row] - first - steps * step;
      const isOpen = split === undefined ? 1 : +(split[row] !== TRAIN) & +(split[row] !== skipped);
      const isEvaluated = +(steps >= 0) & +(into < horizon) & +(truths[row] >= 0) & isOpen;
      // All ones, which is `MISSING`, without a branch that would be mispredicted.
      codes[row] = (2 * steps + +(into >= rest)) | (isEvaluated - 1);
    }
  });
  return codes;
}

function markArrivals(timeline: Timeline, schedule: Schedule, codes: Int32Array, gains: Int32Array): void {
  const { start, user, eligible } = timeline;
  const { ends, length } = endsOf(timeline);
  const { first, step, count, gap, lookback } = schedule;
  const mayTrain = new Uint8Array(user.values.length + 1).fill(1);
  for (const code of indexAll(timeline.heldOutUsers, user.values)) mayTrain[code + 1] = 0;
  const users = user.codes;
  const isSliding = Number.isFinite(lookback);
  inBlocks(codes.length, (from, to) => {
    for (let row = from; row < to; row++) {
      const end = ends[row] + length + gap;
      // An instant at T starts too late, although it ends in time.
      const steps = ((end > start[row] ? end : start[row] + 1) - first) / step;
      const fold = steps > 0 ? (steps < count ? Math.ceil(steps) | 0 : count) : 0;
      const trains =
        +(fold < count) &
        +(start[row] >= first + fold * step - lookback) &
        eligible[row] &
        mayTrain[users[row] + 1];
      // By arithmetic, as users who train and users who do not alternate unpredictably.
      codes[row] = fold | (trains - 1);
      gains[fold] += trains;
      if (isSliding && trains) gains[lastFold(schedule, start[row]) + 1]--;
    }
  });
}

/** Notes until which fold each new training row's user stays within the lookback. */
function admit(
  { start, user }: Timeline,
  schedule: Schedule,
  rows: Int32Array,
  lastFoldOf: Int32Array,
): void {
  const users = user.codes;
  for (let i = 0; i < rows.length; i++) {
    const last = lastFold(schedule, start[rows[i]]);
    if (last > lastFoldOf[users[rows[i]]]) lastFoldOf[users[rows[i]]] = last;
  }
}

/** The last fold whose lookback reaches a window. */
export function lastFold({ first, step, count, lookback }: Schedule, start: number): number {
  return Math.min(count - 1, Math.floor((start + lookback - first) / step));
}

function markUnseen(users: Int32Array, rows: Int32Array, lastFoldOf: Int32Array, fold: number): Uint8Array {
  const unseen = new Uint8Array(rows.length);
  for (let i = 0; i < rows.length; i++) unseen[i] = +(lastFoldOf[users[rows[i]]] < fold);
  return unseen;
}

/** The rows that a fold trains on. With expanding history this is a view, not a copy. */
export function trainingRows({ timeline, schedule, arrivals }: FoldPlan, fold: Fold): Int32Array {
  const { step, lookback } = schedule;
  const oldest = Math.max(0, fold.index - Math.ceil(lookback / step));
  const { rows: all, offsets } = arrivals();
  const rows = all.subarray(offsets[oldest], offsets[fold.index + 1]);
  if (rows.length === fold.trainCount) return rows;
  return rows.filter((row) => timeline.start[row] >= fold.start - lookback);
}

/**
 * The positions in `fold.rows` that take part in alerts and PSI, if a frozen model leaves some out.
 * Of a user's training period a frozen model is scored only on what was unfit to train on, which is no
 * fair picture of that period.
 */
export function comparablePositions({ frozen, eligible }: Timeline, { rows }: Fold): Int32Array | undefined {
  if (!frozen) return undefined;
  const positions = new Int32Array(rows.length);
  return positions.subarray(0, listComparable(rows, frozen.split, eligible, positions));
}

function listComparable(
  rows: Int32Array,
  split: Uint8Array,
  eligible: Uint8Array,
  positions: Int32Array,
): number {
  let size = 0;
  for (let i = 0; i < rows.length; i++) {
    positions[size] = i;
    size += +(split[rows[i]] !== EXCLUDED) | eligible[rows[i]];
  }
  return size;
}

/** How many of `rows` each class has. */
export function countClasses({ truth }: Timeline, rows: Int32Array): number[] {
  const { codes, values } = truth;
  const counts = new Int32Array(values.length);
  addCodes(codes, rows, counts);
  return [...counts];
}

function addCodes(codes: Int32Array, rows: Int32Array, counts: Int32Array): void {
  for (let i = 0; i < rows.length; i++) counts[codes[rows[i]]]++;
}

/** `n / (classes * count)` over a fold's own training rows. */
export function foldWeights(timeline: Timeline, rows: Int32Array): Record<string, number> {
  const counts = countClasses(timeline, rows);
  const even = rows.length / counts.filter(Boolean).length;
  return Object.fromEntries(
    timeline.truth.values.flatMap((label, code) => (counts[code] ? [[label, even / counts[code]]] : [])),
  );
}
