import { readTarget } from '@chronosplit/benchmark/internal';
import { planCalibration } from '@chronosplit/calibration/internal';
import { InputError, MISSING, rowsWhere, TEST, TRAIN, taskOf, VALIDATION } from '@chronosplit/core/internal';
import { allFinished, type Engine } from '@chronosplit/io/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import { type BenchmarkManifest, benchmarkPartFile } from '../benchmark/manifest';
import { type Assignments, openSnapshotTable, readAssignments } from '../snapshot-folder';
import type { Snapshot } from '../snapshot-rows';
import { BALANCED_SAMPLE_FILE } from '../split/write-snapshot';
import { type ModelData, openFeatures, type Truth } from './model-data';
import type { ModelJob } from './scored';

/** What `predict` asks of a model for one snapshot. */
export interface SnapshotJob {
  data: ModelData;
  job: ModelJob;
  /** A benchmark has none. */
  assignments?: Assignments;
  scored: Record<'calibration' | 'validation' | 'test', number>;
}

export async function temporalJob(engine: Engine, snapshot: Snapshot): Promise<SnapshotJob> {
  const [{ truth, ...rows }, features] = await allFinished([
    chooseRows(engine, snapshot),
    openFeatures(engine, snapshot, ['train', 'validation', 'test']),
  ]);
  return { ...rows, data: { ...features, truth } };
}

/** The rows to fit on and to score, which the assignments alone decide. */
export async function chooseRows(
  engine: Engine,
  { folder, manifest }: Snapshot,
): Promise<Omit<SnapshotJob, 'data'> & { truth: Truth }> {
  if (taskOf(manifest) === 'none') {
    const fix = 'Split again with a label, or load the partitions and fit your model on them yourself.';
    throw new InputError('wrong_task', 'This snapshot has no labels to fit a model on.', fix, {
      file: folder,
    });
  }
  const assignments = await readAssignments(engine, folder, manifest);
  const { split, truth, target } = assignments;
  const [validation, test] = [rowsWhere(split, VALIDATION), rowsWhere(split, TEST)];
  // Only probabilities are calibrated.
  const fitted = target ? validation : planCalibration(assignments).rows;
  const isScored = new Uint8Array(split.length);
  for (const rows of [fitted, test]) for (let i = 0; i < rows.length; i++) isScored[rows[i]] = 1;

  const { method, weights } = manifest.imbalance;
  const train =
    method === 'balanced-sampling'
      ? await readBalancedSample(engine, folder, manifest)
      : rowsWhere(split, TRAIN);
  return {
    truth: target ?? truth,
    assignments,
    job: { train, weights, imbalance: method, validation, score: rowsWhere(isScored, 1) },
    scored: {
      calibration: fitted.length - validation.length,
      validation: validation.length,
      test: test.length,
    },
  };
}

async function readBalancedSample(engine: Engine, folder: string, manifest: Manifest): Promise<Uint32Array> {
  const table = await openSnapshotTable(engine, folder, manifest, [BALANCED_SAMPLE_FILE]);
  return new Uint32Array((await table.read({ ids: { as: 'number', column: 'row_id' } })).ids);
}

/** Both sets keep their shuffled order. */
export async function benchmarkJob(
  engine: Engine,
  snapshot: Snapshot<BenchmarkManifest>,
): Promise<SnapshotJob> {
  const { manifest } = snapshot;
  const features = await openFeatures(engine, snapshot, ['train', 'test']);
  const { table } = features;
  const { ids, cells } = await table.read({
    ids: { as: 'number', column: manifest.output.rowIdColumn },
    cells: { as: manifest.task === 'regression' ? 'number' : 'text', column: manifest.target },
  });
  const rowsOf = (part: string) => {
    const file = table.files.findIndex(({ path }) => path.endsWith(benchmarkPartFile(manifest, part)));
    const { rowsPerFile } = table.relation;
    const first = file === 0 ? 0 : rowsPerFile[0];
    return new Uint32Array(ids.subarray(first, first + rowsPerFile[file]));
  };
  const target = readTarget(cells, { task: manifest.task });
  const byRowId = <Values extends Int32Array | Float64Array>(values: Values, into: Values) => {
    for (let row = 0; row < ids.length; row++) into[ids[row]] = values[row];
    return into;
  };
  const { total } = manifest.counts;
  const truth: Truth =
    target.task === 'regression'
      ? byRowId(target.numbers, new Float64Array(total))
      : { ...target.classes, codes: byRowId(target.classes.codes, new Int32Array(total).fill(MISSING)) };
  return {
    data: { ...features, truth },
    job: { train: rowsOf('train'), weights: null, score: rowsOf('test') },
    scored: { calibration: 0, validation: 0, test: manifest.counts.test },
  };
}
