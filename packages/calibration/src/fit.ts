import {
  type ClassProbabilities,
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
import { type Calibrator, FORMAT_VERSION, methodOption } from './format';
import { chooseCalibrator, fitGlobal, MIN_ERRORS, MIN_USERS_TO_SHARPEN, sharpens, UNCHANGED } from './guard';
import type { CalibrationPlan } from './plan';
import { checkShape, checkValues, completePair, inClassOrder } from './probabilities';
import { countErrors, gather, holdsTwoClasses, type Sample, usableRows } from './sample';

export const fitOptions = z.strictObject({ method: methodOption.default('temperature') });
export type FitOptions = z.input<typeof fitOptions>;

export interface Fit {
  calibrators: Calibrators;
  warnings: Warning[];
}

/** Fits the global and per-user calibrators. `scores` covers `plan.rows`, in that order, and no other row. */
export function fitCalibrators(
  plan: CalibrationPlan,
  scores: ClassProbabilities,
  options: FitOptions = {},
): Fit {
  const { method } = parseOptions(fitOptions, options);
  const checked = checkScores(plan, scores);
  const { truth, warnings } = matchTruths(plan, checked);
  const windows = { columns: checked.probabilities, truth, start: plan.start };
  const users = plan.users.map((user) => ({
    ...user,
    calibration: usableRows(windows, user.calibration),
    validation: usableRows(windows, user.validation),
  }));

  const sets = users.map((user) => user.validation).filter((rows) => rows.length > 0);
  const validation = gather(windows, sets);
  const unfit = whyUnfit(validation);
  if (unfit) warnings.push(unfit);
  const global = unfit ? UNCHANGED : fitGlobal(method, validation, windows, sets);
  if (global.weight === 0) warnings.push(whyUnused(global.calibrator, sets.length));
  if (plan.globalOnly) {
    warnings.push({
      code: 'no_training_predictions',
      message:
        'The predictions hold no training rows, so only the global calibrator was fitted. For calibrators per user, score the training rows too.',
    });
  }
  const calibrators = new Calibrators({
    formatVersion: FORMAT_VERSION,
    method,
    classes: checked.classes,
    global,
    users: users.map((user) => chooseCalibrator(user, windows, method, global)),
  });
  return { calibrators, warnings };
}

function checkScores({ rows, pair }: CalibrationPlan, scores: ClassProbabilities): ClassProbabilities {
  checkShape(scores, rows.length, "of the plan's rows");
  const complete = completePair(scores, pair);
  const checked = inClassOrder(complete, orderClasses(complete.classes));
  checkValues(checked, rows);
  return checked;
}

/** No calibrator can recover a class that the model lacks, and its windows would only flatten the rest. */
function matchTruths(plan: CalibrationPlan, { classes, probabilities }: ClassProbabilities) {
  const labels = [...new Set(plan.truth.codes)].map((code) => plan.truth.values[code]);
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
  const truth = plan.truth.codes.map((code) => classOf[code]);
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
