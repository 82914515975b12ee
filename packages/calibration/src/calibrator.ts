import type { Calibrator, Method } from './format';
import { applyIsotonic, fitIsotonic, fitSharedIsotonic } from './isotonic';
import type { Sample } from './sample';
import { applyTemperature, fitTemperature } from './temperature';

/** `isotonic` has a curve for each class, and is the only shape that can change a predicted class. */
export type Shape = Method | 'shared-isotonic';

export function fitCalibrator(shape: Shape, sample: Sample): Calibrator {
  if (shape === 'temperature') return { type: shape, ...fitTemperature(sample) };
  return { type: 'isotonic', ...(shape === 'isotonic' ? fitIsotonic(sample) : fitSharedIsotonic(sample)) };
}

/** A calibrator and its share; the rest goes to what it falls back on. */
export interface Weighted {
  weight: number;
  calibrator: Calibrator;
}

/** Mixes `row`, calibrated, into the fallback probabilities that `into` holds. */
export function blend(fitted: Weighted, row: Float64Array, into: Float64Array, scratch: Float64Array): void {
  const { weight, calibrator } = fitted;
  applyCalibrator(calibrator, row, scratch);
  for (let k = 0; k < into.length; k++) into[k] = weight * scratch[k] + (1 - weight) * into[k];
}

/** The same windows with calibrated probabilities. */
export function calibrateSample(fitted: Weighted, sample: Sample): Sample {
  const { classCount, probabilities } = sample;
  const [row, calibrated, scratch] = Array.from({ length: 3 }, () => new Float64Array(classCount));
  const result = new Float64Array(probabilities.length);
  for (let at = 0; at < result.length; at += classCount) {
    for (let k = 0; k < classCount; k++) row[k] = calibrated[k] = probabilities[at + k];
    blend(fitted, row, calibrated, scratch);
    for (let k = 0; k < classCount; k++) result[at + k] = calibrated[k];
  }
  return { ...sample, probabilities: result };
}

function applyCalibrator(calibrator: Calibrator, row: Float64Array, into: Float64Array): void {
  if (calibrator.type === 'temperature') applyTemperature(calibrator, row, into);
  else if (calibrator.type === 'isotonic') applyIsotonic(calibrator, row, into);
  else into.set(row);
}
