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

/** A number of rows, which is all that each feature has, or the positions of some in the features. */
export type Rows = number | Uint32Array;

/** Scores some rows. The features are those of the fit, in the same order. `into` has a column for each class. */
export function predictBaseline(
  model: BaselineModel,
  features: readonly Feature[],
  scored: Rows,
  into?: Float64Array[],
): ClassProbabilities {
  const { classes } = model;
  checkFeatureCount(model.features.length, features);
  const rows = listRows(features, scored);
  const columns = into ?? classes.map(() => new Float64Array(rows.length));
  const binned = model.features.map(({ bins }, index) => {
    const binOf = new Uint16Array(rows.length);
    binFeature(bins, features, index, rows, binOf);
    return binOf;
  });
  // A tile of rows stays in the cache while every feature adds to it.
  const tileRows = Math.ceil(TILE_CELLS / classes.length);
  const tile = new Float64Array(tileRows * classes.length);
  for (let from = 0; from < rows.length; from += tileRows) {
    const to = Math.min(rows.length, from + tileRows);
    tile.fill(0);
    binned.forEach(
      (binOf, index) =>
        void addEvidence(tile, model.features[index].evidence, binOf.subarray(from, to), classes.length),
    );
    writeProbabilities(tile, model, columns, from, to);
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

function writeProbabilities(
  tile: Float64Array,
  { prior, damping }: BaselineModel,
  columns: Float64Array[],
  from: number,
  to: number,
): void {
  const logPrior = prior.map(Math.log);
  const odds = new Float64Array(prior.length);
  for (let row = from, at = 0; row < to; row++) {
    for (let k = 0; k < odds.length; k++) odds[k] = logPrior[k] + damping * tile[at++];
    softmax(odds);
    for (let k = 0; k < odds.length; k++) columns[k][row] = odds[k] + PRIOR_WEIGHT * (prior[k] - odds[k]);
  }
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

/** The positions of `rows`, once every feature is seen to have them. A fit also says how many there must be. */
export function listRows(features: readonly Feature[], rows: Rows, labelCount?: number): Uint32Array {
  const isAll = typeof rows === 'number';
  const listed = isAll ? new Uint32Array(rows).map((_, row) => row) : rows;
  if (labelCount !== undefined && listed.length !== labelCount)
    throw mismatch(`There are ${formatCount(listed.length)} rows and ${formatCount(labelCount)} labels.`);
  let needed = 0;
  for (let i = 0; i < listed.length; i++) needed = Math.max(needed, listed[i] + 1);
  features.forEach((feature, index) => {
    const { length } = 'codes' in feature ? feature.codes : feature;
    if (isAll ? length !== needed : length < needed)
      throw mismatch(`Feature ${index} has ${formatCount(length)} rows instead of ${formatCount(needed)}.`);
  });
  return listed;
}

export function binFeature(
  bins: Bins,
  features: readonly Feature[],
  index: number,
  rows: Uint32Array,
  into: Uint16Array,
): void {
  const feature = features[index];
  if ('edges' in bins && !('codes' in feature)) binNumbers(bins.edges, feature, rows, into);
  else if ('categories' in bins && 'codes' in feature) binCategories(bins.categories, feature, rows, into);
  else throw mismatch(`Feature ${index} was fitted as ${'edges' in bins ? 'numbers' : 'text'}.`);
}

function mismatch(problem: string): InputError {
  const fix = 'Pass the same features, in the same order and form, with one value for each row.';
  return new InputError('feature_mismatch', problem, fix);
}
