import { writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import {
  type CalibratorsFile,
  fitOptions,
  type Method,
  type UserChoice,
} from '@chronosplit/calibration/internal';
import { columnOption, parseOptions, type Warning } from '@chronosplit/core/internal';
import { allFinished, Engine, FileTable, findInputFiles } from '@chronosplit/io/internal';
import { type ModelValues, summarizeUsers } from '@chronosplit/metrics/internal';
import { calibrationReport } from '@chronosplit/report/internal';
import { describeLineage, type FileRecord, type LineageResult } from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import { recordFile, recordFiles } from '../evaluate/provenance';
import { type Predictions, withModelErrorLocation } from '../evaluate/read-predictions';
import { aboutSnapshot, labelledRows, rowsOfSplit } from '../evaluate/score';
import type { EvaluationSummary } from '../evaluate/write-evaluation';
import { writeJson } from '../json-file';
import { outputOptions, writeOutput } from '../output';
import { snapshotOption, snapshotPaths } from '../predict/predict-files';
import { beginStage, type RunContext } from '../progress';
import { CALIBRATORS_FILE } from '../record/attachments';
import { lineageOptions, readRecords } from '../record/lineage';
import { REPORT_FILE, readAssignments, readClassificationManifest } from '../snapshot-folder';
import { Worker } from '../thread/worker';
import { calibrateModel, predictionFileOptions } from './calibrated-model';
import { checkCalibrationLineage } from './check-lineage';
import { fitToPredictions } from './fit-predictions';
import { harmOnTest, newWarnings } from './harm-on-test';
import { type ScoredTest, scoreTest, type TestJob } from './score-test';

export const calibrateFilesOptions = z.strictObject({
  ...predictionFileOptions.shape,
  snapshot: snapshotOption,
  rowIdColumn: columnOption.optional(),
  ...lineageOptions.shape,
  ...fitOptions.shape,
  ...outputOptions.shape,
});
export type CalibrateFilesOptions = z.input<typeof calibrateFilesOptions>;

export interface CalibrateResult extends LineageResult {
  predictions: FileRecord[];
  /** Such as `baseline`, if the predictions name their model. */
  model?: string;
  method: Method;
  /** The global calibrator's share beside the raw probabilities, 0 if it changes nothing, and any temperature. */
  global: { weight: number; temperature?: number };
  /** Whether per-user calibrators were skipped because the predictions hold no training rows. */
  globalOnly: boolean;
  /** How many seen users had each outcome. Those with `better` keep their own calibrator. */
  users: Partial<Record<UserChoice['reason'], number>>;
  before: EvaluationSummary;
  after: EvaluationSummary;
  warnings: Warning[];
}

/** From this many test rows, another thread scores the raw model while this one fits. */
const ROWS_WORTH_A_THREAD = 200_000;

/** Fits calibrators, and evaluates the test set without and with them. */
export async function calibrateFiles(
  given: CalibrateFilesOptions,
  context: RunContext = {},
): Promise<CalibrateResult> {
  const options = parseOptions(calibrateFilesOptions, given);
  const { snapshot, method } = options;
  const manifest = await readClassificationManifest(snapshot, 'calibrate');
  const files = await findInputFiles([options.predictions]);
  const { records, inputs } = await readRecords(options.record);
  for (const { realPath } of files) inputs.push(realPath);
  inputs.push(...snapshotPaths(snapshot, manifest));
  return writeOutput(options, inputs, (folder) =>
    Engine.use(async (engine) => {
      const table = await FileTable.open(engine, files, options, beginStage(context, 'Opening'));
      const [assigned, predictions] = await allFinished([
        readAssignments(engine, snapshot, manifest),
        recordFiles(files),
      ]);
      const checked = await checkCalibrationLineage(
        { assignments: assigned.table, manifest, models: [{ table, record: records[0] }], options },
        assigned.split,
      );
      const assignments = { ...assigned, split: checked.split };
      const rowIdColumn =
        options.rowIdColumn ?? table.columnNames.find((name) => name === manifest.output.rowIdColumn);
      const columns = { ...options, rowIdColumn };

      const rows = rowsOfSplit(assignments, 'test');
      const labelled = labelledRows(assignments, rows, manifest, checked.endOfTraining);
      const testJob = (name: string, values: ModelValues, model?: string, applied?: FileRecord): TestJob => ({
        folder: join(folder, name),
        rows: labelled,
        model: values,
        settings: manifest.policy,
        about: { ...aboutSnapshot(manifest, 'test'), model, ...checked.result },
        scored: { predictions, ...(applied && { calibrators: applied }) },
        warnings: checked.warnings,
      });

      const { fitted, scored } = await Worker.use(rows.length >= ROWS_WORTH_A_THREAD, async (worker) => {
        beginStage(context, 'Fitting');
        let test: { raw: Predictions; before: Promise<ScoredTest> } | undefined;
        const onRead = (raw: Predictions, model?: string) => {
          const { table: _table, sourceRows: _rows, ...values } = raw;
          test ??= { raw, before: worker.run('scoreTest', testJob('before', values, model)) };
        };
        const fitted = await fitToPredictions(table, assignments, columns, { rows, onRead });
        const calibratorsFile = join(folder, CALIBRATORS_FILE);
        await writeJson(calibratorsFile, { model: fitted.model, ...fitted.calibrators.toJSON() });

        beginStage(context, 'Scoring');
        const { raw, before } = test as NonNullable<typeof test>;
        const scoreAfter = async () => {
          const calibrated = await calibrateModel(fitted.calibrators, labelled.user, raw);
          return scoreTest(testJob('after', calibrated, fitted.model, await recordFile(calibratorsFile)));
        };
        return {
          fitted,
          scored: await allFinished([withModelErrorLocation([raw], () => before), scoreAfter()]),
        };
      });
      const { calibrators, model, globalOnly } = fitted;
      const [before, after] = scored.map(({ summary }) => summary);
      const [usersBefore, usersAfter] = scored.map(({ userCounts }) => summarizeUsers(userCounts));

      const warnings = [
        ...table.warnings,
        ...fitted.warnings,
        ...before.warnings,
        ...newWarnings(before, after),
        ...harmOnTest(before, after),
      ];
      const result = {
        model,
        predictions,
        ...checked.result,
        method,
        globalOnly,
        ...describeChoices(calibrators.toJSON()),
        before,
        after,
        warnings,
      };
      const report = calibrationReport(result, {
        file: basename(options.predictions),
        users: {
          before: usersBefore,
          after: usersAfter,
          hasOwn: (user) => calibrators.choiceFor(user)?.uses === 'own',
        },
        facts: [
          ['Snapshot', manifest.id],
          ['Policy version', manifest.policy.version],
          ['Lineage', describeLineage(checked.result)],
        ],
      });
      await writeFile(join(folder, REPORT_FILE), report);
      return result;
    }),
  );
}

function describeChoices(file: CalibratorsFile): Pick<CalibrateResult, 'global' | 'users'> {
  const { weight, calibrator } = file.global;
  const users: CalibrateResult['users'] = {};
  for (const { reason } of file.users) users[reason] = (users[reason] ?? 0) + 1;
  const global = {
    weight: calibrator.type === 'identity' ? 0 : weight,
    ...(calibrator.type === 'temperature' && { temperature: calibrator.temperature }),
  };
  return { global, users };
}
