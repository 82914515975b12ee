// What every source asks its table for, so that all read the same columns in the same way.
import { type Batch, labelColumn, optionalColumn } from '@chronosplit/core/internal';
import type { ScoredTask } from '../registry';
import type { Floats } from './batch';
import type { ModelColumns, TruthColumns } from './columns';

export const truthRequests = (columns: TruthColumns, task: ScoredTask) =>
  ({
    label:
      task === 'regression' ? ({ as: 'number', column: columns.label } as const) : labelColumn(columns.label),
    user: optionalColumn('text', columns.user),
    unseen: optionalColumn('flag', columns.unseen),
  }) as const;

/** A column that holds classes, if it is there. `classes` are those that are known already. */
export const classRequest = (column: string | undefined, labelFlag: string, classes?: readonly string[]) =>
  column === undefined ? undefined : { ...labelColumn(column, labelFlag), classes };

export function modelRequests(
  columns: ModelColumns,
  task: ScoredTask = 'classification',
  classes?: readonly string[],
) {
  const isRegression = task === 'regression';
  return {
    prediction: classRequest(isRegression ? undefined : columns.prediction, 'prediction', classes),
    quantity: optionalColumn('number', isRegression ? columns.prediction : undefined),
    confidence: optionalColumn('number', columns.confidence),
    probabilities: { as: 'numbers', columns: columns.probabilities },
  } as const;
}

/** Some rows of a model's columns, as `modelRequests` gives them. */
export interface ModelBatch extends Partial<Omit<Batch<ReturnType<typeof modelRequests>>, 'probabilities'>> {
  /** In the order of the model's `columns.probabilities`. */
  probabilities: readonly Floats[];
}
