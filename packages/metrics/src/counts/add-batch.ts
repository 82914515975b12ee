import { DAY, InputError, MISSING } from '@chronosplit/core';
import { type Batch, checkShape, invalidBatch, takeBatch } from './batch';
import { COHORTS, type Counts, cellCount, outcomeCount, settleGiven } from './counts';
import { BLOCK, checkProbabilities, ProbabilityBlock } from './probabilities';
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

/**
 * Checks and counts some rows. Returns each row's outcome, to pass as another model's `against`.
 * After an error the counts are incomplete.
 */
export function addBatch(counts: Counts, batch: Batch): Int32Array {
  checkShape(counts, batch);
  const kept = batch.truth.includes(MISSING) ? rowsWithTruth(batch.truth) : undefined;
  try {
    if (!kept) return addRows(counts, batch);
    const keptOutcomes = addRows(counts, takeBatch(batch, kept));
    const outcomes = new Int32Array(batch.truth.length).fill(MISSING);
    for (let i = 0; i < kept.length; i++) outcomes[kept[i]] = keptOutcomes[i];
    return outcomes;
  } catch (error) {
    if (!(error instanceof InputError) || error.place.rowId === undefined) throw error;
    throw error.at({ rowId: (batch.firstRow ?? 0) + (kept?.[error.place.rowId] ?? error.place.rowId) });
  }
}

function rowsWithTruth(truth: Int32Array): Int32Array {
  const rows = new Int32Array(truth.length);
  let count = 0;
  for (let row = 0; row < truth.length; row++) if (truth[row] !== MISSING) rows[count++] = row;
  return rows.subarray(0, count);
}

function addRows(counts: Counts, batch: Batch): Int32Array {
  const { probabilities } = batch;
  const outcomes = new Int32Array(batch.truth.length);
  if (outcomes.length === 0) return outcomes;
  settleGiven(counts, {
    unseen: !!batch.unseen,
    start: !!batch.start,
    confidence: !!(batch.confidence ?? probabilities),
    probabilities: !!probabilities,
    against: !!batch.against,
  });
  const unseen = batch.unseen ?? new Uint8Array(outcomes.length);
  const block = probabilities && new ProbabilityBlock(counts, probabilities, unseen, !batch.prediction);
  for (let from = 0; from < outcomes.length; from += BLOCK) {
    const size = Math.min(BLOCK, outcomes.length - from);
    if (block && !block.read(from, size)) checkProbabilities(batch, counts.classes.length);
    addBlock(counts, batch, unseen, block, from, outcomes.subarray(from, from + size));
  }
  return outcomes;
}

function addBlock(
  counts: Counts,
  { truth, user, start, prediction, confidence, probabilities, against, names }: Batch,
  unseen: Uint8Array,
  block: ProbabilityBlock | undefined,
  from: number,
  outcomes: Int32Array,
): void {
  const { byUser, byDay, byOther, records, classCurves, steps, rejectThreshold } = counts;
  const classCount = counts.classes.length;
  const userCount = counts.users?.length ?? 1;
  const outcomesPerTruth = outcomeCount(classCount);
  const cellsPerUnit = cellCount(classCount);

  for (let i = 0; i < outcomes.length; i++) {
    const row = from + i;
    const actual = truth[row];
    const cohort = unseen[row];
    const who = user ? user[row] : 0;
    let predicted = prediction ? prediction[row] : (block as ProbabilityBlock).likeliest[i];
    if (predicted === MISSING) predicted = classCount;
    if (actual >>> 0 >= classCount || predicted >>> 0 > classCount || who >>> 0 >= userCount || cohort > 1) {
      throw invalidBatch('A code is out of range.', row);
    }
    const cohortRecord = cohort * RECORD_SIZE;
    const userRecord = (COHORTS + who) * RECORD_SIZE;

    let rejected = +(predicted === classCount);
    if (!rejected && (confidence || probabilities)) {
      const sureness = confidence ? confidence[row] : (probabilities?.[predicted]?.[row] ?? 0);
      if (!(sureness >= 0 && sureness <= 1)) throw invalidConfidence(row, names?.confidence);
      rejected = +(sureness < rejectThreshold);
      const correct = +(predicted === actual);
      const bin = binOf(sureness) * BIN_SIZE;
      addToBin(records, cohortRecord + bin, correct, sureness);
      if (user) addToBin(records, userRecord + bin, correct, sureness);
      const step = 2 * (cohort * STEPS + stepOf(sureness));
      steps[step]++;
      steps[step + 1] += correct;
    }

    if (block) {
      const ofTruth = probabilities?.[actual]?.[row] ?? 0;
      classCurves[(cohort * classCount + actual) * CURVE_SIZE + binOf(ofTruth) * BIN_SIZE + 1]++;
      const brier = block.squares[i] - 2 * ofTruth + 1;
      const logLoss = -Math.log(Math.max(ofTruth, LEAST_PROBABILITY)) / LOG_LOSS_SCALE;
      addExactly(records, cohortRecord + BRIER, brier);
      addExactly(records, cohortRecord + LOG_LOSS, logLoss);
      if (user) {
        addExactly(records, userRecord + BRIER, brier);
        addExactly(records, userRecord + LOG_LOSS, logLoss);
      }
    }

    outcomes[i] = 2 * predicted + rejected;
    const cell = (cohort * classCount + actual) * outcomesPerTruth + outcomes[i];
    addCount(byUser, who * cellsPerUnit + cell, 1);
    if (start) {
      const day = Math.floor(start[row] / DAY) + DAYS_BEFORE_1970;
      if (!(day >= 0 && day < 2 * DAYS_BEFORE_1970)) throw invalidBatch('A start is not a time.', row);
      addCount(byDay, day * cellsPerUnit + cell, 1);
    }
    if (against) {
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
