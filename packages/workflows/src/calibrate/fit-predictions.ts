import {
  type CalibrationPlan,
  type Fit,
  fitCalibrators,
  type Method,
  planCalibration,
} from '@chronosplit/calibration/internal';
import { command, InputError, msg, optionalColumn, TRAIN } from '@chronosplit/core/internal';
import type { FileTable } from '@chronosplit/io/internal';
import { type PredictionOptions, planPredictions, readPredictions } from '../evaluate/read-predictions';
import type { Assignments } from '../snapshot-folder';
import { classProbabilities, locate, nameOfModel } from './calibrated-model';

type Options = PredictionOptions & { method: Method };
type FileFit = Fit & { model?: string; globalOnly: boolean };

/** Whether an error is about a calibration window that the file lacks, or has with empty probabilities. */
const isUnscoredRow = (error: unknown) =>
  error instanceof InputError &&
  (error.code === 'row_mismatch' || (error.code === 'invalid_probability' && !error.place.value));

/**
 * Fits calibrators to a file's predictions for the calibration and validation windows of a snapshot.
 * A file that scores no training row gets the global calibrator alone. One that lacks only some is at fault.
 */
export async function fitToPredictions(
  table: FileTable,
  assignments: Assignments,
  options: Options,
): Promise<FileFit> {
  const fit = (globalOnly: boolean) =>
    fitToPlan(planCalibration(assignments, { globalOnly }), table, assignments, options);
  try {
    return await fit(false);
  } catch (error) {
    // Looking for training rows costs a pass over the file, so it is done only after a fit has failed.
    if (!isUnscoredRow(error) || (await scoresTrainingRows(table, assignments, options))) throw error;
    return fit(true);
  }
}

async function fitToPlan(
  plan: CalibrationPlan,
  table: FileTable,
  { split, truth }: Assignments,
  options: Options,
): Promise<FileFit> {
  const wanted = { rows: new Int32Array(plan.rows), rowCount: split.length, truth };
  const predictions = await readPredictions(table, wanted, options).catch((error) => {
    if (!(error instanceof InputError) || error.code !== 'row_mismatch') throw error;
    const fix = msg`Calibration needs one prediction for each calibration, validation and test window, as ${command('predict')} writes. Scoring all of train, validation and test also does. For the global calibrator alone, score only validation and test.`;
    throw InputError.from({ ...error.data, fix });
  });
  // The snapshot's list of classes also has those that occur only in the test set.
  const labels = new Set([
    ...plan.pair,
    ...[...new Set(plan.truth.codes)].map((code) => plan.truth.values[code]),
  ]);
  const scores = classProbabilities(predictions, [...labels]);
  const model = await nameOfModel(predictions);
  try {
    const fit = fitCalibrators(plan, scores, { method: options.method });
    return { ...fit, model, globalOnly: plan.globalOnly };
  } catch (error) {
    const rowId = plan.rows.indexOf((error as InputError).place?.rowId ?? -1);
    return locate(error instanceof InputError ? error.at({ rowId }) : error, predictions, scores);
  }
}

async function scoresTrainingRows(
  table: FileTable,
  { split, truth }: Assignments,
  options: PredictionOptions,
): Promise<boolean> {
  const { id, columns } = await planPredictions(table, { ...options, classes: truth.values }, { byId: true });
  const { ids, scores } = await table.read({
    ids: { as: 'number', column: id as string },
    scores: optionalColumn('number', columns.probabilities[0]),
  });
  return ids.some((row, i) => split[row] === TRAIN && !Number.isNaN(scores?.[i]));
}
