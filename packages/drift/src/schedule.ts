import { DAY, formatCount, formatTime, InputError, inBlocks, parseDuration } from '@chronosplit/core';
import type { FoldSettings } from './options';
import type { Timeline } from './timeline';

export const MOST_FOLDS = 1000;

/** When the folds are, in microseconds. Fold `k` starts at `first + k * step`. */
export interface Schedule {
  first: number;
  count: number;
  step: number;
  horizon: number;
  /** Infinite when history expands. */
  lookback: number;
  gap: number;
  earliest: number;
  /** The end of the UTC day of the last start with a truth. */
  dataEnd: number;
}

const midnight = (time: number) => Math.floor(time / DAY) * DAY;

export function scheduleFolds({ start, truth, eligible }: Timeline, settings: FoldSettings): Schedule {
  const [earliest, last] = findSpan(start, truth.codes, eligible);
  if (earliest > last) throw new InputError('no_folds', 'No window is eligible.', 'Check the labels.');
  const first = midnight(earliest) + parseDuration(settings.history);
  const step = parseDuration(settings.step);
  const count = Math.floor((last - first) / step) + 1;
  const span = `The windows run from ${formatTime(earliest)} to ${formatTime(last)}`;
  if (count < 1) {
    throw new InputError(
      'no_folds',
      `${span}, so nothing is left to evaluate after ${settings.history} of history.`,
      'Use more data, or give a shorter --history.',
    );
  }
  if (count > MOST_FOLDS) {
    throw new InputError(
      'too_many_folds',
      `${span}, which at a step of ${settings.step} makes ${formatCount(count)} folds; the limit is ${formatCount(MOST_FOLDS)}.`,
      'Give a longer --step. If one of these times is a stray, split again with --since or --until.',
    );
  }
  return {
    first,
    count,
    step,
    horizon: parseDuration(settings.horizon),
    lookback: settings.lookback ? parseDuration(settings.lookback) : Number.POSITIVE_INFINITY,
    gap: parseDuration(settings.gap),
    earliest,
    dataEnd: midnight(last) + DAY,
  };
}

/** The first eligible start, and the last start with a truth. */
function findSpan(start: Float64Array, truths: Int32Array, eligible: Uint8Array): Float64Array {
  const span = Float64Array.of(Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY);
  inBlocks(start.length, (from, to) => {
    for (let row = from; row < to; row++) {
      if (start[row] < span[0] && eligible[row]) span[0] = start[row];
      if (start[row] > span[1] && truths[row] >= 0) span[1] = start[row];
    }
  });
  return span;
}
