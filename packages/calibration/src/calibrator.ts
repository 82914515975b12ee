import type { Calibrator, Method } from './format';
import { applyIsotonic, fitIsotonic } from './isotonic';
import type { Sample } from './sample';
import { applyTemperature, fitTemperature } from './temperature';

export function fitCalibrator(method: Method, sample: Sample): Calibrator {
  return method === 'temperature'
    ? { type: method, ...fitTemperature(sample) }
    : { type: method, ...fitIsotonic(sample) };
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

function applyCalibrator(calibrator: Calibrator, row: Float64Array, into: Float64Array): void {
  if (calibrator.type === 'temperature') applyTemperature(calibrator, row, into);
  else if (calibrator.type === 'isotonic') applyIsotonic(calibrator, row, into);
  else into.set(row);
}
