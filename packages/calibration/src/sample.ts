import { inBlocks, MISSING } from '@chronosplit/core/internal';
import type { Floats } from '@chronosplit/metrics/internal';
import { FLOOR } from './probabilities';

/** Probabilities row after row: class `k` of row `i` is at `i * classCount + k`. */
export interface ScoredRows {
  classCount: number;
  probabilities: Float64Array;
  /** See `logsOf`. */
  logs?: Float64Array;
}

/** Scored windows with their truths. */
export interface Sample extends ScoredRows {
  truth: Int32Array;
  start: Float64Array;
}

/** The logarithms of the probabilities, worked out once for all the temperatures that are tried on them. */
export function logsOf(rows: ScoredRows): Float64Array {
  rows.logs ??= logarithms(rows.probabilities);
  return rows.logs;
}

function logarithms(probabilities: Float64Array): Float64Array {
  const logs = new Float64Array(probabilities.length);
  for (let at = 0; at < logs.length; at++) logs[at] = Math.log(Math.max(probabilities[at], FLOOR));
  return logs;
}

export const withProbabilities = (
  { classCount, truth, start }: Sample,
  probabilities: Float64Array,
): Sample => ({
  classCount,
  probabilities,
  logs: undefined,
  truth,
  start,
});

/** The windows from `from` up to `to`, without copying them. */
export function sliceSample(sample: Sample, from: number, to = sample.truth.length): Sample {
  const { classCount } = sample;
  return {
    classCount,
    probabilities: sample.probabilities.subarray(from * classCount, to * classCount),
    logs: sample.logs?.subarray(from * classCount, to * classCount),
    truth: sample.truth.subarray(from, to),
    start: sample.start.subarray(from, to),
  };
}

export const windowsIn = (parts: readonly Sample[]) =>
  parts.reduce((sum, { truth }) => sum + truth.length, 0);

/** The planned rows; `truth` indexes `columns`, and is `MISSING` for a class that the model lacks. */
export interface ScoredWindows {
  columns: readonly Floats[];
  truth: Int32Array;
  start: Float64Array;
}

/**
 * The usable rows among time-ordered `rows`. Equal starts are ordered by content, because floating-point
 * sums would otherwise depend on the order of the input.
 */
export function usableRows({ columns, truth, start }: ScoredWindows, rows: Int32Array): Int32Array {
  let plain = 0;
  while (
    plain < rows.length &&
    truth[rows[plain]] !== MISSING &&
    !(plain && start[rows[plain]] === start[rows[plain - 1]])
  )
    plain++;
  if (plain === rows.length) return rows;
  const byContent = (a: number, b: number) => {
    let difference = truth[a] - truth[b];
    for (let k = 0; k < columns.length && difference === 0; k++) difference = columns[k][a] - columns[k][b];
    return difference;
  };
  const usable = rows.filter((row) => truth[row] !== MISSING);
  for (let from = 0, to = 1; from < usable.length; from = to++) {
    while (to < usable.length && start[usable[to]] === start[usable[from]]) to++;
    if (to - from > 1) usable.subarray(from, to).sort(byContent);
  }
  return usable;
}

/** Copies sets of rows, one after another. It reads the windows in their own order, which spares the cache. */
export function gatherSets({ columns, truth, start }: ScoredWindows, sets: readonly Int32Array[]) {
  const positionOf = new Int32Array(truth.length).fill(MISSING);
  let size = 0;
  for (const rows of sets) for (let i = 0; i < rows.length; i++) positionOf[rows[i]] = size++;
  const classCount = columns.length;
  const sample: Sample = {
    classCount,
    probabilities: new Float64Array(size * classCount),
    logs: undefined,
    truth: new Int32Array(size),
    start: new Float64Array(size),
  };
  inBlocks(truth.length, (from, to) => {
    for (let row = from; row < to; row++) {
      const at = positionOf[row];
      if (at === MISSING) continue;
      sample.truth[at] = truth[row];
      sample.start[at] = start[row];
      for (let k = 0; k < classCount; k++) sample.probabilities[at * classCount + k] = columns[k][row];
    }
  });
  const sampleOf = (set: Int32Array) => {
    const from = set.length && positionOf[set[0]];
    return sliceSample(sample, from, from + set.length);
  };
  return { all: sample, sampleOf };
}

/** The most probable class of a row, the first of any tie. */
export function predictedClass({ classCount, probabilities }: Sample, row: number): number {
  const at = row * classCount;
  let best = 0;
  for (let k = 1; k < classCount; k++) if (probabilities[at + k] > probabilities[at + best]) best = k;
  return best;
}

export function countErrors(sample: Sample): number {
  const { truth } = sample;
  let errors = 0;
  for (let i = 0; i < truth.length; i++) if (predictedClass(sample, i) !== truth[i]) errors++;
  return errors;
}

export function holdsTwoClasses({ truth }: Sample): boolean {
  return truth.some((label) => label !== truth[0]);
}
