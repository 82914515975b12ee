import { realpathSync } from 'node:fs';
import { type Calibrators, parseCalibrators } from '@chronosplit/calibration/internal';
import {
  columnParts,
  columnPartsOption,
  conflictingOptions,
  InputError,
  MISSING,
  msg,
  option,
  parseOptions,
  quote,
  requireColumnParts,
  type TextColumn,
  type Warning,
} from '@chronosplit/core/internal';
import {
  type ChangedColumn,
  Engine,
  FileTable,
  findInputFiles,
  formatToWrite,
  writeTable,
  writeWholeFile,
} from '@chronosplit/io/internal';
import type { ModelValues } from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { readAllPredictions } from '../evaluate/read-predictions';
import { readJsonObject } from '../json-file';
import { takeCodes } from '../predict/model-data';
import { outputFileOptions, snapshotPaths } from '../predict/predict-files';
import { beginStage, type RunContext } from '../progress';
import { readAssignments, readTemporalManifest } from '../snapshot-folder';
import { ROWS_PER_THREAD, Worker } from '../thread/worker';
import { calibrateModel, nameOfModel, predictionFileOptions } from './calibrated-model';

export const applyFilesOptions = z.strictObject({
  ...predictionFileOptions.shape,
  calibrators: z.string({ error: 'expected a calibrators.json' }).min(1),
  user: columnPartsOption.optional(),
  snapshot: z.string().min(1).optional(),
  globalOnly: z.boolean().optional(),
  ...outputFileOptions.shape,
});
export type ApplyFilesOptions = z.input<typeof applyFilesOptions>;

export interface ApplyResult {
  out: string;
  model?: string;
  /** Rows, by the calibrator that they got. */
  counts: { total: number; own: number; global: number };
  warnings: Warning[];
}

/** Writes predictions again with calibrated probabilities, keeping their other columns and their order. */
export async function applyCalibratorsToFiles(
  given: ApplyFilesOptions,
  context: RunContext = {},
): Promise<ApplyResult> {
  const options = parseOptions(applyFilesOptions, given);
  const { out, force, snapshot } = options;
  if ([options.user, snapshot, options.globalOnly].filter(Boolean).length > 1) {
    throw conflictingOptions(
      msg`${option('user')}, ${option('snapshot')} and ${option('globalOnly')} each say whose rows these are.`,
      'Give only one.',
    );
  }
  const format = formatToWrite(out);
  const { calibrators, fittedFor } = await readCalibrators(options.calibrators);
  const files = await findInputFiles([options.predictions]);
  const inputs = [...files.map(({ realPath }) => realPath), realpathSync(options.calibrators)];
  if (snapshot) inputs.push(...snapshotPaths(snapshot, await readTemporalManifest(snapshot)));
  return writeWholeFile({ out, force, inputs }, (path) =>
    Engine.use(async (engine) => {
      const table = await FileTable.open(engine, files, options, beginStage(context, 'Opening'));
      const raw = await readAllPredictions(
        table,
        { ...options, classes: calibrators.classes },
        undefined,
        beginStage(context, 'Reading'),
      );
      const { user, column } = await table.withErrorLocation(() => readUsers(table, options));
      const calibrated = await Worker.use(table.rowCount >= ROWS_PER_THREAD, (worker) =>
        calibrateModel(calibrators, user, raw, worker),
      );
      const changed = changedColumns(calibrated, raw);
      beginStage(context, 'Writing');
      const textColumns = [column, raw.columns.prediction].flatMap((name) =>
        name ? columnParts(table.columnNames, name) : [],
      );
      await writeTable(table, path, format, { changed, textColumns });
      const model = await nameOfModel(raw);
      const warnings = [...table.warnings];
      if (fittedFor !== undefined && fittedFor !== model) {
        const message = `These calibrators were fitted for the model ${quote(fittedFor)}, which the predictions do not name. Calibrators suit only the model that they were fitted for.`;
        warnings.push({ code: 'model_differs', message });
      }
      return { out, model, counts: countRows(calibrators, user), warnings };
    }),
  );
}

async function readCalibrators(file: string): Promise<{ calibrators: Calibrators; fittedFor?: string }> {
  const json = await readJsonObject(file);
  try {
    return {
      calibrators: parseCalibrators(json),
      fittedFor: typeof json.model === 'string' ? json.model : undefined,
    };
  } catch (error) {
    throw error instanceof InputError ? error.at({ file }) : error;
  }
}

async function readUsers(
  table: FileTable,
  options: ApplyFilesOptions,
): Promise<{ user: TextColumn; column?: string }> {
  const { snapshot } = options;
  if (options.globalOnly)
    return { user: { codes: new Int32Array(table.rowCount).fill(MISSING), values: [] } };
  if (!snapshot) {
    const otherwise = msg`Or give ${option('snapshot')} to find users by row_id, or ${option('globalOnly', true)}.`;
    const column = requireColumnParts(table.columnNames, options.user ?? 'user_id', 'user', otherwise);
    return { ...(await table.read({ user: { as: 'text', column } })), column };
  }
  const manifest = await readTemporalManifest(snapshot);
  const { user } = await readAssignments(table.engine, snapshot, manifest);
  const column = table.columnNames.includes(manifest.output.rowIdColumn)
    ? manifest.output.rowIdColumn
    : 'row_id';
  if (!table.columnNames.includes(column)) {
    throw new InputError(
      'missing_column',
      'There is no column row_id.',
      msg`Name the users with ${option('user')} instead.`,
    );
  }
  const { ids } = await table.read({ ids: { as: 'number', column } });
  const rowId = ids.findIndex((id) => user.codes[id] === undefined);
  if (rowId < 0) return { user: takeCodes(user, new Int32Array(ids)) };
  const fix = 'Give the snapshot that these predictions were made for.';
  throw new InputError('row_mismatch', 'The snapshot has no such row.', fix, { rowId, column });
}

function changedColumns(calibrated: ModelValues, raw: ModelValues): Map<string, ChangedColumn> {
  const { columns, prediction, predictions = [], confidence, probabilities } = calibrated;
  const changed = new Map<string, ChangedColumn>();
  for (const [k, name] of columns.probabilities.entries())
    changed.set(name, { values: probabilities[k] as Float64Array });
  if (columns.confidence) changed.set(columns.confidence, { values: confidence as Float64Array });
  if (columns.prediction && prediction?.some((code, row) => code !== raw.prediction?.[row])) {
    changed.set(columns.prediction, { codes: prediction, values: predictions });
  }
  return changed;
}

function countRows(calibrators: Calibrators, { codes, values }: TextColumn): ApplyResult['counts'] {
  const hasOwn = values.map((user) => calibrators.choiceFor(user)?.uses === 'own');
  let own = 0;
  for (let row = 0; row < codes.length; row++) if (codes[row] !== MISSING && hasOwn[codes[row]]) own++;
  return { total: codes.length, own, global: codes.length - own };
}
