import { encodeText, type TextColumn } from '@chronosplit/core/internal';
import { checkQuantities, type ModelValues } from '@chronosplit/metrics/internal';
import { type CompareOptions, type Comparison, type Model, rankModels } from './ranking';

export type Labels = TextColumn | ArrayLike<string | number | bigint | boolean | null | undefined>;

const toText = (labels: Labels) => ('codes' in labels ? labels : encodeText(labels));

/** Ranks classifiers by their predicted classes. An empty prediction is a wrong one. For ROC AUC, see `rankModels`. */
export function compareClassifiers(
  truth: Labels,
  models: readonly Model<Labels>[],
  options: CompareOptions = {},
): Comparison {
  const toModel = (labels: Labels): ModelValues => {
    const { codes, values } = toText(labels);
    return { columns: { probabilities: [] }, predictions: values, prediction: codes, probabilities: [] };
  };
  return rankModels(
    toText(truth),
    models.map(({ name, predictions }) => ({ name, predictions: toModel(predictions) })),
    options,
  );
}

/** Ranks regressors by R², MSE, RMSE or MAE. */
export function compareRegressors(
  truth: ArrayLike<number>,
  models: readonly Model<ArrayLike<number>>[],
  options: CompareOptions = {},
): Comparison {
  const toFloats = (values: ArrayLike<number>, what: 'target' | 'prediction') => {
    checkQuantities(values, what);
    return values instanceof Float64Array ? values : Float64Array.from(values);
  };
  const toModel = (values: ArrayLike<number>): ModelValues => ({
    columns: { probabilities: [] },
    quantity: toFloats(values, 'prediction'),
    probabilities: [],
  });
  return rankModels(
    toFloats(truth, 'target'),
    models.map(({ name, predictions }) => ({ name, predictions: toModel(predictions) })),
    options,
  );
}
