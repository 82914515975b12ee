import {
  type CalibrationPlan,
  type Fit,
  fitCalibrators,
  labelsIn,
  type Method,
  planCalibration,
} from '@chronosplit/calibration/internal';
import { command, InputError, msg, optionalColumn, TRAIN } from '@chronosplit/core/internal';
import type { FileTable } from '@chronosplit/io/internal';
import { mapModel } from '@chronosplit/metrics/internal';
import {
  type PredictionOptions,
  type Predictions,
  planPredictions,
  readPredictions,
  withValuesInUse,
} from '../evaluate/read-predictions';
import type { Assignments } from '../snapshot-folder';
import { classProbabilities, locate, nameOfModel } from './calibrated-model';

type Options = PredictionOptions & { method: Method };
type FileFit = Fit & { model?: string; globalOnly: boolean };

interface TestRows {
  rows: Int32Array;
  /** It is called before each attempt at a fit. */
  onRead(predictions: Predictions, model: string | undefined): void;
}

/** Whether an error is about a calibration window that the file lacks, or has with empty probabilities. */
const isUnscoredRow = (error: unknown) =>
  error instanceof InputError &&
  (error.code === 'row_mismatch' || (error.code === 'invalid_probability' && !error.place.value));

/**
 * Fits calibrators to a file's predictions for the calibration and validation windows of a snapshot.
 * A file that scores no training row gets the global calibrator alone. One that lacks only some is at fault.
 * The same pass over the file reads the test rows, which go to `test.onRead` and never to the fit.
 */
export async function fitToPredictions(
  table: FileTable,
  assignments: Assignments,
  options: Options,
  test: TestRows,
): Promise<FileFit> {
  const fit = (globalOnly: boolean) =>
    fitToPlan(planCalibration(assignments, { globalOnly }), table, assignments, options, test);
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
  test: TestRows,
): Promise<FileFit> {
  const rows = new Int32Array(plan.rows.length + test.rows.length);
  rows.set(plan.rows);
  rows.set(test.rows, plan.rows.length);
  const all = await readPredictions(table, { rows, rowCount: split.length, truth }, options).catch(
    (error) => {
      if (!(error instanceof InputError) || error.code !== 'row_mismatch') throw error;
      const fix = msg`Calibration needs one prediction for each calibration, validation and test window, as ${command('predict')} writes. Scoring all of train, validation and test also does. For the global calibrator alone, score only validation and test.`;
      throw InputError.from({ ...error.data, fix });
    },
  );
  const predictions = sliceRows(all, 0, plan.rows.length);
  // The snapshot's list of classes also has those that occur only in the test set.
  const labels = new Set([...plan.pair, ...labelsIn(plan)]);
  const scores = classProbabilities(predictions, [...labels]);
  const model = await nameOfModel(predictions);
  test.onRead(withValuesInUse(sliceRows(all, plan.rows.length)), model);
  try {
    const fit = fitCalibrators(plan, scores, { method: options.method });
    return { ...fit, model, globalOnly: plan.globalOnly };
  } catch (error) {
    const rowId = plan.rows.indexOf((error as InputError).place?.rowId ?? -1);
    return locate(error instanceof InputError ? error.at({ rowId }) : error, predictions, scores);
  }
}

const sliceRows = (all: Predictions, from: number, to?: number): Predictions => ({
  ...mapModel(all, (column) => column.subarray(from, to) as typeof column),
  sourceRows: all.sourceRows.subarray(from, to),
});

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
