import {
  EXCLUDED,
  type Groups,
  gather,
  groupRows,
  inBlocks,
  MISSING,
  TRAIN,
} from '@chronosplit/core/internal';
import type { FoldSettings } from './options';
import { startOfDay } from './periods';
import { type Schedule, scheduleFolds } from './schedule';
import { sharedCopier } from './shared-copies';
import { type Timeline, validWindows } from './timeline';
import { planTraining } from './training';

export interface Fold {
  index: number;
  /** It holds the windows that start in `[start, end)`, in microseconds since 1970 UTC. */
  start: number;
  end: number;
  /** Whether it reaches beyond the days that the data cover. */
  partial: boolean;
  trainCount: number;
  /** All its rows, but for those that a frozen model trained on. */
  windows: Int32Array;
  /** Those of them that the model predicts: a view of the plan's `order` from `offset` on. */
  rows: Int32Array;
  offset: number;
  /** For each of `rows`, 1 if the model has not trained on its user. A log need not say. */
  unseen?: Uint8Array;
}

/** Where every row went. The counts from `inFolds` on add up to `total`. */
export interface WindowCounts {
  total: number;
  /** Of those in folds: without a label, and without a prediction. */
  unlabelled: number;
  unscored: number;
  inFolds: number;
  /** Before the first fold. */
  history: number;
  /** After the first fold began, but a frozen model trained on them. */
  trained: number;
  /** Where the horizon is shorter than the step. */
  betweenFolds: number;
  /** Invalid, or outside `since` and `until`. */
  dropped: number;
}

export interface FoldPlan {
  timeline: Timeline;
  settings: FoldSettings;
  schedule: Schedule;
  folds: Fold[];
  counts: WindowCounts;
  /** Every row that the model predicts, in order of fold. */
  order: Int32Array;
  /** The rows that may train, grouped by the first fold for which they end in time. Sorted when first asked for. */
  arrivals(): Groups;
}

/** Cuts rolling folds with counting sorts, so the cost does not depend on how many folds there are. */
export function planFolds(timeline: Timeline, settings: FoldSettings): FoldPlan {
  const valid = validWindows(timeline);
  const schedule = scheduleFolds(timeline, valid, settings);
  const { starts, ends, started, ended, earliest, dataEnd } = schedule;
  const { periods, ...placed } = markPeriods(timeline, valid, schedule);
  const sorted = groupRows(periods, 2 * starts.length + 1);
  const all = { ...sorted, rows: sharedCopier(sorted.rows.length)(sorted.rows) };
  const left = leaveOutUnscored(timeline, periods);
  const scored = left.unscored ? groupRows(periods, 2 * starts.length + 1) : all;
  const training = planTraining(timeline, schedule);

  const folds = Array.from(starts, (start, index): Fold => {
    const end = ends[index];
    const [from, to] = [start, end].map((time) => started(time) + ended(time));
    const within = ({ rows, offsets }: Groups) => rows.subarray(offsets[from], offsets[to]);
    const windows = within(all);
    const rows = scored === all ? windows : within(scored);
    const known = timeline.log ?? timeline.frozen;
    return {
      index,
      start,
      end,
      partial: end > dataEnd || start < startOfDay(earliest),
      trainCount: training.counts[index],
      windows,
      rows,
      offset: scored.offsets[from],
      unseen: known ? known.unseen && gather(known.unseen, rows) : training.findUnseen(rows, index),
    };
  });
  const counts = { total: valid.length, ...left, inFolds: all.rows.length, ...placed };
  return { timeline, settings, schedule, folds, counts, order: scored.rows, arrivals: training.arrivals };
}

/** Time is cut into periods wherever a fold starts or ends, so that every fold is a run of periods. */
function markPeriods({ start, frozen }: Timeline, valid: Uint8Array, schedule: Schedule) {
  const { starts, ends, started, ended } = schedule;
  const periods = new Int32Array(start.length).fill(MISSING);
  const split = frozen?.split;
  let [history, trained, betweenFolds, dropped] = [0, 0, 0, 0];
  inBlocks(periods.length, (from, to) => {
    // Rows mostly come in order of time, so a period is looked up only for a row outside the last one.
    let begun = 0;
    let over = 0;
    let since = 0;
    let until = 0;
    for (let row = from; row < to; row++) {
      if (!valid[row]) {
        dropped++;
        continue;
      }
      const time = start[row];
      if (time < since || time >= until) {
        begun = started(time);
        over = ended(time);
        since = Math.max(begun ? starts[begun - 1] : -Infinity, over ? ends[over - 1] : -Infinity);
        until = Math.min(
          begun < starts.length ? starts[begun] : Infinity,
          over < ends.length ? ends[over] : Infinity,
        );
      }
      if (begun === 0) history++;
      else if (split !== undefined && split[row] === TRAIN) trained++;
      else if (over === begun) betweenFolds++;
      else periods[row] = begun + over;
    }
  });
  return { periods, history, trained, betweenFolds, dropped };
}

/** Takes the windows that the model does not predict out of `periods`. */
function leaveOutUnscored({ truth, frozen, scoresUnlabelled }: Timeline, periods: Int32Array) {
  const split = frozen?.skipsExcluded ? frozen.split : undefined;
  let [unlabelled, unscored] = [0, 0];
  const { codes } = truth;
  inBlocks(periods.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (periods[row] < 0) continue;
      const isLabelled = codes[row] >= 0;
      if (!isLabelled) unlabelled++;
      if (isLabelled ? split?.[row] !== EXCLUDED : scoresUnlabelled) continue;
      unscored++;
      periods[row] = MISSING;
    }
  });
  return { unlabelled, unscored };
}
