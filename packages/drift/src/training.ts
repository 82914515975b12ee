// What a model that is refitted for each fold trains on.
import { endsOf, type Groups, groupRows, inBlocks, indexAll } from '@chronosplit/core/internal';
import type { Fold, FoldPlan } from './folds';
import type { Schedule } from './schedule';
import type { Timeline } from './timeline';

export function planTraining(timeline: Timeline, schedule: Schedule) {
  const { start, user } = timeline;
  const foldCount = schedule.starts.length;
  const counts = new Int32Array(foldCount + 1);
  const firstFolds = timeline.log ? new Int32Array(0) : markArrivals(timeline, schedule, counts);
  for (let fold = 1; fold < foldCount; fold++) counts[fold] += counts[fold - 1];
  let grouped: Groups | undefined;
  const arrivals = () => {
    grouped ??= groupRows(firstFolds, foldCount);
    return grouped;
  };
  // Until which fold each user has a training row within the lookback.
  const lastFoldOf = new Int32Array(user.values.length).fill(-1);

  /** Takes the folds in order. */
  function findUnseen(rows: Int32Array, fold: number): Uint8Array {
    const { rows: all, offsets } = arrivals();
    const users = user.codes;
    for (let i = offsets[fold]; i < offsets[fold + 1]; i++) {
      const last = lastFold(schedule, start[all[i]]);
      if (last > lastFoldOf[users[all[i]]]) lastFoldOf[users[all[i]]] = last;
    }
    const unseen = new Uint8Array(rows.length);
    for (let i = 0; i < rows.length; i++) unseen[i] = +(lastFoldOf[users[rows[i]]] < fold);
    return unseen;
  }
  return { counts, arrivals, findUnseen };
}

/** Gives the first fold that trains on each row, and adds to `gains` how many more rows each has than the last. */
function markArrivals(timeline: Timeline, schedule: Schedule, gains: Int32Array): Int32Array {
  const { start, user, eligible } = timeline;
  const { ends, length } = endsOf(timeline);
  const { starts, started, gap, lookback } = schedule;
  const mayTrain = new Uint8Array(user.values.length + 1).fill(1);
  for (const code of indexAll(timeline.heldOutUsers, user.values)) mayTrain[code + 1] = 0;
  const users = user.codes;
  const isSliding = Number.isFinite(lookback);
  const firstFolds = new Int32Array(start.length);
  inBlocks(start.length, (from, to) => {
    for (let row = from; row < to; row++) {
      // An instant at T starts too late, although it ends in time.
      const fold = started(Math.max(ends[row] + length + gap - 1, start[row]));
      const isInTime = fold < starts.length && start[row] >= starts[fold] - lookback;
      const trains = +isInTime & eligible[row] & mayTrain[users[row] + 1];
      // By arithmetic, as users who train and users who do not alternate unpredictably.
      firstFolds[row] = fold | (trains - 1);
      gains[fold] += trains;
      if (isSliding && trains) gains[lastFold(schedule, start[row]) + 1]--;
    }
  });
  return firstFolds;
}

/** The last fold whose lookback reaches a window. */
export const lastFold = ({ started, lookback }: Schedule, start: number) => started(start + lookback) - 1;

/** The rows that a fold trains on. With expanding history this is a view, not a copy. */
export function trainingRows({ timeline, schedule, arrivals }: FoldPlan, fold: Fold): Int32Array {
  const from = fold.start - schedule.lookback;
  const { rows: all, offsets } = arrivals();
  const rows = all.subarray(offsets[schedule.started(from)], offsets[fold.index + 1]);
  return rows.length === fold.trainCount ? rows : rows.filter((row) => timeline.start[row] >= from);
}

/** How many of `rows` have a truth, how many of those `unseen` marks, and how many each class has. */
export function countTruths({ truth: { codes, values } }: Timeline, rows: Int32Array, unseen?: Uint8Array) {
  // The first count is of rows that have no truth. A regression has the code 0, but no class.
  const counts = new Int32Array(values.length + 2);
  const labelledUnseen = addTruths(counts, codes, rows, unseen ?? new Uint8Array(rows.length));
  return { labelled: rows.length - counts[0], unseen: labelledUnseen, byClass: [...counts.subarray(1, -1)] };
}

function addTruths(counts: Int32Array, codes: Int32Array, rows: Int32Array, unseen: Uint8Array): number {
  let unseenCount = 0;
  for (let i = 0; i < rows.length; i++) {
    const code = codes[rows[i]];
    counts[code + 1]++;
    unseenCount += unseen[i] & +(code >= 0);
  }
  return unseenCount;
}

/** `n / (classes * count)` over a fold's own training rows. */
export function foldWeights(timeline: Timeline, rows: Int32Array): Record<string, number> {
  const counts = countTruths(timeline, rows).byClass;
  const even = rows.length / counts.filter(Boolean).length;
  return Object.fromEntries(
    timeline.truth.values.flatMap((label, code) => (counts[code] ? [[label, even / counts[code]]] : [])),
  );
}
