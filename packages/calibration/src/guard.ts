import { calibrateSample, fitCalibrator, type Shape, type Weighted } from './calibrator';
import type { Calibrator, Method, UserChoice } from './format';
import { logLoss, macroF1Gain, runLengths, shrinkageWeight, type Trial } from './gains';
import type { PlannedUser } from './plan';
import { countErrors, gather, holdsTwoClasses, type Sample, type ScoredWindows } from './sample';

/** With fewer errors than this, a fit learns little but to be more confident. */
export const MIN_ERRORS = 10;

export const UNCHANGED: Weighted = { weight: 1, calibrator: { type: 'identity' } };

/** Sharpening can cost any amount on new users, and a few users cannot show that it is safe. */
export const MIN_USERS_TO_SHARPEN = 10;

/** Even a little softening bounds the loss of a confident error, and costs little where there is none. */
const MIN_SOFTENING_WEIGHT = 0.1;

const FOLDS = 5;

export const sharpens = (calibrator: Calibrator) =>
  calibrator.type === 'temperature' && calibrator.temperature < 1;

const inFull = (calibrator: Calibrator, sample: Sample) => calibrateSample({ weight: 1, calibrator }, sample);

/**
 * Fits a calibrator and weights it by its held-out gains. Per-class curves can sacrifice a rare class for log loss,
 * so they must also raise macro F1 significantly. Otherwise all classes share one curve, which keeps their order.
 */
function fitAndWeigh(
  shape: Shape,
  sample: Sample,
  trialOf: (calibrator: Calibrator, shape: Shape) => Trial,
): Weighted & { trial: Trial } {
  const calibrator = fitCalibrator(shape, sample);
  const trial = trialOf(calibrator, shape);
  const weight = shrinkageWeight(trial);
  if (shape !== 'isotonic' || macroF1Gain(trial, weight).low > 0) return { weight, calibrator, trial };
  return fitAndWeigh('shared-isotonic', sample, trialOf);
}

/**
 * Fits the global calibrator, weighted by how much it helps users whom it was not fitted on. `sets` are the
 * validation rows of each user who has any, and `validation` all of them, in that order.
 */
export function fitGlobal(
  method: Method,
  validation: Sample,
  windows: ScoredWindows,
  sets: readonly Int32Array[],
): Weighted {
  const units = sets.length > 1 ? sets.map((rows) => rows.length) : runLengths(validation);
  const { weight, calibrator } = fitAndWeigh(method, validation, (fitted, shape) => ({
    fitted: sets.length > 1 ? crossFit(shape, validation, windows, sets) : inFull(fitted, validation),
    fallback: validation,
    units,
  }));
  if (method === 'isotonic') return { weight, calibrator };
  if (!sharpens(calibrator)) return { weight: Math.max(MIN_SOFTENING_WEIGHT, weight), calibrator };
  return { weight: sets.length < MIN_USERS_TO_SHARPEN ? 0 : weight, calibrator };
}

/** The validation windows, each user's under a calibrator that was fitted on other users. */
function crossFit(
  shape: Shape,
  validation: Sample,
  windows: ScoredWindows,
  sets: readonly Int32Array[],
): Sample {
  const calibrators = Array.from({ length: Math.min(FOLDS, sets.length) }, (_, fold) => {
    const others = sets.filter((_, user) => user % FOLDS !== fold);
    return fitCalibrator(shape, gather(windows, others));
  });
  const probabilities = new Float64Array(validation.probabilities.length);
  let at = 0;
  for (const [user, rows] of sets.entries()) {
    probabilities.set(inFull(calibrators[user % FOLDS], gather(windows, [rows])).probabilities, at);
    at += rows.length * validation.classCount;
  }
  return { ...validation, probabilities };
}

/** Fits a user's own calibrator, and keeps it only if it does better on their validation windows. */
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
  if (counts.calibrationErrors < MIN_ERRORS) {
    return { user, uses: 'global', reason: 'too_few_errors', evidence: counts };
  }
  const validation = gather(windows, [planned.validation]);
  if (!holdsTwoClasses(validation)) {
    return { user, uses: 'global', reason: 'too_few_validation_classes', evidence: counts };
  }

  const fallback = calibrateSample(global, validation);
  const { weight, calibrator, trial } = fitAndWeigh(method, calibration, (fitted) => ({
    fitted: inFull(fitted, validation),
    fallback,
    units: runLengths(validation),
  }));
  const evidence = { ...counts, ownLogLoss: logLoss(trial.fitted), globalLogLoss: logLoss(fallback) };
  // A shared curve follows the model's order of classes, and so can undo what the global curves put right.
  const lowersMacroF1 = method === 'isotonic' && macroF1Gain(trial, weight).gain < 0;
  if (evidence.ownLogLoss >= evidence.globalLogLoss || lowersMacroF1) {
    return { user, uses: 'global', reason: 'not_better', evidence };
  }
  return { user, uses: 'own', reason: 'better', evidence, weight, calibrator };
}
