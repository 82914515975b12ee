import { basename, join } from 'node:path';
import {
  type Fit,
  fitCalibrators,
  fitOptions,
  type Method,
  planCalibration,
  type UserChoice,
} from '@chronosplit/calibration';
import { columnOption, InputError, parseOptions, type Warning } from '@chronosplit/core';
import { Engine, FileTable, findInputFiles } from '@chronosplit/io';
import { countRows, type ModelValues } from '@chronosplit/metrics';
import * as z from 'zod';
import { blamingModels, type Predictions, readPredictions } from '../evaluate/read-predictions';
import { aboutSnapshot, labelledRows, rowsOfSplit } from '../evaluate/score';
import { type EvaluationSummary, writeEvaluation } from '../evaluate/write-evaluation';
import { writeJson } from '../json-file';
import { outputOptions, writeOutput } from '../output';
import { takeCodes } from '../predict/model-data';
import { snapshotOption, snapshotPaths } from '../predict/predict-files';
import { beginStage, type RunContext } from '../progress';
import { type Assignments, readAssignments, readClassificationManifest } from '../snapshot-folder';
import {
  calibrateModel,
  classProbabilities,
  locate,
  nameOfModel,
  predictionFileOptions,
} from './calibrated-model';

export const calibrateFilesOptions = z.strictObject({
  ...predictionFileOptions.shape,
  snapshot: snapshotOption,
  rowIdColumn: columnOption.optional(),
  ...fitOptions.shape,
  ...outputOptions.shape,
});
export type CalibrateFilesOptions = z.input<typeof calibrateFilesOptions>;

export interface CalibrateResult {
  /** Such as `baseline`, if the predictions name their model. */
  model?: string;
  method: Method;
  /** How many seen users had each outcome. Those with `better` keep their own calibrator. */
  users: Partial<Record<UserChoice['reason'], number>>;
  before: EvaluationSummary;
  after: EvaluationSummary;
  warnings: Warning[];
}

/** Fits calibrators, and evaluates the test set without and with them. */
export async function calibrateFiles(
  given: CalibrateFilesOptions,
  context: RunContext = {},
): Promise<CalibrateResult> {
  const options = parseOptions(calibrateFilesOptions, given);
  const { snapshot, method } = options;
  const manifest = await readClassificationManifest(snapshot, 'calibrate');
  const files = await findInputFiles([options.predictions]);
  const inputs = [...files.map(({ realPath }) => realPath), ...snapshotPaths(snapshot, manifest)];
  return writeOutput(options, inputs, (folder) =>
    Engine.use(async (engine) => {
      const table = await FileTable.open(engine, files, options, beginStage(context, 'Opening'));
      const assignments = await readAssignments(engine, snapshot, manifest);
      const rowIdColumn =
        options.rowIdColumn ?? table.columnNames.find((name) => name === manifest.output.rowIdColumn);
      const wanted = { rowCount: assignments.split.length, truth: assignments.truth };
      const read = (rows: Int32Array) =>
        readPredictions(table, { ...wanted, rows }, { ...options, rowIdColumn });

      beginStage(context, 'Fitting');
      const { calibrators, model, ...fitted } = await fit(assignments, read, method);
      await writeJson(join(folder, 'calibrators.json'), { model, ...calibrators.toJSON() });

      // Only now, with the calibrators written, are the test rows' predictions taken from the file.
      beginStage(context, 'Scoring');
      const rows = rowsOfSplit(assignments, 'test');
      const raw = await read(rows);
      const labelled = labelledRows(assignments, rows, manifest);
      const evaluate = async (name: 'before' | 'after', values: ModelValues) =>
        writeEvaluation(
          join(folder, name),
          await blamingModels([values], () => countRows(labelled, values, manifest.policy)),
          {
            about: { ...aboutSnapshot(manifest, 'test'), file: basename(options.predictions), model },
            calibration: name,
          },
        );
      const before = await evaluate('before', raw);
      const after = await evaluate(
        'after',
        await calibrateModel(calibrators, takeCodes(assignments.user, rows), raw),
      );

      const users: CalibrateResult['users'] = {};
      for (const { reason } of calibrators.toJSON().users) users[reason] = (users[reason] ?? 0) + 1;
      const warnings = [
        ...table.warnings,
        ...fitted.warnings,
        ...before.warnings,
        ...worseOnTest(before, after),
      ];
      return { model, method, users, before, after, warnings };
    }),
  );
}

async function fit(
  assignments: Assignments,
  read: (rows: Int32Array) => Promise<Predictions>,
  method: Method,
): Promise<Fit & { model?: string }> {
  const plan = planCalibration(assignments);
  const predictions = await read(new Int32Array(plan.rows)).catch((error) => {
    if (!(error instanceof InputError) || error.code !== 'row_mismatch') throw error;
    const fix =
      'Calibration needs one prediction for each calibration, validation and test window, as `chronosplit predict` writes. Scoring all of train, validation and test also does.';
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
    return { ...fitCalibrators(plan, scores, { method }), model };
  } catch (error) {
    const rowId = plan.rows.indexOf((error as InputError).place?.rowId ?? -1);
    return locate(error instanceof InputError ? error.at({ rowId }) : error, predictions, scores);
  }
}

/** Rounding alone moves the log loss by less. */
const NOTICEABLE = 1e-9;

function worseOnTest(...evaluations: [before: EvaluationSummary, after: EvaluationSummary]): Warning[] {
  const [before, after] = evaluations.map(({ overall }) => overall?.calibration.logLoss ?? 0);
  if (after <= before + NOTICEABLE) return [];
  const message =
    `Calibration raised the test log loss from ${before.toFixed(4)} to ${after.toFixed(4)}: the test windows may differ from validation. ` +
    'The calibrators stay as fitted, because test rows never choose. See before/ and after/.';
  return [{ code: 'calibration_worse_on_test', message, details: { before, after } }];
}
