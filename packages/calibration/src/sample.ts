import { MISSING } from '@chronosplit/core/internal';

/** Scored windows with their truths, row after row: class `k` of row `i` is at `i * classCount + k`. */
export interface Sample {
  classCount: number;
  probabilities: Float64Array;
  truth: Int32Array;
  start: Float64Array;
}

/** The planned rows; `truth` indexes `columns`, and is `MISSING` for a class that the model lacks. */
export interface ScoredWindows {
  columns: Float64Array[];
  truth: Int32Array;
  start: Float64Array;
}

/**
 * The usable rows among time-ordered `rows`. Equal starts are ordered by content, because floating-point
 * sums would otherwise depend on the order of the input.
 */
export function usableRows({ columns, truth, start }: ScoredWindows, rows: Int32Array): Int32Array {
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

/** Copies sets of rows, one after another. */
export function gather({ columns, truth, start }: ScoredWindows, sets: readonly Int32Array[]): Sample {
  const size = sets.reduce((sum, rows) => sum + rows.length, 0);
  const classCount = columns.length;
  const sample = {
    classCount,
    probabilities: new Float64Array(size * classCount),
    truth: new Int32Array(size),
    start: new Float64Array(size),
  };
  let next = 0;
  for (const rows of sets) {
    for (let i = 0; i < rows.length; i++, next++) {
      sample.truth[next] = truth[rows[i]];
      sample.start[next] = start[rows[i]];
      for (let k = 0; k < classCount; k++) sample.probabilities[next * classCount + k] = columns[k][rows[i]];
    }
  }
  return sample;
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
