import { calibrateSample, fitCalibrator, type Shape, type Weighted } from './calibrator';
import type { Calibrator, Method, UserChoice } from './format';
import { logLoss, macroF1Gain, runLengths, shrinkageWeight, type Trial } from './gains';
import { countErrors, holdsTwoClasses, type Sample, sliceSample, withProbabilities } from './sample';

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

/** Deals users into the folds of the global calibrator's trial. */
export const inFolds = <User>(users: readonly User[]): User[][] =>
  Array.from({ length: Math.min(FOLDS, users.length) }, (_, fold) =>
    users.filter((_, user) => user % FOLDS === fold),
  );

/**
 * Fits the global calibrator, weighted by how much it helps users whom it was not fitted on. `validation` has the
 * windows of one user after another, and `folds` how many each has.
 */
export function fitGlobal(method: Method, validation: Sample, folds: readonly number[][]): Weighted {
  const users = folds.flat();
  const units = users.length > 1 ? users : runLengths(validation);
  const { weight, calibrator } = fitAndWeigh(method, validation, (fitted, shape) => ({
    fitted: users.length > 1 ? crossFit(shape, validation, folds) : inFull(fitted, validation),
    fallback: validation,
    units,
  }));
  if (method === 'isotonic') return { weight, calibrator };
  if (!sharpens(calibrator)) return { weight: Math.max(MIN_SOFTENING_WEIGHT, weight), calibrator };
  return { weight: users.length < MIN_USERS_TO_SHARPEN ? 0 : weight, calibrator };
}

/** The validation windows, each user's under a calibrator that was fitted on other users. */
function crossFit(shape: Shape, validation: Sample, folds: readonly number[][]): Sample {
  const probabilities = new Float64Array(validation.probabilities.length);
  let from = 0;
  for (const lengths of folds) {
    const to = lengths.reduce((end, length) => end + length, from);
    const calibrator = fitCalibrator(shape, sliceSample(validation, 0, from), sliceSample(validation, to));
    const fold = inFull(calibrator, sliceSample(validation, from, to));
    probabilities.set(fold.probabilities, from * validation.classCount);
    from = to;
  }
  return withProbabilities(validation, probabilities);
}

/** Fits a user's own calibrator, and keeps it only if it does better on their validation windows. */
export function chooseCalibrator(
  user: string,
  { calibration, validation }: Record<'calibration' | 'validation', Sample>,
  method: Method,
  global: Weighted,
): UserChoice {
  const counts = {
    calibrationWindows: calibration.truth.length,
    calibrationErrors: countErrors(calibration),
    validationWindows: validation.truth.length,
  };
  if (counts.calibrationErrors < MIN_ERRORS) {
    return { user, uses: 'global', reason: 'too_few_errors', evidence: counts };
  }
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
