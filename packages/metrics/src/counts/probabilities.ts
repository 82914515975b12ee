import { InputError, quoteList } from '@chronosplit/core';
import type { Floats, ModelOutput } from './batch';
import { COHORTS, type Counts } from './counts';
import { addExactly, BIN_SIZE, BINS, binOf, CURVE_SIZE, onGrid } from './sums';

/** Rows are worked in blocks that stay in cache, and whose probabilities one float can sum exactly. */
export const BLOCK = 2048;

export const sumTolerance = (classCount: number) => Math.min(0.05, 0.005 * classCount) + 1e-9;

/** Throws for the first row whose probabilities are outside [0, 1] or do not sum to 1. */
export function checkProbabilities(
  { probabilities = [], names }: ModelOutput,
  classCount = probabilities.length,
): void {
  const rowCount = probabilities.find(Boolean)?.length ?? 0;
  for (let rowId = 0; rowId < rowCount; rowId++) {
    let sum = 0;
    for (let code = 0; code < probabilities.length; code++) {
      const probability = probabilities[code]?.[rowId] ?? 0;
      if (!(probability >= 0 && probability <= 1)) {
        throw new InputError(
          'invalid_probability',
          'A probability must be a number from 0 to 1.',
          'Write one such as 0.25, with a decimal point and not as a logit or percentage, or name the right columns with --probabilities.',
          { rowId, column: names?.probabilities?.[code] },
        );
      }
      sum += probability;
    }
    if (Math.abs(sum - 1) > sumTolerance(classCount)) {
      const columns = names?.probabilities?.filter((name) => name !== undefined) ?? [];
      const source = columns.length ? ` They come from ${quoteList(columns, 20)}.` : '';
      throw new InputError(
        'invalid_probability_sum',
        `The probabilities of this row sum to ${Number(sum.toPrecision(6))}, not 1.${source}`,
        'Give one column for every class that the model knows (see --probabilities); nothing is renormalised.',
        { rowId },
      );
    }
  }
}

/** Keeps the columns of a block apart in the cache. */
const PADDING = 8;
const MOST_VALUES = 2 ** 19;

export type ProbabilityBlock = ReturnType<typeof createBlock>;

/** The probabilities of one block of rows, and what they come to. A closure, for the reason `inBlocks` gives. */
function createBlock(columnCount: number) {
  const capacity = Math.min(BLOCK, Math.floor(MOST_VALUES / columnCount));
  const [stride, bins] = [capacity + PADDING, BINS];
  /** Row `i` of class `code` is at `code * stride + i`. */
  const values = new Float64Array(columnCount * stride);
  const likeliest = new Int32Array(capacity);
  const squares = new Float64Array(capacity);
  const cohorts = new Uint8Array(capacity);
  // Rows and summed probability for each cohort, column and bin.
  const binRows = new Int32Array(COHORTS * columnCount * bins);
  const binSums = new Float64Array(binRows.length);

  const readRows = (size: number, tolerance: number): boolean => {
    for (let i = 0; i < size; i++) {
      let curve = (cohorts[i] & 1) * columnCount * bins;
      let sum = 0;
      let square = 0;
      let highest = i;
      for (let at = i; at < values.length; at = (at + stride) | 0, curve = (curve + bins) | 0) {
        const probability = values[at];
        if (!(probability >= 0 && probability <= 1)) return false;
        sum += probability;
        square += probability * probability;
        const bin = (curve + binOf(probability)) | 0;
        binRows[bin]++;
        binSums[bin] += onGrid(probability);
        // By arithmetic, because a branch here is mispredicted about once a row.
        highest ^= (highest ^ at) & (0 - +(probability > values[highest]));
      }
      if (Math.abs(sum - 1) > tolerance) return false;
      squares[i] = square;
      likeliest[i] = (highest / stride) | 0;
    }
    return true;
  };

  /** Adds the rows to the curve of each class. False if some row's probabilities are not valid. */
  function read(
    { classCurves, classes }: Counts,
    columns: readonly (Floats | undefined)[],
    unseen: Uint8Array,
    from: number,
    to: number,
  ): boolean {
    columns.forEach((column, code) => {
      if (column) values.set(to - from === column.length ? column : column.subarray(from, to), code * stride);
      else values.fill(0, code * stride, code * stride + to - from);
    });
    cohorts.set(unseen);
    binRows.fill(0);
    binSums.fill(0);
    if (!readRows(to - from, sumTolerance(classes.length))) return false;
    for (let cohort = 0; cohort < COHORTS; cohort++) {
      const own = cohort * columnCount * BINS;
      const first = cohort * classes.length * CURVE_SIZE;
      for (let bin = 0; bin < classes.length * BINS; bin++) {
        classCurves[first + bin * BIN_SIZE] += binRows[own + bin];
        addExactly(classCurves, first + bin * BIN_SIZE + 2, binSums[own + bin]);
      }
    }
    return true;
  }
  return { columnCount, capacity, stride, values, likeliest, squares, read };
}

let lastBlock: ProbabilityBlock | undefined;

/** A block holds nothing between batches, so all counts with as many columns share one. */
export function blockFor(columnCount: number): ProbabilityBlock {
  if (lastBlock?.columnCount !== columnCount) lastBlock = createBlock(columnCount);
  return lastBlock;
}
