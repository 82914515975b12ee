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

/** The probabilities of one block of rows, and what they come to. It is reused for every block. */
export class ProbabilityBlock {
  /** How many rows it can hold. */
  readonly capacity: number;
  /** Row `i` of class `code` is at `code * stride + i`. */
  readonly values: Float64Array;
  readonly stride: number;
  readonly likeliest: Int32Array;
  readonly squares: Float64Array;
  /** Rows and summed probability for each cohort, column and bin. */
  private readonly binRows: Int32Array;
  private readonly binSums: Float64Array;

  constructor(readonly columnCount: number) {
    this.capacity = Math.min(BLOCK, Math.floor(MOST_VALUES / columnCount));
    this.stride = this.capacity + PADDING;
    this.values = new Float64Array(columnCount * this.stride);
    this.likeliest = new Int32Array(this.capacity);
    this.squares = new Float64Array(this.capacity);
    this.binRows = new Int32Array(COHORTS * columnCount * BINS);
    this.binSums = new Float64Array(this.binRows.length);
  }

  /** Adds the rows to the curve of each class. False if some row's probabilities are not valid. */
  read(
    counts: Counts,
    columns: readonly (Floats | undefined)[],
    unseen: Uint8Array,
    from: number,
    size: number,
  ): boolean {
    const { values, stride } = this;
    columns.forEach((column, code) => {
      if (column) values.set(column.subarray(from, from + size), code * stride);
      else values.fill(0, code * stride, code * stride + size);
    });
    this.binRows.fill(0);
    this.binSums.fill(0);
    if (!this.readRows(unseen, from, size, sumTolerance(counts.classes.length))) return false;
    this.flush(counts);
    return true;
  }

  private readRows(unseen: Uint8Array, from: number, size: number, tolerance: number): boolean {
    const { values, likeliest, squares, binRows, binSums } = this;
    const stride = this.stride | 0;
    const columnCount = this.columnCount | 0;
    const bins = BINS | 0;
    for (let i = 0; i < size; i++) {
      let curve = (unseen[from + i] & 1) * columnCount * bins;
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
  }

  private flush({ classCurves, classes }: Counts): void {
    for (let cohort = 0; cohort < COHORTS; cohort++) {
      const from = cohort * this.columnCount * BINS;
      const first = cohort * classes.length * CURVE_SIZE;
      for (let bin = 0; bin < classes.length * BINS; bin++) {
        classCurves[first + bin * BIN_SIZE] += this.binRows[from + bin];
        addExactly(classCurves, first + bin * BIN_SIZE + 2, this.binSums[from + bin]);
      }
    }
  }
}

/** Kept beside the counts, which must stay plain data. Small batches would spend their time allocating it. */
const blocks = new WeakMap<Counts, ProbabilityBlock>();

export function blockFor(counts: Counts, columnCount: number): ProbabilityBlock {
  const known = blocks.get(counts);
  const block = known?.columnCount === columnCount ? known : new ProbabilityBlock(columnCount);
  blocks.set(counts, block);
  return block;
}
