import { gather, InputError, MISSING, plural, type TextColumn, type Warning } from '@chronosplit/core';
import { needsDays } from './bootstrap/intervals';
import { addBatch } from './counts/add-batch';
import type { Floats, Truths } from './counts/batch';
import { type Counts, createCounts } from './counts/counts';
import { type ModelHeader, modelOutput, planClasses } from './input/classes';
import { checkTruths, type TruthColumns } from './input/columns';
import { DEFAULT_REJECT_LABEL } from './options';

/** The rows to score. */
export interface LabelledRows {
  label: TextColumn;
  user?: TextColumn;
  unseen?: Uint8Array;
  /** Microseconds since 1970, for intervals when users are few. */
  start?: Float64Array;
  /** Names for errors. */
  columns?: TruthColumns;
}

/** A model's columns as they were read, with a value for each of the rows to score. */
export interface ModelValues extends ModelHeader {
  /** Codes into `predictions`. */
  prediction?: Int32Array;
  confidence?: Floats;
  /** In the order of `columns.probabilities`. */
  probabilities: readonly Floats[];
}

export interface CountSettings {
  against?: ModelValues;
  rejectThreshold?: number;
  rejectLabel?: string;
  /** For rows that come in parts with the same dictionaries: the counts so far, which are added to. */
  earlier?: Counted;
  /** For such parts, whether to use `start`. One part cannot tell. */
  byDay?: boolean;
}

/** Ready for `summarize(counted.counts, counted)`. */
export interface Counted {
  counts: Counts;
  against?: Counts;
  warnings: Warning[];
}

/** The `file` of an error that lies in the second model. */
export const SECOND_MODEL = 'against';

/** A model given as one column of probabilities for each of `classes`. */
export function probabilityModel(classes: readonly string[], probabilities: readonly Floats[]): ModelValues {
  return { columns: { probabilities: [...classes] }, probabilities };
}

/** The same model on only these of its rows. */
export function takeModel(model: ModelValues, rows: Int32Array): ModelValues {
  const { columns, predictions, prediction, confidence, probabilities } = model;
  return {
    columns,
    predictions,
    prediction: prediction && gather(prediction, rows),
    confidence: confidence && gather(confidence, rows),
    probabilities: probabilities.map((column) => gather(column, rows)),
  };
}

/** Checks and counts one model, or two, whose rows are already in the order of `rows`. */
export function countRows(rows: LabelledRows, model: ModelValues, settings: CountSettings = {}): Counted {
  const { label, user, unseen, columns = { label: 'label' } } = rows;
  const { against: other, rejectThreshold, rejectLabel = DEFAULT_REJECT_LABEL } = settings;
  const labels = { values: label.values, column: columns.label };
  const { classes, truthCodes, models, warnings } = planClasses(
    labels,
    other ? [model, other] : [model],
    rejectLabel,
  );
  const truths: Truths = { truth: gather(truthCodes, label.codes), user: user?.codes, unseen };
  if (rows.start && (settings.byDay ?? needsDays(truths))) truths.start = rows.start;
  warnings.push(...truthWarnings(checkTruths(truths, columns), label.codes.length));

  const layout = { classes, users: user?.values, rejectThreshold };
  const counts = settings.earlier?.counts ?? createCounts(layout);
  const against = other && (settings.earlier?.against ?? createCounts(layout));
  const outcomes =
    other &&
    against &&
    inSecondModel(() => addBatch(against, { ...truths, ...modelOutput(models[1], other) }));
  addBatch(counts, { ...truths, ...modelOutput(models[0], model), against: outcomes });
  return { counts, against, warnings };
}

/** Whether `countRows` would use start times. */
export function wantsStart(
  { label, user, unseen }: LabelledRows,
  rejectLabel = DEFAULT_REJECT_LABEL,
): boolean {
  const truthOf = Int32Array.from(label.values, (value) => (value === rejectLabel ? MISSING : 0));
  return needsDays({ truth: gather(truthOf, label.codes), user: user?.codes, unseen });
}

export function inSecondModel<Result>(work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? error.at({ file: SECOND_MODEL }) : error;
  }
}

/** Says how many rows have no true label, and throws if that is all of them. */
export function truthWarnings(count: number, rowCount: number): Warning[] {
  if (count === rowCount) {
    const problem = rowCount ? 'No row has a true label.' : 'There are no rows to score.';
    throw new InputError('nothing_to_score', problem, 'Give at least one row with a label and a prediction.');
  }
  const message = `Left out ${plural(count, 'row')} whose true label is empty or the reject label.`;
  return count ? [{ code: 'rows_without_truth', message, details: { count } }] : [];
}
