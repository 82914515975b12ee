import { DAY, InputError } from '@chronosplit/core';
import { type Batch, invalidBatch } from './batch';
import { COHORTS, type Counts, cellCount, outcomeCount } from './counts';
import { BLOCK, checkProbabilities, type ProbabilityBlock } from './probabilities';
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

export type RowSteps = ReturnType<typeof createRowSteps>;

/**
 * The steps that count one block of rows. Each is a short loop of its own over arrays that it captures, for
 * the reason that core's `inBlocks` gives. The storage of `counts` must be settled.
 */
export function createRowSteps(counts: Counts, block?: ProbabilityBlock) {
  const { records, steps, classCurves, rejectThreshold, byUser, byDay, byOther } = counts;
  const [classCount, userCount] = [counts.classes.length, counts.users?.length ?? 1];
  const hasUserRecords = counts.perUser && counts.users !== null;
  const [recordSize, curveSize, binSize, stepCount, cohorts] = [
    RECORD_SIZE,
    CURVE_SIZE,
    BIN_SIZE,
    STEPS,
    COHORTS,
  ];
  const [truth, user, predicted, outcomes] = [0, 1, 2, 3].map(() => new Int32Array(BLOCK));
  const unseen = new Uint8Array(BLOCK);
  const sureness = new Float64Array(BLOCK);
  const { values, squares, stride } = block ?? { values: sureness, squares: sureness, stride: 0 };

  /** Checks the codes, and gives each row its outcome before any is rejected for its confidence. */
  const predict = (size: number, from: number) => {
    for (let i = 0; i < size; i++) {
      const said = predicted[i] === -1 ? classCount : predicted[i];
      if (
        truth[i] >>> 0 >= classCount ||
        said >>> 0 > classCount ||
        user[i] >>> 0 >= userCount ||
        unseen[i] > 1
      )
        throw invalidBatch('A code is out of range.', from + i);
      outcomes[i] = 2 * said + +(said === classCount);
    }
  };

  /** Gives the position of the first confidence that is none, if any. */
  const addConfidences = (size: number, isGiven: boolean) => {
    for (let i = 0; i < size; i++) {
      if (outcomes[i] & 1) continue;
      const said = outcomes[i] >> 1;
      const confidence = isGiven ? sureness[i] : values[said * stride + i];
      if (!(confidence >= 0 && confidence <= 1)) return i;
      outcomes[i] |= +(confidence < rejectThreshold);
      const correct = +(said === truth[i]);
      const bin = binOf(confidence) * binSize;
      addToBin(records, unseen[i] * recordSize + bin, correct, confidence);
      if (hasUserRecords) addToBin(records, (cohorts + user[i]) * recordSize + bin, correct, confidence);
      const step = 2 * (unseen[i] * stepCount + stepOf(confidence));
      steps[step]++;
      steps[step + 1] += correct;
    }
    return undefined;
  };

  const [brierAt, logLossAt, scale, least] = [BRIER, LOG_LOSS, -1 / LOG_LOSS_SCALE, LEAST_PROBABILITY];
  const addLosses = (size: number) => {
    for (let i = 0; i < size; i++) {
      const ofTruth = values[truth[i] * stride + i];
      classCurves[(unseen[i] * classCount + truth[i]) * curveSize + binOf(ofTruth) * binSize + 1]++;
      const brier = squares[i] - 2 * ofTruth + 1;
      const logLoss = Math.log(Math.max(ofTruth, least)) * scale;
      const ofCohort = unseen[i] * recordSize;
      addExactly(records, ofCohort + brierAt, brier);
      addExactly(records, ofCohort + logLossAt, logLoss);
      if (!hasUserRecords) continue;
      const ofUser = (cohorts + user[i]) * recordSize;
      addExactly(records, ofUser + brierAt, brier);
      addExactly(records, ofUser + logLossAt, logLoss);
    }
  };

  const [outcomesPerTruth, cellsPerUnit] = [outcomeCount(classCount), cellCount(classCount)];
  const cellOf = (i: number) => (unseen[i] * classCount + truth[i]) * outcomesPerTruth + outcomes[i];
  const addUserCells = (size: number) => {
    for (let i = 0; i < size; i++) addCount(byUser, user[i] * cellsPerUnit + cellOf(i), 1);
  };
  const addCells = ({ start, against }: Batch, from: number, to: number) => {
    addUserCells(to - from);
    for (let row = from; start && row < to; row++) {
      const day = Math.floor(start[row] / DAY) + DAYS_BEFORE_1970;
      if (!(day >= 0 && day < 2 * DAYS_BEFORE_1970)) throw invalidBatch('A start is not a time.', row);
      addCount(byDay, day * cellsPerUnit + cellOf(row - from), 1);
    }
    for (let row = from; against && row < to; row++) {
      if (against[row] >>> 0 >= outcomesPerTruth) throw invalidBatch('The other model lacks this row.', row);
      addCount(byOther, against[row] * cellsPerUnit + cellOf(row - from), 1);
    }
  };

  const load = (batch: Batch, from: number, to: number) => {
    truth.set(batch.truth.subarray(from, to));
    if (batch.user) user.set(batch.user.subarray(from, to));
    if (batch.unseen) unseen.set(batch.unseen.subarray(from, to));
  };

  return {
    block,
    /** Counts the rows from `from` up to `to`, and gives their outcomes, which the next call overwrites. */
    addRows(batch: Batch, from: number, to: number): Int32Array {
      const { prediction, confidence, probabilities = [] } = batch;
      const size = to - from;
      load(batch, from, to);
      if (block && !block.read(counts, probabilities, unseen.subarray(0, size), from, to))
        checkProbabilities(batch, classCount);
      predicted.set(prediction ? prediction.subarray(from, to) : (block as ProbabilityBlock).likeliest);
      predict(size, from);
      if (confidence) sureness.set(confidence.subarray(from, to));
      const invalid = block || confidence ? addConfidences(size, Boolean(confidence)) : undefined;
      if (invalid !== undefined) throw invalidConfidence(from + invalid, batch.names?.confidence);
      if (block) addLosses(size);
      addCells(batch, from, to);
      return outcomes.subarray(0, size);
    },
    addOutcomes(batch: Batch, known: Int32Array, from: number, to: number): void {
      load(batch, from, to);
      outcomes.set(known.subarray(from, to));
      addCells(batch, from, to);
    },
  };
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
