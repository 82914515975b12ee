import { existsSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, orderClasses, type ResultColumn } from '@chronosplit/core/internal';
import { writeFeatures } from '@chronosplit/io/internal';
import { writeJson } from '../json-file';
import { mentions, runCommand, withOutput } from './command';
import { type ModelData, take } from './model-data';
import { type ModelJob, openScored, type Scored } from './scored';

/** Hands a command the files that it names, runs it, and checks that it scored the right rows. */
export async function runCommandModel(
  data: ModelData,
  job: ModelJob,
  words: readonly string[],
  timeout?: string,
): Promise<Scored> {
  const { engine } = data.table;
  const folder = engine.scratchFile('');
  const paths = {
    train: join(folder, 'train.parquet'),
    validation: join(folder, 'validation.parquet'),
    input: join(folder, 'input.parquet'),
    manifest: join(folder, 'manifest.json'),
    output: engine.scratchFile('-output.parquet'),
  };
  await mkdir(folder);
  const rowsOf = { train: job.train, validation: job.validation ?? new Uint32Array(), input: job.score };
  for (const file of ['train', 'validation', 'input'] as const) {
    if (!mentions(words, file)) continue;
    const rows = rowsOf[file];
    const columns: Record<string, ResultColumn> = { row_id: { kind: 'integer', values: rows } };
    if (file !== 'input') {
      const truth = take(data.truth, rows);
      columns.label = 'codes' in truth ? { kind: 'text', ...truth } : { kind: 'number', values: truth };
    }
    await writeFeatures(data.table, data, { rowCount: rows.length, columns }, paths[file]);
  }
  await writeJson(paths.manifest, modelManifest(data, job));

  const printed = await runCommand(words, paths, timeout);
  await rm(folder, { recursive: true, force: true });
  try {
    if (!existsSync(paths.output)) throw new InputError('no_output', 'There is no such file.', '');
    return await openScored(engine, paths.output, job.score);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const problem = `The model's {output} cannot be used. ${error.problem.replaceAll(paths.output, '{output}')}`;
    const fix = 'Write Parquet with one row, and its row_id, for each row of {input}.';
    throw withOutput(new InputError('invalid_model_output', problem, fix), printed);
  }
}

/** Built from the training rows alone: a snapshot's own manifest counts the classes of the test set. */
function modelManifest({ features, truth, snapshot }: ModelData, { train, weights, imbalance }: ModelJob) {
  const labels = take(truth, train);
  return {
    snapshotId: snapshot.id,
    seed: snapshot.seed,
    task: 'codes' in labels ? 'classification' : 'regression',
    features: features.map(({ name }) => name),
    numericFeatures: features.filter(({ isNumeric }) => isNumeric).map(({ name }) => name),
    classes:
      'codes' in labels ? orderClasses([...new Set(labels.codes)].map((code) => labels.values[code])) : null,
    imbalance: { method: imbalance ?? null, weights },
  };
}
