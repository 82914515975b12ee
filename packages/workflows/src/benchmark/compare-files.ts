import { realpathSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { type Comparison, type Model, rankingMetric, rankModels } from '@chronosplit/benchmark/internal';
import {
  conflictingOptions,
  InputError,
  msg,
  option,
  parseOptions,
  plural,
  type Warning,
} from '@chronosplit/core/internal';
import { Engine, FileTable, findInputFiles, hashFiles, type InputFile } from '@chronosplit/io/internal';
import { comparisonReport } from '@chronosplit/report/internal';
import { type FileRecord, FORMAT_VERSION } from '@chronosplit/snapshot/internal';
import { modelName } from '../evaluate/evaluate-files';
import { type Predictions, throwLocated } from '../evaluate/read-predictions';
import { writeJson } from '../json-file';
import { writeOutput } from '../output';
import { BASELINE } from '../predict/baseline-model';
import { beginStage, type RunContext } from '../progress';
import { REPORT_FILE } from '../snapshot-folder';
import { type BenchmarkManifest, readBenchmarkManifest } from './manifest';
import { type BenchmarkCompareOptions, benchmarkCompareOptions, type CheckedCompareOptions } from './options';
import { readModel } from './read-model';
import { readTestRows } from './test-rows';

/** The content of `comparison.json`. */
export interface BenchmarkComparison extends Comparison {
  formatVersion: typeof FORMAT_VERSION;
  /** The snapshot's id. */
  snapshot: string;
  target: string;
  /** `model` is the name without the mark that the built-in baseline gets in the ranking. */
  inputs: (FileRecord & { model: string })[];
}

/** Ranks models by their predictions for a benchmark's test rows, and writes the result whole or not at all. */
export async function benchmarkCompare(
  given: BenchmarkCompareOptions,
  context: RunContext = {},
): Promise<BenchmarkComparison> {
  const options = parseOptions(benchmarkCompareOptions, given);
  const manifest = await readBenchmarkManifest(options.snapshot);
  rankingMetric(manifest.task, options.rankBy);
  if (options.probabilities && manifest.task === 'regression') {
    throw conflictingOptions('A regression has no classes.', msg`Leave out ${option('probabilities')}.`);
  }
  const names = modelNames(options);
  const filesOf: InputFile[][] = [];
  for (const path of options.predictions) filesOf.push(await findInputFiles([path]));
  const files = filesOf.flat();
  const paths = files.map(({ realPath }) => realPath);

  return writeOutput(options, [...paths, realpathSync(options.snapshot)], async (folder) => {
    const models = names.map((name, index) => ({ name, files: filesOf[index] }));
    const { comparison, hashes } = await Engine.use(async (engine) => ({
      comparison: await compareModels(engine, models, manifest, options, context),
      hashes: await hashFiles(paths),
    }));
    const result: BenchmarkComparison = {
      formatVersion: FORMAT_VERSION,
      snapshot: manifest.id,
      target: manifest.target,
      ...comparison,
      inputs: models
        .flatMap(({ name: model, files }) => files.map(({ name }) => ({ model, name })))
        .map((file, index) => ({ ...file, ...hashes[index] })),
    };
    await writeJson(join(folder, 'comparison.json'), result);
    await writeFile(join(folder, REPORT_FILE), comparisonReport(result));
    return result;
  });
}

async function compareModels(
  engine: Engine,
  models: readonly { name: string; files: InputFile[] }[],
  manifest: BenchmarkManifest,
  options: CheckedCompareOptions,
  context: RunContext,
): Promise<Comparison> {
  const onProgress = beginStage(context, 'Reading');
  const { rows, truth, isDuplicate } = await readTestRows(engine, options.snapshot, manifest);
  // A shuffle of rows in time, or of a user's rows, inflates these scores too.
  const warnings: Warning[] = manifest.warnings.filter(({ code }) =>
    ['time_column', 'user_in_train_and_test'].includes(code),
  );
  const read: Model<Predictions>[] = [];
  for (const { name, files } of models) {
    const table = await FileTable.open(engine, files, options);
    warnings.push(...table.warnings);
    const isBaseline = name !== BASELINE && (await modelName(table)) === BASELINE;
    read.push({
      name: isBaseline ? `${name} (${BASELINE})` : name,
      predictions: await readModel(table, { manifest, rows, options }, truth),
    });
    onProgress?.(read.length / models.length);
  }
  beginStage(context, 'Scoring');
  let comparison: Comparison;
  try {
    comparison = rankModels(truth, read, {
      rankBy: rankingMetric(manifest.task, options.rankBy),
      positive: options.positive,
      isDuplicate,
    });
  } catch (error) {
    const culprit = read.find(({ name }) => error instanceof InputError && error.place.file === name);
    if (culprit) await throwLocated(error, culprit.predictions);
    throw error;
  }
  return { ...comparison, warnings: [...warnings, ...comparison.warnings] };
}

/** A model is named after its file. Where two would share a name, all get their extension, or their folder. */
function modelNames({ predictions, names }: CheckedCompareOptions): string[] {
  if (names && names.length !== predictions.length) {
    const problem = msg`${option('names')} has ${plural(names.length, 'name')} for ${plural(predictions.length, 'model')}.`;
    throw conflictingOptions(problem, 'Give one name for each, in the same order.');
  }
  const stem = (path: string) => basename(path).replace(/(?<=.)\.[a-z]+(\.gz)?$/i, '');
  const inFolder = (path: string) => `${basename(dirname(resolve(path)))}/${stem(path)}`;
  const choices = names
    ? [names]
    : [stem, (path: string) => basename(path), inFolder].map((name) => predictions.map(name));
  const distinct = choices.find((choice) => new Set(choice).size === choice.length);
  if (distinct) return distinct;
  throw conflictingOptions(
    'Two models would have the same name.',
    msg`Give each its own with ${option('names', ['a', 'b'])}.`,
  );
}
