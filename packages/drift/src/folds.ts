import { EXCLUDED, endOf, type Groups, gather, groupRows, indexAll, MISSING, TRAIN } from '@chronosplit/core';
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
  /** The rows that may train, grouped by the first fold for which they end in time. */
  arrivals: Groups;
}

/** Cuts rolling folds with two counting sorts, so the cost does not depend on how many folds there are. */
export function planFolds(timeline: Timeline, settings: FoldSettings): FoldPlan {
  const schedule = scheduleFolds(timeline, settings);
  const { first, count, step, horizon, dataEnd } = schedule;
  const codes = new Int32Array(timeline.start.length);
  const { rows: order, offsets } = groupRows(markPeriods(timeline, schedule, codes), 2 * count);
  const arrivals = groupRows(markArrivals(timeline, schedule, codes), count);

  const lastFoldOf = new Int32Array(timeline.user.values.length).fill(-1);
  const leaving = new Int32Array(count + 1);
  let trainCount = 0;
  const folds = Array.from({ length: count }, (_, index): Fold => {
    const arriving = arrivals.rows.subarray(arrivals.offsets[index], arrivals.offsets[index + 1]);
    admit(timeline, schedule, arriving, lastFoldOf, leaving);
    trainCount += arriving.length - leaving[index];
    const lastPeriod = Math.min(2 * (index + Math.floor(horizon / step)), 2 * count - 1);
    const offset = offsets[2 * index];
    const rows = order.subarray(offset, offsets[lastPeriod + 1]);
    const unseen = timeline.frozen
      ? gather(timeline.frozen.unseen, rows)
      : markUnseen(timeline.user.codes, rows, lastFoldOf, index);
    const start = first + index * step;
    const end = start + horizon;
    return { index, start, end, partial: end > dataEnd, trainCount, rows, offset, unseen };
  });
  return { timeline, settings, schedule, folds, order, arrivals };
}

/** Each step is two periods, parted where an earlier fold ends, so that every fold is a run of periods. */
function markPeriods({ start, truth, frozen }: Timeline, schedule: Schedule, codes: Int32Array): Int32Array {
  const { first, step, horizon } = schedule;
  const [truths, split, rest] = [truth.codes, frozen?.split, horizon % step];
  const skipped = frozen?.skipsExcluded ? EXCLUDED : TRAIN;
  for (let row = 0; row < codes.length; row++) {
    const steps = Math.floor((start[row] - first) / step);
    const into = start[row] - first - steps * step;
    const isOpen = !split || (split[row] !== TRAIN && split[row] !== skipped);
    const isEvaluated = steps >= 0 && into < horizon && truths[row] !== MISSING && isOpen;
    codes[row] = isEvaluated ? 2 * steps + +(into >= rest) : MISSING;
  }
  return codes;
}

function markArrivals(timeline: Timeline, schedule: Schedule, codes: Int32Array): Int32Array {
  const { start, user, eligible } = timeline;
  const { first, step, count, gap, lookback } = schedule;
  const isHeldOut = new Uint8Array(user.values.length);
  for (const code of indexAll(timeline.heldOutUsers, user.values)) isHeldOut[code] = 1;
  const users = user.codes;
  for (let row = 0; row < codes.length; row++) {
    // An instant at T starts too late, although it ends in time.
    const readyAt = Math.max(endOf(timeline, row) + gap, start[row] + 1);
    const fold = Math.max(0, Math.ceil((readyAt - first) / step));
    const isInReach = fold < count && start[row] >= first + fold * step - lookback;
    codes[row] = eligible[row] && isInReach && !isHeldOut[users[row]] ? fold : MISSING;
  }
  return codes;
}

/** Notes until which fold each new training row, and so its user, stays within the lookback. */
function admit(
  { start, user }: Timeline,
  schedule: Schedule,
  rows: Int32Array,
  lastFoldOf: Int32Array,
  leaving: Int32Array,
): void {
  const users = user.codes;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const last = lastFold(schedule, start[row]);
    if (last > lastFoldOf[users[row]]) lastFoldOf[users[row]] = last;
    leaving[last + 1]++;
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
  const rows = arrivals.rows.subarray(arrivals.offsets[oldest], arrivals.offsets[fold.index + 1]);
  if (rows.length === fold.trainCount) return rows;
  return rows.filter((row) => timeline.start[row] >= fold.start - lookback);
}

/**
 * The positions in `fold.rows` that take part in alerts and PSI: all of them, unless the model is frozen.
 * Of a user's training period a frozen model is scored only on what was unfit to train on, which is no
 * fair picture of that period.
 */
export function comparablePositions({ frozen, eligible }: Timeline, { rows }: Fold): Int32Array {
  const positions = new Int32Array(rows.length);
  let size = 0;
  for (let i = 0; i < rows.length; i++) {
    positions[size] = i;
    size += frozen ? +(frozen.split[rows[i]] !== EXCLUDED) | eligible[rows[i]] : 1;
  }
  return positions.subarray(0, size);
}

/** How many of `rows` each class has. */
export function countClasses({ truth }: Timeline, rows: Int32Array): number[] {
  const { codes, values } = truth;
  const counts = new Int32Array(values.length);
  for (let i = 0; i < rows.length; i++) counts[codes[rows[i]]]++;
  return [...counts];
}

/** `n / (classes * count)` over a fold's own training rows. */
export function foldWeights(timeline: Timeline, rows: Int32Array): Record<string, number> {
  const counts = countClasses(timeline, rows);
  const even = rows.length / counts.filter(Boolean).length;
  return Object.fromEntries(
    timeline.truth.values.flatMap((label, code) => (counts[code] ? [[label, even / counts[code]]] : [])),
  );
}
