import { blend, fitCalibrator, type Weighted } from './calibrator';
import type { Method, UserChoice } from './format';
import type { PlannedUser } from './plan';
import { FLOOR } from './probabilities';
import { countErrors, gather, holdsTwoClasses, type Sample, type ScoredWindows } from './sample';

/** With fewer errors than this, a fit learns little but to be more confident. */
export const FEWEST_ERRORS = 10;

export const UNCHANGED: Weighted = { weight: 1, calibrator: { type: 'identity' } };

const FOLDS = 5;

/**
 * Softening costs little when later windows differ from validation, so it applies in full.
 * A calibrator that can sharpen may cost any amount, so it applies only as far as it helps users
 * whom it was not fitted on. `sets` are each user's validation rows, and `validation` all of them.
 */
export function fitGlobal(
  method: Method,
  validation: Sample,
  windows: ScoredWindows,
  sets: readonly Int32Array[],
): Weighted {
  const calibrator = fitCalibrator(method, validation);
  const full = { weight: 1, calibrator };
  if (calibrator.type === 'temperature' && calibrator.temperature >= 1) return full;
  const present = sets.filter((rows) => rows.length > 0);
  const gains =
    present.length > 1
      ? heldOutGains(method, windows, present)
      : runGains(losses(full, validation), losses(UNCHANGED, validation), validation.start);
  return { weight: trust(gains), calibrator };
}

/** Each user's gain in log loss from a calibrator that was fitted on other users. */
function heldOutGains(method: Method, windows: ScoredWindows, sets: readonly Int32Array[]): number[] {
  return Array.from({ length: Math.min(FOLDS, sets.length) }, (_, fold) => {
    const others = sets.filter((_, user) => user % FOLDS !== fold);
    const fitted = { weight: 1, calibrator: fitCalibrator(method, gather(windows, others)) };
    return sets
      .filter((_, user) => user % FOLDS === fold)
      .map((rows) => {
        const held = gather(windows, [rows]);
        return rows.length * (mean(losses(UNCHANGED, held)) - mean(losses(fitted, held)));
      });
  }).flat();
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
  const weight = trust(runGains(ownLosses, globalLosses, validation.start));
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

/** Neighbouring windows are not independent, so gains are summed over √n runs of consecutive windows. */
function runGains(fitted: Float64Array, fallback: Float64Array, start: Float64Array): number[] {
  const runLength = Math.ceil(Math.sqrt(start.length));
  const gains: number[] = [];
  for (let from = 0, to = 0; from < start.length; from = to) {
    let gain = 0;
    for (; to < start.length && (to - from < runLength || start[to] === start[to - 1]); to++) {
      gain += fallback[to] - fitted[to];
    }
    gains.push(gain);
  }
  return gains;
}

/**
 * The share that a calibrator gets beside its fallback: signal / (signal + noise) of its gains.
 * A single gain gets 1/2, and many steady ones nearly 1.
 */
function trust(gains: readonly number[]): number {
  const total = gains.reduce((sum, gain) => sum + gain, 0);
  const noise = gains.reduce((sum, gain) => sum + gain ** 2, 0);
  return total > 0 ? total ** 2 / (total ** 2 + noise) : 0;
}
