import { DAY, InputError, MISSING } from '@chronosplit/core';
import { type Batch, invalidBatch } from './batch';
import { COHORTS, type Counts, cellCount, outcomeCount } from './counts';
import type { ProbabilityBlock } from './probabilities';
import {
  addExactly,
  BIN_SIZE,
  BRIER,
  binOf,
  CURVE_SIZE,
  LOG_LOSS,
  LOG_LOSS_SCALE,
  RECORD_SIZE,
  STEPS,
  stepOf,
} from './sums';
import { addCount } from './tally';

const LEAST_PROBABILITY = 1e-15;
/** Makes the number of every day that core can read positive. */
const DAYS_BEFORE_1970 = 2 ** 17;

// Each step is a short loop of its own, with its constants in locals, which V8 compiles far better than one long one.

interface Rows {
  batch: Batch;
  unseen: Uint8Array;
  outcomes: Int32Array;
  from: number;
  to: number;
}

/** Checks the codes, and gives each row its outcome before any is rejected for its confidence. */
export function predict(
  counts: Counts,
  { batch, unseen, outcomes, from, to }: Rows,
  block?: ProbabilityBlock,
): void {
  const { truth, user } = batch;
  const classCount = counts.classes.length;
  const userCount = counts.users?.length ?? 1;
  const predictions = batch.prediction?.subarray(from) ?? (block as ProbabilityBlock).likeliest;
  const missing = MISSING | 0;
  for (let row = from; row < to; row++) {
    const predicted = predictions[row - from] === missing ? classCount : predictions[row - from];
    const who = user === undefined ? 0 : user[row];
    if (
      truth[row] >>> 0 >= classCount ||
      predicted >>> 0 > classCount ||
      who >>> 0 >= userCount ||
      unseen[row] > 1
    ) {
      throw invalidBatch('A code is out of range.', row);
    }
    outcomes[row] = 2 * predicted + +(predicted === classCount);
  }
}

export function addConfidences(
  counts: Counts,
  { batch, unseen, outcomes, from, to }: Rows,
  block?: ProbabilityBlock,
): void {
  const { truth, confidence } = batch;
  const user = counts.perUser ? batch.user : undefined;
  const { records, steps, rejectThreshold } = counts;
  const values = block?.values ?? records;
  const stride = (block?.stride ?? 0) | 0;
  const recordSize = RECORD_SIZE | 0;
  const binSize = BIN_SIZE | 0;
  const stepCount = STEPS | 0;
  const cohorts = COHORTS | 0;
  for (let row = from; row < to; row++) {
    if (outcomes[row] & 1) continue;
    const predicted = outcomes[row] >> 1;
    const sureness = confidence === undefined ? values[predicted * stride + row - from] : confidence[row];
    if (!(sureness >= 0 && sureness <= 1)) throw invalidConfidence(row, batch.names?.confidence);
    outcomes[row] |= +(sureness < rejectThreshold);
    const correct = +(predicted === truth[row]);
    const bin = binOf(sureness) * binSize;
    addToBin(records, unseen[row] * recordSize + bin, correct, sureness);
    if (user !== undefined) addToBin(records, (cohorts + user[row]) * recordSize + bin, correct, sureness);
    const step = 2 * (unseen[row] * stepCount + stepOf(sureness));
    steps[step]++;
    steps[step + 1] += correct;
  }
}

export function addLosses(counts: Counts, { batch, unseen, from, to }: Rows, block: ProbabilityBlock): void {
  const { truth } = batch;
  const user = counts.perUser ? batch.user : undefined;
  const { records, classCurves } = counts;
  const { values, squares } = block;
  const classCount = counts.classes.length;
  const stride = block.stride | 0;
  const recordSize = RECORD_SIZE | 0;
  const curveSize = CURVE_SIZE | 0;
  const binSize = BIN_SIZE | 0;
  const cohorts = COHORTS | 0;
  const brierAt = BRIER | 0;
  const logLossAt = LOG_LOSS | 0;
  const scale = -1 / LOG_LOSS_SCALE;
  const least = +LEAST_PROBABILITY;
  for (let row = from; row < to; row++) {
    const ofTruth = values[truth[row] * stride + row - from];
    classCurves[(unseen[row] * classCount + truth[row]) * curveSize + binOf(ofTruth) * binSize + 1]++;
    const brier = squares[row - from] - 2 * ofTruth + 1;
    const logLoss = Math.log(Math.max(ofTruth, least)) * scale;
    const ofCohort = unseen[row] * recordSize;
    addExactly(records, ofCohort + brierAt, brier);
    addExactly(records, ofCohort + logLossAt, logLoss);
    if (user === undefined) continue;
    const ofUser = (cohorts + user[row]) * recordSize;
    addExactly(records, ofUser + brierAt, brier);
    addExactly(records, ofUser + logLossAt, logLoss);
  }
}

export function addCells(counts: Counts, { batch, unseen, outcomes, from, to }: Rows): void {
  const { truth, user, start, against } = batch;
  const { byUser, byDay, byOther } = counts;
  const classCount = counts.classes.length;
  const outcomesPerTruth = outcomeCount(classCount);
  const cellsPerUnit = cellCount(classCount);
  for (let row = from; row < to; row++) {
    const cell = (unseen[row] * classCount + truth[row]) * outcomesPerTruth + outcomes[row];
    addCount(byUser, user === undefined ? cell : user[row] * cellsPerUnit + cell, 1);
    if (start !== undefined) {
      const day = Math.floor(start[row] / DAY) + DAYS_BEFORE_1970;
      if (!(day >= 0 && day < 2 * DAYS_BEFORE_1970)) throw invalidBatch('A start is not a time.', row);
      addCount(byDay, day * cellsPerUnit + cell, 1);
    }
    if (against !== undefined) {
      if (against[row] >>> 0 >= outcomesPerTruth) throw invalidBatch('The other model lacks this row.', row);
      addCount(byOther, against[row] * cellsPerUnit + cell, 1);
    }
  }
}

function addToBin(records: Float64Array, at: number, correct: number, confidence: number): void {
  records[at]++;
  records[at + 1] += correct;
  addExactly(records, at + 2, confidence);
}

function invalidConfidence(rowId: number, column?: string): InputError {
  return new InputError(
    'invalid_confidence',
    'A confidence must be a number from 0 to 1.',
    'Correct it, or name the right column with --confidence.',
    { rowId, column },
  );
}
