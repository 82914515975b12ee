import { type ClassProbabilities, formatCount, InputError } from '@chronosplit/core';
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

/** The share of each prediction that is the prior, so that none is certain. */
const DOUBT = 0.02;

/** Scores `rowCount` rows. The features are those of the fit, in the same order. */
export function predictBaseline(
  model: BaselineModel,
  features: readonly Feature[],
  rowCount: number,
): ClassProbabilities {
  const { classes, prior, damping } = model;
  if (features.length !== model.features.length) {
    throw mismatch(`The model has ${model.features.length} features, and ${features.length} were given.`);
  }
  const columns = classes.map(() => new Float64Array(rowCount));
  const binOf = new Uint16Array(rowCount);
  model.features.forEach(({ bins, evidence }, index) => {
    binFeature(bins, features, index, binOf);
    for (let k = 0; k < columns.length; k++) {
      const column = columns[k];
      for (let row = 0; row < rowCount; row++) column[row] += evidence[binOf[row] * columns.length + k];
    }
  });

  const logPrior = prior.map(Math.log);
  const odds = new Float64Array(classes.length);
  for (let row = 0; row < rowCount; row++) {
    for (let k = 0; k < odds.length; k++) odds[k] = logPrior[k] + damping * columns[k][row];
    softmax(odds);
    for (let k = 0; k < odds.length; k++) columns[k][row] = odds[k] + DOUBT * (prior[k] - odds[k]);
  }
  return { classes, probabilities: columns };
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
