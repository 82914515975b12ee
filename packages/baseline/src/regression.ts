import { gather, InputError } from '@chronosplit/core/internal';
import { type Bins, binCount, chooseBins, type Feature, UNKNOWN_BIN } from './bins';
import { noTrainingRows, sampleRows } from './fit';
import { binFeature, checkFeatureCount, listRows, type Rows } from './model';

/** An additive model over binned features: the mean, plus one effect for each feature's bin. */
export interface BaselineRegressor {
  mean: number;
  features: { bins: Bins; effects: Float64Array }[];
}

const MAX_ROUNDS = 100;
const LEARNING_RATE = 0.5;

/** Boosts one feature at a time. Fitting them all at once overfits when many repeat each other. */
export function fitBaselineRegressor(
  features: readonly Feature[],
  target: Float64Array,
  trained?: Uint32Array,
): BaselineRegressor {
  if (target.length === 0) throw noTrainingRows();
  const rowId = target.findIndex((value) => !Number.isFinite(value));
  if (rowId >= 0) {
    const problem = 'This training row has no finite number as its label.';
    throw new InputError('missing_label', problem, 'Label it or leave it out.', { rowId });
  }
  const mean = target.reduce((sum, value) => sum + value) / target.length;
  const residuals = target.map((value) => value - mean);
  const rows = listRows(features, trained ?? target.length, target.length);
  const sample = sampleRows(target.length);
  const fitted = features.map((feature, index) => {
    const bins = chooseBins(feature, rows, sample);
    const binOf = new Uint16Array(target.length);
    binFeature(bins, features, index, rows, binOf);
    return {
      bins,
      binOf,
      sampled: Uint16Array.from(sample, (row) => binOf[row]),
      effects: new Float64Array(binCount(bins)),
    };
  });
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const left = gather(residuals, sample);
    const gains = fitted.map(({ sampled, effects }) => fitBins(left, sampled, effects.length).gain);
    const best = Math.max(0, ...gains);
    if (best === 0) break;
    const { binOf, effects } = fitted[gains.indexOf(best)];
    const step = fitBins(residuals, binOf, effects.length).means;
    addEffects(residuals, step, binOf, -LEARNING_RATE);
    for (let bin = 0; bin < step.length; bin++) effects[bin] += LEARNING_RATE * step[bin];
  }
  return { mean, features: fitted.map(({ bins, effects }) => ({ bins, effects })) };
}

/** Scores some rows. The features are those of the fit, in the same order. */
export function predictBaselineRegressor(
  model: BaselineRegressor,
  features: readonly Feature[],
  scored: Rows,
): Float64Array {
  checkFeatureCount(model.features.length, features);
  const rows = listRows(features, scored);
  const predictions = new Float64Array(rows.length).fill(model.mean);
  const binOf = new Uint16Array(rows.length);
  model.features.forEach(({ bins, effects }, index) => {
    binFeature(bins, features, index, rows, binOf);
    addEffects(predictions, effects, binOf, 1);
  });
  return predictions;
}

function addEffects(values: Float64Array, effects: Float64Array, binOf: Uint16Array, weight: number): void {
  for (let row = 0; row < values.length; row++) values[row] += weight * effects[binOf[row]];
}

/**
 * Each bin's mean, shrunk towards 0 as a random effect is. `gain` is the sum of squares that the bins explain
 * beyond Mallows' penalty for their number, so that it is seldom positive by chance.
 */
function fitBins(
  values: Float64Array,
  binOf: Uint16Array,
  bins: number,
): { means: Float64Array; gain: number } {
  const [sums, sizes] = [new Float64Array(bins), new Float64Array(bins)];
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    squares += values[row] * values[row];
    if (binOf[row] === UNKNOWN_BIN) continue;
    sums[binOf[row]] += values[row];
    sizes[binOf[row]]++;
  }
  const filled = sizes.filter(Boolean).length;
  const explained = sums.reduce((total, sum, bin) => total + sum ** 2 / (sizes[bin] || 1), 0);
  const within = Math.max(0, squares - explained) / (values.length - filled);
  const between = (explained - filled * within) / values.length;
  if (!(between > 0)) return { means: sums.fill(0), gain: 0 };
  return {
    means: sums.map((sum, bin) => sum / (sizes[bin] + within / between || 1)),
    gain: explained - 2 * filled * within,
  };
}
