import {
  DAY,
  formatCount,
  formatTime,
  InputError,
  inBlocks,
  msg,
  option,
  parseDuration,
} from '@chronosplit/core/internal';
import type { FoldSettings } from './options';
import { addPeriods, meanLength, monthsIn, startOfDay, startOfMonth } from './periods';
import type { Timeline } from './timeline';

const MAX_FOLDS = 1000;

/** When the folds are, in microseconds. Fold `k` evaluates `[starts[k], ends[k])`. */
export interface Schedule {
  starts: Float64Array;
  ends: Float64Array;
  /** How many folds have started, and how many have ended, by a time. */
  started(time: number): number;
  ended(time: number): number;
  /** Infinite when history expands. */
  lookback: number;
  gap: number;
  earliest: number;
  /** The end of the UTC day of the last window. */
  dataEnd: number;
}

export function scheduleFolds(timeline: Timeline, valid: Uint8Array, settings: FoldSettings): Schedule {
  const { history, step, horizon } = settings;
  const [earliest, last] = findSpan(timeline.start, valid, timeline.eligible);
  if (earliest > last) {
    throw timeline.log
      ? new InputError(
          'no_folds',
          'No row is left to monitor.',
          msg`Check ${option('since')}, ${option('until')} and the times.`,
        )
      : new InputError('no_folds', 'No window is eligible.', 'Check the labels.');
  }
  let first = addPeriods(startOfDay(earliest), history);
  // A log has its first rows in a fold, and a model gets no less history than was asked for.
  if (monthsIn(step) && first !== startOfMonth(first))
    first = addPeriods(startOfMonth(first), '1mo', timeline.log ? 0 : 1);
  const span = `The windows run from ${formatTime(earliest)} to ${formatTime(last)}`;
  if (first > last) {
    throw new InputError(
      'no_folds',
      `${span}, so nothing is left to evaluate after ${history} of history.`,
      msg`Use more data, or give a shorter ${option('history')}.`,
    );
  }
  let count = Math.floor((last - first) / meanLength(step)) + 2;
  while (addPeriods(first, step, count - 1) > last) count--;
  if (count > MAX_FOLDS) {
    throw new InputError(
      'too_many_folds',
      `${span}, which at a step of ${step} makes ${formatCount(count)} folds; the limit is ${formatCount(MAX_FOLDS)}.`,
      msg`Give a longer ${option('step')}. If one of these times is a stray, ${boundTimes(timeline)}.`,
    );
  }
  const starts = new Float64Array(count).map((_, fold) => addPeriods(first, step, fold));
  const ends = starts.map((start) => addPeriods(start, horizon));
  return {
    starts,
    ends,
    started: counter(starts, meanLength(step)),
    ended: counter(ends, meanLength(step)),
    lookback: settings.lookback ? parseDuration(settings.lookback) : Number.POSITIVE_INFINITY,
    gap: parseDuration(settings.gap),
    earliest,
    dataEnd: startOfDay(last) + DAY,
  };
}

export const boundTimes = ({ log }: Timeline) =>
  msg`${log ? 'give' : 'split again with'} ${option('since')} or ${option('until')}`;

/** Counts the ascending `times` up to a time. They are about `spacing` apart, so a guess is close. */
function counter(times: Float64Array, spacing: number): (time: number) => number {
  const [first, size, rate] = [times[0], times.length, 1 / spacing];
  return (time) => {
    const guess = (time - first) * rate + 1;
    let count = guess > 0 ? (guess < size ? guess | 0 : size) : 0;
    while (count < size && times[count] <= time) count++;
    while (count > 0 && times[count - 1] > time) count--;
    return count;
  };
}

/** The first eligible start, and the last valid one. */
function findSpan(start: Float64Array, valid: Uint8Array, eligible: Uint8Array): Float64Array {
  const span = Float64Array.of(Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY);
  inBlocks(start.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (start[row] < span[0] && eligible[row]) span[0] = start[row];
      if (start[row] > span[1] && valid[row]) span[1] = start[row];
    }
  });
  return span;
}
