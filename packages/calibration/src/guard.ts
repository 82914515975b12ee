import { blend, fitCalibrator, type Weighted } from './calibrator';
import type { Method, UserChoice } from './format';
import type { PlannedUser } from './plan';
import { FLOOR } from './probabilities';
import { countErrors, gather, holdsTwoClasses, type Sample, type ScoredWindows } from './sample';

/** With fewer errors than this, a fit learns little but to be more confident. */
export const FEWEST_ERRORS = 10;

export const UNCHANGED: Weighted = { weight: 1, calibrator: { type: 'identity' } };

/**
 * Softening costs little when later windows differ from validation, so it applies in full.
 * A calibrator that can sharpen may cost any amount, so it is shrunk toward the model's own probabilities.
 */
export function fitGlobal(method: Method, validation: Sample): Weighted {
  const calibrator = fitCalibrator(method, validation);
  const full = { weight: 1, calibrator };
  if (calibrator.type === 'temperature' && calibrator.temperature >= 1) return full;
  const weight = trust(losses(full, validation), losses(UNCHANGED, validation), validation.start);
  return { weight, calibrator };
}

/** Fits a user's own calibrator, and keeps it only if their validation windows speak for it. */
export function chooseCalibrator(
  planned: PlannedUser,
  windows: ScoredWindows,
  method: Method,
  global: Weighted,
): UserChoice {
  const { user, shortfall } = planned;
  if (shortfall) return { user, uses: 'global', reason: shortfall };

  const calibration = gather(windows, [planned.calibration]);
  const counts = {
    calibrationWindows: planned.calibration.length,
    calibrationErrors: countErrors(calibration),
    validationWindows: planned.validation.length,
  };
  if (counts.calibrationErrors < FEWEST_ERRORS) {
    return { user, uses: 'global', reason: 'too_few_errors', evidence: counts };
  }
  const validation = gather(windows, [planned.validation]);
  if (!holdsTwoClasses(validation)) {
    return { user, uses: 'global', reason: 'too_few_validation_classes', evidence: counts };
  }

  const calibrator = fitCalibrator(method, calibration);
  const [ownLosses, globalLosses] = [
    losses({ weight: 1, calibrator }, validation),
    losses(global, validation),
  ];
  const evidence = { ...counts, ownLogLoss: mean(ownLosses), globalLogLoss: mean(globalLosses) };
  if (evidence.ownLogLoss >= evidence.globalLogLoss) {
    return { user, uses: 'global', reason: 'not_better', evidence };
  }
  const weight = trust(ownLosses, globalLosses, validation.start);
  return { user, uses: 'own', reason: 'better', evidence, weight, calibrator };
}

function losses(fitted: Weighted, { classCount, probabilities, truth }: Sample): Float64Array {
  const [row, calibrated, scratch] = Array.from({ length: 3 }, () => new Float64Array(classCount));
  const result = new Float64Array(truth.length);
  for (let i = 0; i < truth.length; i++) {
    for (let k = 0; k < classCount; k++) row[k] = probabilities[i * classCount + k];
    calibrated.set(row);
    blend(fitted, row, calibrated, scratch);
    result[i] = -Math.log(Math.max(calibrated[truth[i]], FLOOR));
  }
  return result;
}

function mean(values: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < values.length; i++) sum += values[i];
  return sum / values.length;
}

/**
 * The share that a calibrator gets beside its fallback: signal / (signal + noise) of its gain.
 * Neighbouring windows are not independent, so noise is measured over √n runs of consecutive windows.
 * A gain from one run alone gets 1/2, and a steady gain nearly 1.
 */
function trust(fitted: Float64Array, fallback: Float64Array, start: Float64Array): number {
  const runLength = Math.ceil(Math.sqrt(start.length));
  let gain = 0;
  let noise = 0;
  for (let from = 0, to = 0; from < start.length; from = to) {
    let runGain = 0;
    for (; to < start.length && (to - from < runLength || start[to] === start[to - 1]); to++) {
      runGain += fallback[to] - fitted[to];
    }
    gain += runGain;
    noise += runGain ** 2;
  }
  return gain > 0 ? gain ** 2 / (gain ** 2 + noise) : 0;
}
