// Checks a block of a batch, and works out once what every statistic needs of its rows.
import { InputError, msg, option } from '@chronosplit/core/internal';
import type { Counts, Tallies } from '../counts';
import { MAX_QUANTITY } from '../statistics/exact-sums';
import { BLOCK_ROWS, type Rows } from '../statistics/statistic';
import { type Batch, type Floats, invalidBatch } from './batch';
import { checkProbabilities, ROUNDING, sumTolerance } from './probabilities';

const MAX_BLOCK_VALUES = 2 ** 19;
/** Keeps the columns of a block apart in the cache. */
const PADDING = 8;
const MIN_PROBABILITY = 1e-15;

let spare: Rows | undefined;

/** A block holds nothing between batches, so all counts with as many probability columns share one. */
export function blockFor(columnCount: number): { rows: Rows; capacity: number } {
  const capacity = Math.min(BLOCK_ROWS, Math.floor(MAX_BLOCK_VALUES / (columnCount || 1)));
  const stride = capacity + PADDING;
  if (spare?.probabilities.length !== columnCount * stride || spare.stride !== stride) {
    const [pool, truth, outcome] = [0, 1, 2].map(() => new Int32Array(capacity));
    const [confidence, brier, logLoss, target, error] = [0, 1, 2, 3, 4].map(() => new Float64Array(capacity));
    const probabilities = new Float64Array(columnCount * stride);
    spare = {
      size: 0,
      pool,
      truth,
      outcome,
      confidence,
      probabilities,
      stride,
      brier,
      logLoss,
      target,
      error,
    };
  }
  return { rows: spare, capacity };
}

/** What leaving out single rows needs of a block. */
export function copyRows(rows: Rows, { task, classes, ranks }: Counts): Rows {
  const { size, stride } = rows;
  const [noCodes, noNumbers] = [new Int32Array(0), new Float64Array(0)];
  const empty = {
    pool: noCodes,
    truth: noCodes,
    outcome: noCodes,
    confidence: noNumbers,
    brier: noNumbers,
    logLoss: noNumbers,
  };
  const copy: Rows = {
    ...empty,
    size,
    stride: size,
    probabilities: noNumbers,
    target: noNumbers,
    error: noNumbers,
  };
  if (task === 'regression')
    return { ...copy, target: rows.target.slice(0, size), error: rows.error.slice(0, size) };
  const columnCount = rows.probabilities.length && ranks !== false ? classes.length : 0;
  const probabilities = new Float64Array(columnCount * size);
  for (let code = 0; code < columnCount; code++)
    probabilities.set(rows.probabilities.subarray(code * stride, code * stride + size), code * size);
  return { ...copy, truth: rows.truth.slice(0, size), outcome: rows.outcome.slice(0, size), probabilities };
}

/** Fills the regression's part of `rows`, from the batch's row `from` on. */
export function loadQuantities(rows: Rows, batch: Batch, from: number, centre: number): void {
  const { size, target, error } = rows;
  target.set(batch.truth.subarray(from, from + size));
  error.set((batch.quantity as Floats).subarray(from, from + size));
  checkQuantities(target.subarray(0, size), 'target', { firstRow: from, column: batch.names?.truth });
  checkQuantities(error.subarray(0, size), 'prediction', { firstRow: from, column: batch.names?.quantity });
  for (let i = 0; i < size; i++) {
    error[i] -= target[i];
    target[i] -= centre;
  }
}

/** Throws for the first value that cannot be scored. */
export function checkQuantities(
  values: ArrayLike<number>,
  what: 'target' | 'prediction',
  { firstRow = 0, column }: { firstRow?: number; column?: string } = {},
): void {
  for (let row = 0; row < values.length; row++) {
    if (typeof values[row] === 'number' && Math.abs(values[row]) <= MAX_QUANTITY) continue;
    const problem = Number.isFinite(values[row]) ? 'is too large to score' : 'is not a finite number';
    const fix = `Give every scored row a number as its ${what}.`;
    const place = { rowId: firstRow + row, column };
    throw what === 'target'
      ? new InputError('invalid_target', `This target ${problem}.`, fix, place)
      : new InputError('invalid_prediction', `This prediction ${problem}.`, fix, place);
  }
}

