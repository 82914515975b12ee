import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import {
  findColumn,
  gather,
  messageFields,
  msg,
  option,
  parseOptions,
  type ResultTable,
  type TextColumn,
  type Warning,
} from '@chronosplit/core/internal';
import {
  Engine,
  formatToWrite,
  type OutputFormat,
  ResultWriter,
  writeTable,
  writeWholeFile,
} from '@chronosplit/io/internal';
import { PROBABILITY_PREFIX } from '@chronosplit/metrics/internal';
import { STAMP_COLUMN, stampRows } from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import type { BenchmarkManifest } from '../benchmark/manifest';
import { outputOptions } from '../output';
import { beginStage, type RunContext } from '../progress';
import { type AnyManifest, MANIFEST_FILE, REPORT_FILE, readManifest } from '../snapshot-folder';
import { inputPaths, inputsOptions, type Snapshot, withInputs } from '../snapshot-rows';
import { BASELINE, baselinePredictor } from './baseline-model';
import { benchmarkJob, type SnapshotJob, temporalJob } from './jobs';
import { chooseModel, labelsHandedTo, type Model, modelOptions } from './model';
import { type ModelData, takeCodes } from './model-data';
import type { ModelJob } from './scored';

export const snapshotOption = z.string({ error: 'expected a snapshot folder' }).min(1);
export const outputFileOptions = outputOptions.extend({
  out: z.string({ error: 'expected the file to write' }).min(1),
});

export const predictFilesOptions = z.strictObject({
  snapshot: snapshotOption,
  ...inputsOptions.shape,
  ...modelOptions.shape,
  ...outputFileOptions.shape,
});
export type PredictFilesOptions = z.input<typeof predictFilesOptions>;

export interface PredictResult {
  out: string;
  /** `baseline`, or the command. */
  model: string;
  baseline: boolean;
  /** False for a command that names no {train}. */
  isFitted: boolean;
  snapshot: Pick<AnyManifest, 'id' | 'kind'>;
  features: string[];
  /** Those of them that are not numbers. */
  textFeatures: string[];
  counts: SnapshotJob['scored'] & { train: number; scored: number };
  warnings: Warning[];
}

/** Fits a model on a snapshot's training rows, and writes its predictions for all that is to be scored. */
export async function predictFiles(
  given: PredictFilesOptions,
  context: RunContext = {},
): Promise<PredictResult> {
  const options = parseOptions(predictFilesOptions, given);
  const { snapshot, out, force } = options;
  const attach = chooseModel(options);
  const format = formatToWrite(out);
  const manifest = await readManifest(snapshot);
  const source = await withInputs(snapshot, manifest, options.inputs);
  const inputs = [...snapshotPaths(snapshot, manifest), ...inputPaths(source)];
  return writeWholeFile({ out, force, inputs }, (path) =>
    Engine.use(async (engine) => {
      beginStage(context, 'Reading');
      const { data, job, scored, assignments } =
        manifest.kind === 'temporal'
          ? await temporalJob(engine, source as Snapshot)
          : await benchmarkJob(engine, source as Snapshot<BenchmarkManifest>);
      const handed = labelsHandedTo(options.model);
      const added = (rows: Uint32Array) =>
        new Map<string, TextColumn>(
          assignments && [
            // `calibrate apply` finds each row's calibrator by this column.
            ['user_id', takeCodes(assignments.user, rows)],
            [STAMP_COLUMN, stampRows(manifest.id, assignments, rows, handed)],
          ],
        );
      const output = { path, format, added, context };
      const baseline = options.model === BASELINE;
      const columnNames =
        baseline && format === 'parquet'
          ? await writeFromMemory(await baselinePredictor(data), job, output)
          : await writeFromFile(await attach(data), job, output);
      return {
        out,
        model: options.model,
        baseline,
        isFitted: handed.train,
        snapshot: { id: manifest.id, kind: manifest.kind },
        features: data.features.map(({ name }) => name),
        textFeatures: data.features.filter(({ isNumeric }) => !isNumeric).map(({ name }) => name),
        counts: { train: job.train.length, ...scored, scored: job.score.length },
        warnings: [...featureWarnings(data), ...columnWarnings(columnNames, data)],
      };
    }),
  );
}

interface Output {
  path: string;
  format: OutputFormat;
  /** The columns that follow the model's own, for its rows. */
  added(rows: Uint32Array): Map<string, TextColumn>;
  context: RunContext;
}

/** Copies a model's output file. Gives the names of its columns. */
async function writeFromFile(model: Model, job: ModelJob, { path, format, added, context }: Output) {
  beginStage(context, 'Modelling');
  const { table, positions } = await model(job);
  beginStage(context, 'Writing');
  const changed = added(gather(job.score, positions));
  if (findColumn(table.columnNames, 'user_id')) changed.delete('user_id');
  await writeTable(table, path, format, { changed });
  return table.columnNames;
}

/** Predictions in memory are written as Parquet once, where a copy would take longer than the model. */
async function writeFromMemory(
  predict: (job: ModelJob) => Promise<ResultTable>,
  job: ModelJob,
  { path, added, context }: Output,
) {
  beginStage(context, 'Modelling');
  const table = await predict(job);
  beginStage(context, 'Writing');
  for (const [name, column] of added(job.score)) table.columns[name] = { kind: 'text', ...column };
  await new ResultWriter().write(path, table);
  return Object.keys(table.columns);
}

/** The real paths of a snapshot's files. */
export function snapshotPaths(folder: string, { outputs }: AnyManifest): string[] {
  return [MANIFEST_FILE, REPORT_FILE, ...outputs.map(({ name }) => name)]
    .map((name) => join(folder, name))
    .filter((path) => existsSync(path))
    .map((path) => realpathSync(path));
}

function featureWarnings({ features, truth }: ModelData): Warning[] {
  if (features.length) return [];
  return [
    {
      code: 'no_features',
      message: `The snapshot has no features, so a model can learn only ${'codes' in truth ? 'how common each label is' : 'the typical label'}.`,
    },
  ];
}

function columnWarnings(names: readonly string[], { truth }: ModelData): Warning[] {
  const hasClasses = 'codes' in truth;
  if (findColumn(names, 'prediction') || (hasClasses && names.some((name) => PROBABILITY_PREFIX.test(name))))
    return [];
  const message = hasClasses
    ? msg`The model wrote neither a column prediction nor columns p_<class>. To score its output, name its columns with ${option('prediction')} or ${option('probabilities')}.`
    : msg`The model wrote no column prediction. To score its output, name its column with ${option('prediction')}.`;
  return [{ code: 'no_prediction_column', ...messageFields(message), details: { columns: names } }];
}
