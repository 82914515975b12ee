import type { Calibrator, Method } from './format';
import { applyIsotonic, fitIsotonic, fitSharedIsotonic } from './isotonic';
import { type Sample, type ScoredRows, withProbabilities } from './sample';
import { applyTemperature, fitTemperature } from './temperature';

/** `isotonic` has a curve for each class, and is the only shape that can change a predicted class. */
export type Shape = Method | 'shared-isotonic';

/** Fits to the windows of all `parts` together. */
export function fitCalibrator(shape: Shape, ...parts: Sample[]): Calibrator {
  if (shape === 'temperature') return { type: shape, ...fitTemperature(parts) };
  return {
    type: 'isotonic',
    ...(shape === 'isotonic' ? fitIsotonic(...parts) : fitSharedIsotonic(...parts)),
  };
}

/** A calibrator and its share; the rest goes to what it falls back on. */
export interface Weighted {
  weight: number;
  calibrator: Calibrator;
}

let scratch = new Float64Array(0);

/** Mixes one of `rows`, calibrated, into the fallback probabilities that `into` holds in the same place. */
export function blend(
  { weight, calibrator }: Weighted,
  rows: ScoredRows,
  row: number,
  into: Float64Array,
): void {
  if (weight === 0) return;
  const { classCount } = rows;
  if (scratch.length !== classCount) scratch = new Float64Array(classCount);
  const calibrated = scratch;
  const from = row * classCount;
  let share = weight;
  if (calibrator.type === 'temperature') share /= applyTemperature(calibrator, rows, from, calibrated);
  else if (calibrator.type === 'isotonic') applyIsotonic(calibrator, rows, from, calibrated);
  else for (let k = 0; k < classCount; k++) calibrated[k] = rows.probabilities[from + k];
  for (let k = 0; k < classCount; k++) into[from + k] = share * calibrated[k] + (1 - weight) * into[from + k];
}

/** The same windows with calibrated probabilities. */
export function calibrateSample(fitted: Weighted, sample: Sample): Sample {
  const probabilities = sample.probabilities.slice();
  for (let row = 0; row < sample.truth.length; row++) blend(fitted, sample, row, probabilities);
  return withProbabilities(sample, probabilities);
}