/** Fills the classifier's part of `rows`, from the batch's row `from` on. */
export function loadClasses(
  rows: Rows,
  batch: Batch,
  from: number,
  counts: Counts,
  tallies: Pick<Tallies, 'confidenceRanges'>,
): void {
  const { prediction, confidence, probabilities } = batch;
  const { size, truth, outcome } = rows;
  const classCount = counts.classes.length;
  const part = <Column extends Int32Array | Floats>(column: Column) => column.subarray(from, from + size);
  truth.set(part(batch.truth));
  checkCodes(truth, size, 0, classCount, from);
  if (probabilities) {
    probabilities.forEach((column, code) => {
      if (column) rows.probabilities.set(part(column), code * rows.stride);
      else rows.probabilities.fill(0, code * rows.stride, code * rows.stride + size);
    });
    if (!readProbabilities(rows, sumTolerance(classCount))) checkProbabilities(batch, classCount);
  }
  if (prediction) {
    outcome.set(part(prediction));
    checkCodes(outcome, size, -1, classCount + 1, from);
  }
  toOutcomes(rows, classCount);
  if (confidence) rows.confidence.set(part(confidence));
  const invalid =
    confidence || probabilities ? rejectLowConfidence(rows, Boolean(confidence), counts.rejectThreshold) : -1;
  if (invalid >= 0) {
    const place = { rowId: from + invalid, column: batch.names?.confidence };
    const fix = msg`Correct it, or name the right column with ${option('confidence')}.`;
    throw new InputError('invalid_confidence', 'A confidence must be a number from 0 to 1.', fix, place);
  }
  if (confidence && classCount === 2) noteConfidences(rows, tallies.confidenceRanges);
}

export function checkCodes(codes: Int32Array, size: number, lowest: number, end: number, from: number): void {
  for (let i = 0; i < size; i++)
    if (codes[i] < lowest || codes[i] >= end) throw invalidBatch('A code is out of range.', from + i);
}

/** Gives each row its losses, and its likeliest class in `outcome`. False if some row is not valid. */
function readProbabilities(
  { size, truth, outcome, probabilities, stride, brier, logLoss }: Rows,
  tolerance: number,
): boolean {
  for (let i = 0; i < size; i++) {
    let sum = 0;
    let squares = 0;
    let highest = i;
    for (let at = i; at < probabilities.length; at += stride) {
      let probability = probabilities[at];
      if (!(probability > 0 && probability <= 1)) {
        if (!(probability >= -ROUNDING && probability <= 1 + ROUNDING)) return false;
        probability = probabilities[at] = +(probability > 0);
      }
      sum += probability;
      squares += probability * probability;
      // By arithmetic, because a branch here is mispredicted about once a row.
      highest ^= (highest ^ at) & (0 - +(probability > probabilities[highest]));
    }
    if (Math.abs(sum - 1) > tolerance) return false;
    const ofTruth = probabilities[truth[i] * stride + i];
    brier[i] = squares - 2 * ofTruth + 1;
    logLoss[i] = -Math.log(Math.max(ofTruth, MIN_PROBABILITY));
    outcome[i] = highest / stride;
  }
  return true;
}

function toOutcomes({ size, outcome }: Rows, abstention: number): void {
  for (let i = 0; i < size; i++) {
    const said = outcome[i] < 0 ? abstention : outcome[i];
    outcome[i] = 2 * said + +(said === abstention);
  }
}

/** Rejects the rows under the threshold. Returns the position of the first invalid confidence, or -1. */
function rejectLowConfidence(
  { size, outcome, confidence, probabilities, stride }: Rows,
  isGiven: boolean,
  threshold: number,
): number {
  for (let i = 0; i < size; i++) {
    if (outcome[i] & 1) continue;
    const sureness = isGiven ? confidence[i] : probabilities[(outcome[i] >> 1) * stride + i];
    if (!(sureness >= -ROUNDING && sureness <= 1 + ROUNDING)) return i;
    confidence[i] = sureness <= 0 ? 0 : Math.min(sureness, 1);
    outcome[i] |= +(confidence[i] < threshold);
  }
  return -1;
}

function noteConfidences({ size, outcome, confidence }: Rows, ranges: Float64Array): void {
  for (let i = 0; i < size; i++) {
    const at = outcome[i] & ~1;
    if (at >= ranges.length) continue;
    if (confidence[i] < ranges[at]) ranges[at] = confidence[i];
    if (confidence[i] > ranges[at + 1]) ranges[at + 1] = confidence[i];
  }
}
