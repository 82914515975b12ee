import { InputError } from '@chronosplit/core';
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
          'Write probabilities, not logits or percentages, or name the right columns with --probabilities.',
          { rowId, column: names?.probabilities?.[code] },
        );
      }
      sum += probability;
    }
    if (Math.abs(sum - 1) > sumTolerance(classCount)) {
      throw new InputError(
        'invalid_probability_sum',
        `The probabilities of this row sum to ${Number(sum.toPrecision(6))}, not 1.`,
        'Give one column for every class that the model knows (see --probabilities); nothing is renormalised.',
        { rowId },
      );
    }
  }
}

/** What the probabilities of one block of rows come to. */
export class ProbabilityBlock {
  readonly likeliest: Int32Array;
  readonly squares: Float64Array;
  private readonly highest: Float64Array;
  private readonly sums: Float64Array;
  /** Rows and summed probability for each cohort and bin of one class. */
  private readonly bins = new Float64Array(COHORTS * BINS * 2);

  constructor(
    private readonly counts: Counts,
    private readonly columns: readonly (Floats | undefined)[],
    private readonly unseen: Uint8Array,
    private readonly findsLikeliest: boolean,
  ) {
    const size = Math.min(BLOCK, unseen.length);
    this.likeliest = new Int32Array(size);
    this.squares = new Float64Array(size);
    this.highest = new Float64Array(size);
    this.sums = new Float64Array(size);
  }

  /** Adds the rows to the curve of each class. False if some row's probabilities are not valid. */
  read(from: number, size: number): boolean {
    const { columns, sums } = this;
    for (const scratch of [this.likeliest, this.squares, this.highest, sums]) scratch.fill(0);
    for (let code = 0; code < columns.length; code++) {
      const column = columns[code] ?? new Float64Array(size);
      const block = columns[code] ? column.subarray(from, from + size) : column;
      if (!this.readClass(block, this.unseen.subarray(from, from + size))) return false;
      if (this.findsLikeliest) this.keepHighest(block, code);
      if (code < this.counts.classes.length) this.flush(code);
    }
    const tolerance = sumTolerance(this.counts.classes.length);
    for (let i = 0; i < size; i++) if (Math.abs(sums[i] - 1) > tolerance) return false;
    return true;
  }

  private readClass(column: Floats, unseen: Uint8Array): boolean {
    const { sums, squares, bins } = this;
    const binCount = BINS | 0;
    bins.fill(0);
    for (let i = 0; i < column.length; i++) {
      const probability = column[i];
      if (!(probability >= 0 && probability <= 1)) return false;
      sums[i] += probability;
      squares[i] += probability * probability;
      const at = 2 * (unseen[i] * binCount + binOf(probability));
      bins[at]++;
      bins[at + 1] += onGrid(probability);
    }
    return true;
  }

  /** By arithmetic, because a branch here is mispredicted about once a row. */
  private keepHighest(column: Floats, code: number): void {
    const { highest, likeliest } = this;
    for (let i = 0; i < column.length; i++) {
      const higher = +(column[i] > highest[i]);
      likeliest[i] += (code - likeliest[i]) & -higher;
      highest[i] = column[i] * higher + highest[i] * (1 - higher);
    }
  }

  private flush(code: number): void {
    const { classCurves, classes } = this.counts;
    for (let cohort = 0, from = 0; cohort < COHORTS; cohort++) {
      for (let bin = 0; bin < BINS; bin++, from += 2) {
        const at = (cohort * classes.length + code) * CURVE_SIZE + bin * BIN_SIZE;
        classCurves[at] += this.bins[from];
        addExactly(classCurves, at + 2, this.bins[from + 1]);
      }
    }
  }
}
