import { gather, type TextColumn } from '@chronosplit/core/internal';
import { firstPlan, needsExactRanks, withExactRanks } from './exact-ranks';
import type { Floats } from './input/batch';
import type { ModelHeader } from './input/classes';
import type { TruthColumns } from './input/columns';
import type { GroupedRows } from './input/groups';
import type { ModelBatch } from './input/requests';
import { dayRange, lowestFinite, spansDays, usesDaysAsUnits } from './input/survey';
import {
  type Counted,
  countBatch,
  finishCounting,
  type Plan,
  planEvaluation,
  type Settings,
  startCounting,
} from './pipeline';

/** The rows to score. */
export interface LabelledRows {
  /** Classes, or a regression's numbers. */
  label: TextColumn | Float64Array;
  user?: TextColumn;
  unseen?: Uint8Array;
  /** Microseconds since 1970, for intervals with one user or none. */
  start?: Float64Array;
  groups?: readonly GroupedRows[];
  /** Names for errors. */
  columns?: TruthColumns;
}

/** A model's columns as they were read, with a value for each of the rows to score. */
export interface ModelValues extends ModelHeader, ModelBatch {}

export interface CountSettings extends Settings {
  against?: ModelValues;
}

/** A model given as one column of probabilities for each of `classes`. */
export function probabilityModel(classes: readonly string[], probabilities: readonly Floats[]): ModelValues {
  return { columns: { probabilities: [...classes], pairedClasses: [...classes] }, probabilities };
}

/** The same model with each of its columns changed alike. */
export function mapModel<Model extends ModelBatch>(
  model: Model,
  map: <Column extends Int32Array | Floats>(column: Column) => Column,
): Model {
  const { prediction, quantity, confidence, probabilities } = model;
  return {
    ...model,
    prediction: prediction && map(prediction),
    quantity: quantity && map(quantity),
    confidence: confidence && map(confidence),
    probabilities: probabilities.map(map),
  };
}

/** The same model on only these of its rows. */
export const takeModel = <Model extends ModelBatch>(model: Model, rows: Int32Array) =>
  mapModel(model, (column) => gather(column, rows));

/** Checks and counts one model, or two, as a single batch. It also gives the first model's outcomes. */
export function countRows(
  rows: LabelledRows,
  model: ModelValues,
  settings: CountSettings = {},
): Counted & { outcomes: Int32Array } {
  const { label, user, unseen, start, groups = [], columns } = rows;
  const models = settings.against ? [model, settings.against] : [model];
  const truths = label instanceof Float64Array ? label : label.codes;
  const ofTask =
    label instanceof Float64Array
      ? ({ task: 'regression', centre: lowestFinite(label) } as const)
      : { labels: label.values };
  const plan = planEvaluation(
    { ...ofTask, columns, models, users: user?.values, groupings: groups, rowCount: truths.length },
    settings,
  );
  const batch = {
    label: truths,
    user: user?.codes,
    unseen,
    start: start && usesDaysAsUnits(user?.values) && spansDays([dayRange(start)]) ? start : undefined,
    groups: groups.map(({ codes }) => codes),
    models,
  };
  const count = (by: Plan) => {
    const counted = startCounting(by);
    const outcomes = countBatch(by, counted, batch);
    return { ...finishCounting(by, counted), outcomes };
  };
  const counted = count(firstPlan(plan));
  return needsExactRanks(counted) ? count(withExactRanks(plan)) : counted;
}
