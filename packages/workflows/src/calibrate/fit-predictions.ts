import {
  type CalibrationPlan,
  type Fit,
  fitCalibrators,
  type Method,
  planCalibration,
} from '@chronosplit/calibration';
import { InputError, TRAIN } from '@chronosplit/core';
import type { FileTable } from '@chronosplit/io';
import { type PredictionOptions, planPredictions, readPredictions } from '../evaluate/read-predictions';
import type { Assignments } from '../snapshot-folder';
import { classProbabilities, locate, nameOfModel } from './calibrated-model';

/** Fits calibrators to a file's predictions for the calibration and validation windows of a snapshot. */
export async function fitToPredictions(
  table: FileTable,
  assignments: Assignments,
  options: PredictionOptions & { method: Method },
): Promise<Fit & { model?: string; globalOnly: boolean }> {
  const { plan, predictions } = await readPlanned(table, assignments, options).catch((error) => {
    if (!isRowMismatch(error)) throw error;
    const fix =
      'Calibration needs one prediction for each calibration, validation and test window, as `chronosplit predict` writes. Scoring all of train, validation and test also does. For the global calibrator alone, score only validation and test.';
    throw new InputError(error.code, error.problem, fix, error.place);
  });
  // The snapshot's list of classes also has those that occur only in the test set.
  const labels = new Set([
    ...plan.pair,
    ...[...new Set(plan.truth.codes)].map((code) => plan.truth.values[code]),
  ]);
  const scores = classProbabilities(predictions, [...labels]);
  const model = await nameOfModel(predictions);
  try {
    return {
      ...fitCalibrators(plan, scores, { method: options.method }),
      model,
      globalOnly: plan.globalOnly,
    };
  } catch (error) {
    const rowId = plan.rows.indexOf((error as InputError).place?.rowId ?? -1);
    return locate(error instanceof InputError ? error.at({ rowId }) : error, predictions, scores);
  }
}

const isRowMismatch = (error: unknown): error is InputError =>
  error instanceof InputError && error.code === 'row_mismatch';

/** A file with no training row gets the global calibrator alone. One that lacks only some is at fault. */
async function readPlanned(table: FileTable, assignments: Assignments, options: PredictionOptions) {
  const { split, truth } = assignments;
  const read = async (plan: CalibrationPlan) => {
    const wanted = { rows: new Int32Array(plan.rows), rowCount: split.length, truth };
    return { plan, predictions: await readPredictions(table, wanted, options) };
  };
  try {
    return await read(planCalibration(assignments));
  } catch (error) {
    if (!isRowMismatch(error)) throw error;
    const { id } = await planPredictions(table, { ...options, classes: truth.values }, { byId: true });
    const { ids } = await table.read({ ids: { as: 'number', column: id as string } });
    if (ids.some((row) => split[row] === TRAIN)) throw error;
    return read(planCalibration(assignments, { globalOnly: true }));
  }
}
