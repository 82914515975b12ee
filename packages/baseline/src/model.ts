import { type ClassProbabilities, formatCount, InputError } from '@chronosplit/core/internal';
import { type Bins, binCategories, binNumbers, type Feature } from './bins';

/** Naive Bayes over binned features. */
export interface BaselineModel {
  classes: string[];
  /** The share of each class, after class weights. */
  prior: Float64Array;
  /** `evidence[bin * classes.length + k]` is what a bin adds to the log odds of class `k`. */
  features: { bins: Bins; evidence: Float64Array }[];
  /** From 0 to 1: how much of the evidence counts, since features repeat each other. */
  damping: number;
}

/** The weight of the prior in each prediction, so that no probability is 0 or 1. */
const PRIOR_WEIGHT = 0.02;
const TILE_CELLS = 32_768;

/** Scores `rowCount` rows. The features are those of the fit, in the same order. */
export function predictBaseline(
  model: BaselineModel,
  features: readonly Feature[],
  rowCount: number,
): ClassProbabilities {
  const { classes, prior } = model;
  checkFeatureCount(model.features.length, features);
  const columns = classes.map(() => new Float64Array(rowCount));
  const binned = model.features.map(({ bins }, index) => {
    const binOf = new Uint16Array(rowCount);
    binFeature(bins, features, index, binOf);
    return binOf;
  });
  const logPrior = prior.map(Math.log);
  // A tile of rows stays in the cache while every feature adds to it.
  const tileRows = Math.ceil(TILE_CELLS / classes.length);
  const tile = new Float64Array(tileRows * classes.length);
  for (let from = 0; from < rowCount; from += tileRows) {
    const to = Math.min(rowCount, from + tileRows);
    tile.fill(0);
    binned.forEach(
      (binOf, index) =>
        void addEvidence(tile, model.features[index].evidence, binOf.subarray(from, to), classes.length),
    );
    for (let row = from, at = 0; row < to; row++, at += classes.length)
      toProbabilities(tile.subarray(at, at + classes.length), logPrior, model);
    columns.forEach((column, k) => void copyClass(tile, k, classes.length, column.subarray(from, to)));
  }
  return { classes, probabilities: columns };
}

function addEvidence(
  tile: Float64Array,
  evidence: Float64Array,
  bins: Uint16Array,
  classCount: number,
): void {
  for (let row = 0, at = 0; row < bins.length; row++) {
    for (let cell = bins[row] * classCount, end = at + classCount; at < end;) tile[at++] += evidence[cell++];
  }
}

function toProbabilities(
  odds: Float64Array,
  logPrior: Float64Array,
  { prior, damping }: BaselineModel,
): void {
  for (let k = 0; k < odds.length; k++) odds[k] = logPrior[k] + damping * odds[k];
  softmax(odds);
  for (let k = 0; k < odds.length; k++) odds[k] += PRIOR_WEIGHT * (prior[k] - odds[k]);
}

function copyClass(tile: Float64Array, k: number, classCount: number, column: Float64Array): void {
  for (let row = 0; row < column.length; row++) column[row] = tile[row * classCount + k];
}

/** Turns log odds into probabilities, in place. */
export function softmax(odds: Float64Array): void {
  let highest = Number.NEGATIVE_INFINITY;
  let total = 0;
  for (let k = 0; k < odds.length; k++) highest = Math.max(highest, odds[k]);
  for (let k = 0; k < odds.length; k++) {
    odds[k] = Math.exp(odds[k] - highest);
    total += odds[k];
  }
  for (let k = 0; k < odds.length; k++) odds[k] /= total;
}

export function checkFeatureCount(fitted: number, features: readonly Feature[]): void {
  if (features.length !== fitted)
    throw mismatch(`The model has ${fitted} features, and ${features.length} were given.`);
}

export function binFeature(bins: Bins, features: readonly Feature[], index: number, into: Uint16Array): void {
  const feature = features[index];
  const { length } = 'codes' in feature ? feature.codes : feature;
  if (length !== into.length) {
    throw mismatch(
      `Feature ${index} has ${formatCount(length)} rows instead of ${formatCount(into.length)}.`,
    );
  }
  if ('edges' in bins && !('codes' in feature)) binNumbers(bins.edges, feature, into);
  else if ('categories' in bins && 'codes' in feature) binCategories(bins.categories, feature, into);
  else throw mismatch(`Feature ${index} was fitted as ${'edges' in bins ? 'numbers' : 'text'}.`);
}

function mismatch(problem: string): InputError {
  const fix = 'Pass the same features, in the same order and form, with one value for each row.';
  return new InputError('feature_mismatch', problem, fix);
}
