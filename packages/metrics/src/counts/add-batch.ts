import { hasMissing, InputError, MISSING } from '@chronosplit/core';
import { type Batch, checkShape, type Truths, takeBatch, uniform } from './batch';
import { type Counts, settleGiven } from './counts';
import { BLOCK, blockFor, checkProbabilities } from './probabilities';
import { addCells, addConfidences, addLosses, predict } from './row-steps';

/**
 * Checks and counts some rows. Returns each row's outcome, to pass as another model's `against`.
 * After an error the counts are incomplete.
 */
export function addBatch(counts: Counts, given: Batch): Int32Array {
  const batch = uniform(given);
  checkShape(counts, batch);
  const kept = hasMissing(batch.truth) ? rowsWithTruth(batch.truth) : undefined;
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

/** Counts only the confusion cells of rows whose outcomes `addBatch` gave, as `comparePeriods` needs. */
export function addOutcomes(counts: Counts, truths: Truths, outcomes: Int32Array): void {
  const given = {
    unseen: !!truths.unseen,
    start: !!truths.start,
    confidence: false,
    probabilities: false,
    against: false,
  };
  settleGiven(counts, given);
  const unseen = truths.unseen ?? new Uint8Array(outcomes.length);
  addCells(counts, { batch: uniform(truths), unseen, outcomes, from: 0, to: outcomes.length });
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
  const block = probabilities && blockFor(counts, probabilities.length);
  const capacity = block?.capacity ?? BLOCK;
  for (let from = 0; from < outcomes.length; from += capacity) {
    const to = Math.min(from + capacity, outcomes.length);
    if (block && !block.read(counts, probabilities, unseen, from, to - from))
      checkProbabilities(batch, counts.classes.length);
    const rows = { batch, unseen, outcomes, from, to };
    predict(counts, rows, block);
    if (block || batch.confidence) addConfidences(counts, rows, block);
    if (block) addLosses(counts, rows, block);
    addCells(counts, rows);
  }
  return outcomes;
}
