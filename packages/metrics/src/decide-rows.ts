// A model's decisions for some rows, whether or not they have a true label.
import type { TextColumn, Warning } from '@chronosplit/core/internal';
import type { ModelValues } from './count-rows';
import { createCounts } from './counts';
import type { Floats } from './input/batch';
import { type ModelHeader, modelOutput } from './input/classes';
import { PROBABILITY_PREFIX } from './input/columns';
import { blockFor, checkQuantities, loadClasses } from './input/load-rows';
import { DEFAULT_REJECT_LABEL } from './options';
import { planEvaluation, type Settings } from './pipeline';

export interface Decisions {
  classes: readonly string[];
  /** Twice the predicted class, plus 1 if it is rejected. One past the last class abstains. */
  outcomes: Int32Array;
  /** For each class. */
  probabilities?: readonly (Floats | undefined)[];
  hasConfidence: boolean;
  /** A regression has only this. */
  quantity?: Floats;
  warnings: Warning[];
}

/** Checks the model's values for every row. `known` are their outcomes, if `countRows` has given them all. */
export function decideRows(
  label: TextColumn | Float64Array,
  model: ModelValues,
  settings: Settings,
  known?: Int32Array,
): Decisions {
  const { quantity, columns } = model;
  if (label instanceof Float64Array) {
    checkQuantities(quantity as Floats, 'prediction', { column: columns.prediction });
    return { classes: [], outcomes: new Int32Array(0), hasConfidence: false, quantity, warnings: [] };
  }
  const hasLabels = label.values.length > 0;
  const labels = hasLabels ? label.values : assumedLabels(model, settings);
  const { layout, classPlan } = planEvaluation({ labels, models: [model] }, settings);
  const { classes, models, warnings } = classPlan as NonNullable<typeof classPlan>;
  const output = modelOutput(models[0], model);
  const { probabilities, confidence } = output;

  const rowCount = label.codes.length;
  const outcomes = known ?? new Int32Array(rowCount);
  if (!known) {
    // Outcomes do not depend on the truth, so any will do.
    const batch = { ...output, truth: new Int32Array(rowCount) };
    const [counts, tallies] = [createCounts(layout), { confidenceRanges: new Float64Array(4) }];
    const { rows, capacity } = blockFor(probabilities?.length ?? 0);
    for (let from = 0; from < rowCount; from += capacity) {
      rows.size = Math.min(capacity, rowCount - from);
      loadClasses(rows, batch, from, counts, tallies);
      outcomes.set(rows.outcome.subarray(0, rows.size), from);
    }
  }
  const hasConfidence = !!(confidence ?? probabilities);
  return { classes, outcomes, probabilities, hasConfidence, warnings: hasLabels ? warnings : [] };
}

/** If no row has a label, the classes come from the model's output. A single score column is for class 1. */
function assumedLabels({ predictions = [], columns }: ModelHeader, settings: Settings): readonly string[] {
  const { rejectLabel = DEFAULT_REJECT_LABEL, positive } = settings;
  const said = predictions.filter((text) => text !== rejectLabel);
  if (said.length > 0 || columns.probabilities.length !== 1) return said;
  const [column] = columns.probabilities;
  const named = PROBABILITY_PREFIX.test(column) ? column.replace(PROBABILITY_PREFIX, '') : undefined;
  return [columns.pairedClasses?.[0] ?? named ?? positive ?? '1'];
}
