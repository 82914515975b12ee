import { gather, InputError, seededRandom } from '@chronosplit/core';
import { percentileInterval, RESAMPLES } from '@chronosplit/metrics';
import {
  type CompareOptions,
  type Comparison,
  checkModels,
  compare,
  METRICS,
  type Model,
  mapMetrics,
  type Scoring,
} from './ranking';

/** Beyond this, squared errors could overflow. */
const LARGEST = 1e140;

/** Throws for the first value that cannot be scored. */
export function checkQuantities(values: ArrayLike<number>, what: 'target' | 'prediction'): void {
  for (let rowId = 0; rowId < values.length; rowId++) {
    if (Number.isFinite(values[rowId]) && Math.abs(values[rowId]) <= LARGEST) continue;
    const problem = Number.isFinite(values[rowId]) ? 'is too large to score' : 'is not a finite number';
    const fix = `Give every test row a number as its ${what}.`;
    throw new InputError(`invalid_${what}`, `This ${what} ${problem}.`, fix, { rowId });
  }
}

/** Ranks regressors by R², MSE, RMSE or MAE. */
export function compareRegressors(
  truth: ArrayLike<number>,
  models: readonly Model<ArrayLike<number>>[],
  options: CompareOptions = {},
): Comparison {
  checkModels(models, truth.length);
  const [truths, ...said] = [truth, ...models.map(({ predictions }) => predictions)].map((values, index) => {
    checkQuantities(values, index ? 'prediction' : 'target');
    return values instanceof Float64Array ? values : Float64Array.from(values);
  });
  const names = models.map(({ name }) => name);
  return compare({ task: 'regression', names, rowCount: truths.length }, options, (rows) =>
    score(
      gather(truths, rows),
      said.map((predictions) => gather(predictions, rows)),
    ),
  );
}

/** More rows are dealt at random into this many pools, which are resampled instead, so the cost stops growing. */
const POOLS = 2000;

/** For each pool, the sum of some values and of their squares. */
type Sums = [values: Float64Array, squares: Float64Array];

function score(truth: Float64Array, predictions: Float64Array[]): Scoring {
  const random = seededRandom('bootstrap', 'regression');
  const poolCount = Math.min(POOLS, truth.length);
  const poolOf = new Int32Array(truth.length);
  const sizes = new Float64Array(poolCount);
  for (let row = 0; row < poolOf.length; row++) {
    poolOf[row] = poolOf.length > POOLS ? Math.floor(random() * POOLS) : row;
    sizes[poolOf[row]]++;
  }
  const spread = spreadSums(truth, poolOf, poolCount);
  const errors = predictions.map((said) => errorSums(truth, said, poolOf, poolCount));
  const scoreAll = (weights: Float64Array) => {
    const count = dot(weights, sizes);
    const [sum, squares] = spread.map((sums) => dot(weights, sums));
    const variation = squares - sum * (sum / count);
    // What is left of a constant target is rounding.
    const total = variation > 1e-12 * squares ? variation : 0;
    return errors.map(([absolute, squared]) =>
      scoresOf(count, total, dot(weights, absolute), dot(weights, squared)),
    );
  };

  const weights = new Float64Array(poolCount).fill(1);
  const scores = scoreAll(weights);
  const resamples = Array.from({ length: RESAMPLES }, () => {
    weights.fill(0);
    for (let draw = 0; draw < poolCount; draw++) weights[Math.floor(random() * poolCount)]++;
    return scoreAll(weights);
  });
  // R² says nothing of a single row.
  const each = <Value>(value: (metric: (typeof METRICS.regression)[number]) => Value) =>
    mapMetrics(METRICS.regression, (metric) => (metric === 'r2' && truth.length < 2 ? null : value(metric)));
  return {
    models: scores.map((own, model) => ({
      scores: each((metric) => own[metric]),
      intervals: each((metric) => percentileInterval(resamples.map((all) => all[model][metric]))),
    })),
    against: (model, best) =>
      each((metric) => ({
        difference: scores[model][metric] - scores[best][metric],
        ...percentileInterval(resamples.map((all) => all[model][metric] - all[best][metric])),
      })),
  };
}

function scoresOf(count: number, total: number, absolute: number, squared: number) {
  const mse = squared / count;
  // For a constant target scikit-learn gives 1 to a perfect model and 0 to any other.
  const r2 = total > 0 ? 1 - squared / total : Number(squared === 0);
  return { r2, mse, rmse: Math.sqrt(mse), mae: absolute / count };
}

/** Sums of distances from the mean, as squares of the targets themselves would drown a small spread. */
function spreadSums(truth: Float64Array, poolOf: Int32Array, poolCount: number): Sums {
  let offsets = 0;
  for (let row = 0; row < truth.length; row++) offsets += truth[row] - truth[0];
  const mean = truth[0] + offsets / truth.length;
  const [values, squares] = [new Float64Array(poolCount), new Float64Array(poolCount)];
  for (let row = 0; row < truth.length; row++) {
    const distance = truth[row] - mean;
    values[poolOf[row]] += distance;
    squares[poolOf[row]] += distance * distance;
  }
  return [values, squares];
}

function errorSums(truth: Float64Array, said: Float64Array, poolOf: Int32Array, poolCount: number): Sums {
  const [values, squares] = [new Float64Array(poolCount), new Float64Array(poolCount)];
  for (let row = 0; row < truth.length; row++) {
    const error = Math.abs(truth[row] - said[row]);
    values[poolOf[row]] += error;
    squares[poolOf[row]] += error * error;
  }
  return [values, squares];
}

function dot(weights: Float64Array, values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < weights.length; i++) sum += weights[i] * values[i];
  return sum;
}
