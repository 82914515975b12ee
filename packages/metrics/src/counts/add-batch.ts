import { hasMissing, InputError, MISSING } from '@chronosplit/core';
import { type Batch, checkShape, type Truths, takeBatch } from './batch';
import { type Counts, settleGiven } from './counts';
import { BLOCK, blockFor, type ProbabilityBlock } from './probabilities';
import { createRowSteps, type RowSteps } from './row-steps';

/**
 * Checks and counts some rows. Returns each row's outcome, to pass as another model's `against`.
 * After an error the counts are incomplete.
 */
export function addBatch(counts: Counts, batch: Batch): Int32Array {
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
  const steps = stepsFor(counts);
  for (let from = 0; from < outcomes.length; from += BLOCK)
    steps.addOutcomes(truths, outcomes, from, Math.min(from + BLOCK, outcomes.length));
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
  const block = probabilities && blockFor(probabilities.length);
  const steps = stepsFor(counts, block);
  const capacity = block?.capacity ?? BLOCK;
  for (let from = 0; from < outcomes.length; from += capacity)
    outcomes.set(steps.addRows(batch, from, Math.min(from + capacity, outcomes.length)), from);
  return outcomes;
}

/** Kept beside the counts, which must stay plain data. */
const knownSteps = new WeakMap<Counts, RowSteps>();

function stepsFor(counts: Counts, block?: ProbabilityBlock): RowSteps {
  const known = knownSteps.get(counts);
  const steps = known && known.block === block ? known : createRowSteps(counts, block);
  knownSteps.set(counts, steps);
  return steps;
}
