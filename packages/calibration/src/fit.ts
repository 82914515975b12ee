import {
  gather,
  InputError,
  indexAll,
  MISSING,
  orderClasses,
  parseOptions,
  plural,
  quoteList,
  type Warning,
} from '@chronosplit/core/internal';
import * as z from 'zod';
import { Calibrators } from './calibrators';
import { type Calibrator, FORMAT_VERSION, methodOption, type UserChoice } from './format';
import {
  chooseCalibrator,
  fitGlobal,
  inFolds,
  MIN_ERRORS,
  MIN_USERS_TO_SHARPEN,
  sharpens,
  UNCHANGED,
} from './guard';
import { type CalibrationPlan, labelsIn } from './plan';
import { checkShape, checkValues, completePair, inClassOrder, type Scores } from './probabilities';
import { countErrors, gatherSets, holdsTwoClasses, type Sample, usableRows } from './sample';

export const fitOptions = z.strictObject({ method: methodOption.default('temperature') });
export type FitOptions = z.input<typeof fitOptions>;

export interface Fit {
  calibrators: Calibrators;
  warnings: Warning[];
}

/** Fits the global and per-user calibrators. `scores` covers `plan.rows`, in that order, and no other row. */
export function fitCalibrators(plan: CalibrationPlan, scores: Scores, options: FitOptions = {}): Fit {
  const { method } = parseOptions(fitOptions, options);
  const checked = checkScores(plan, scores);
  const { truth, warnings } = matchTruths(plan, checked);
  const windows = { columns: checked.probabilities, truth, start: plan.start };
  const calibrationSets = plan.users.map((user) => usableRows(windows, user.calibration));
  const validationSets = plan.users.map((user) => usableRows(windows, user.validation));
  const folds = inFolds(validationSets.filter((rows) => rows.length > 0));
  const { all: validation, sampleOf: validationOf } = gatherSets(windows, folds.flat());
  const lengths = folds.map((sets) => sets.map((rows) => rows.length));
  const unfit = whyUnfit(validation);
  if (unfit) warnings.push(unfit);
  const global = unfit ? UNCHANGED : fitGlobal(method, validation, lengths);
  if (global.weight === 0) warnings.push(whyUnused(global.calibrator, lengths.flat().length));
  if (plan.globalOnly) {
    warnings.push({
      code: 'no_training_predictions',
      message:
        'The predictions hold no training rows, so only the global calibrator was fitted. For calibrators per user, score the training rows too.',
    });
  }
  const { sampleOf: calibrationOf } = gatherSets(windows, calibrationSets);
  const calibrators = new Calibrators({
    formatVersion: FORMAT_VERSION,
    method,
    classes: checked.classes,
    global,
    users: plan.users.map(({ user, shortfall }, index): UserChoice => {
      if (shortfall) return { user, uses: 'global', reason: shortfall };
      const own = {
        calibration: calibrationOf(calibrationSets[index]),
        validation: validationOf(validationSets[index]),
      };
      return chooseCalibrator(user, own, method, global);
    }),
  });
  return { calibrators, warnings };
}

function checkScores({ rows, pair }: CalibrationPlan, scores: Scores): Scores {
  checkShape(scores, rows.length, "of the plan's rows");
  const complete = completePair(scores, pair);
  const checked = inClassOrder(complete, orderClasses(complete.classes));
  checkValues(checked, rows);
  return checked;
}

/** No calibrator can recover a class that the model lacks, and its windows would only flatten the rest. */
function matchTruths(plan: CalibrationPlan, { classes, probabilities }: Scores) {
  const labels = labelsIn(plan);
  const known = classes.filter((_, k) => probabilities[k].some((p) => p > 0));
  const lacking = orderClasses(labels.filter((label) => !known.includes(label)));
  if (lacking.length > 0 && lacking.length === labels.length) {
    throw new InputError(
      'class_mismatch',
      `The model's classes, ${quoteList(known)}, include none of the labels ${quoteList(lacking)}.`,
      'Name the probabilities after the labels.',
    );
  }
  const classOf = indexAll(plan.truth.values, classes).map((k) => (known.includes(classes[k]) ? k : MISSING));
  const truth = gather(classOf, plan.truth.codes);
  const warnings: Warning[] = [];
  if (lacking.length > 0) {
    const count = truth.filter((k) => k === MISSING).length;
    warnings.push({
      code: 'class_not_in_model',
      message: `The model gives no probability to ${quoteList(lacking)}, so the fit leaves out ${plural(count, 'window')}.`,
      details: { classes: lacking, count },
    });
  }
  return { truth, warnings };
}

function whyUnfit(validation: Sample): Warning | undefined {
  const [windows, errors] = [validation.truth.length, countErrors(validation)];
  if (errors >= MIN_ERRORS && holdsTwoClasses(validation)) return undefined;
  return {
    code: 'too_little_validation',
    message:
      `The global calibrator changes nothing: fitting it takes two classes and ${MIN_ERRORS} errors of the model ` +
      `in validation, which has ${plural(windows, 'window')} with ${plural(errors, 'error')}.`,
    details: { windows, errors },
  };
}

function whyUnused(calibrator: Calibrator, users: number): Warning {
  const reason =
    sharpens(calibrator) && users < MIN_USERS_TO_SHARPEN
      ? `it would make the model more confident, which takes ${MIN_USERS_TO_SHARPEN} users in validation, and there ${users === 1 ? 'is' : 'are'} ${users}`
      : 'it did not help when checked on validation windows';
  return {
    code: 'global_calibrator_unused',
    message: `The global calibrator changes nothing, because ${reason}.`,
  };
}
