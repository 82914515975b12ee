// Hands a snapshot's rows to a model in another process, such as the Python client's.
import { join } from 'node:path';
import {
  InputError,
  parseOptions,
  REASONS,
  type ResultColumn,
  rowsWhere,
  SPLITS,
  TRAIN,
  taskOf,
  VALIDATION,
} from '@chronosplit/core/internal';
import { Engine, ResultWriter, writeTable } from '@chronosplit/io/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import type { BenchmarkManifest } from './benchmark/manifest';
import { benchmarkJob, temporalJob } from './predict/jobs';
import { openPartitions, type Truth, take } from './predict/model-data';
import { beginStage, type RunContext } from './progress';
import { type Assignments, readAssignments, readManifest } from './snapshot-folder';
import { textColumnsOf } from './split/write-snapshot';

export { classWeights } from '@chronosplit/split/internal';
export { readManifest } from './snapshot-folder';

const exportRowsOptions = z.strictObject({
  snapshot: z.string().min(1),
  /**
   * A partition, or `tuning` (train and validation), `refit` (those of them that may train),
   * `sample` (what `predict` fits on) or `scored` (what it scores).
   */
  part: z.enum([...SPLITS, 'tuning', 'refit', 'sample', 'scored']),
  /** False for only the row ids and labels, which a snapshot without partitions has too. */
  cells: z.boolean().default(true),
  /** An existing folder for the files. */
  folder: z.string().min(1),
});
type Part = z.output<typeof exportRowsOptions>['part'];
type AnySnapshot = Manifest | BenchmarkManifest;

export interface ExportedRows {
  /** Parquet with `row_id` and, if the task has one, the true `label`. Absent for all the rows of `files`. */
  rows?: string;
  /** Parquet files of one schema that hold those rows, and perhaps others. */
  files: string[];
}

/** Chooses some of a snapshot's rows, and gives their cells as Parquet whatever the snapshot's format. */
export async function exportRows(
  given: z.input<typeof exportRowsOptions>,
  context: RunContext = {},
): Promise<ExportedRows> {
  const { snapshot, part, cells, folder } = parseOptions(exportRowsOptions, given);
  const manifest = (await readManifest(snapshot)) as AnySnapshot;
  return Engine.use(async (engine) => {
    beginStage(context, 'Reading');
    const source = { engine, snapshot, manifest };
    const isWholeFile = part === 'excluded' && rowCountOf(manifest, part) > 0;
    const rows = isWholeFile ? undefined : await writeRows(source, part, join(folder, 'rows.parquet'));
    return { rows, files: cells ? await parquetFiles(source, part, join(folder, 'cells.parquet')) : [] };
  });
}

/** 0 for a part that is no partition. */
const rowCountOf = ({ counts }: AnySnapshot, part: Part) =>
  (counts as Partial<Record<Part, number>>)[part] ?? 0;

interface Source<Kind = AnySnapshot> {
  engine: Engine;
  snapshot: string;
  manifest: Kind;
}

async function writeRows({ manifest, ...source }: Source, part: Part, path: string): Promise<string> {
  const { rows, truth } =
    manifest.kind === 'benchmark'
      ? await benchmarkRows({ ...source, manifest }, part)
      : await temporalRows({ ...source, manifest }, part);
  const columns: Record<string, ResultColumn> = { row_id: { kind: 'integer', values: rows } };
  const labels = truth && take(truth, rows);
  if (labels)
    columns.label = 'codes' in labels ? { kind: 'text', ...labels } : { kind: 'number', values: labels };
  await new ResultWriter().write(path, { rowCount: rows.length, columns });
  return path;
}

interface Rows {
  rows: Uint32Array;
  truth?: Truth;
}

async function benchmarkRows(
  { engine, snapshot, manifest }: Source<BenchmarkManifest>,
  part: Part,
): Promise<Rows> {
  if (part === 'validation' || part === 'tuning' || part === 'refit') {
    const fix = 'Tune by cross-validation within its training set.';
    throw new InputError('wrong_snapshot_kind', 'A benchmark has no validation set.', fix, {
      file: snapshot,
    });
  }
  if (part === 'excluded') return { rows: new Uint32Array() };
  const { job, data } = await benchmarkJob(engine, snapshot, manifest);
  return { rows: part === 'train' || part === 'sample' ? job.train : job.score, truth: data.truth };
}

async function temporalRows({ engine, snapshot, manifest }: Source<Manifest>, part: Part): Promise<Rows> {
  if (part === 'scored' || (part === 'sample' && manifest.imbalance.method === 'balanced-sampling')) {
    const { job, data } = await temporalJob(engine, snapshot, manifest);
    return { rows: part === 'scored' ? job.score : job.train, truth: data.truth };
  }
  const assignments = await readAssignments(engine, snapshot, manifest);
  const { split, target, truth } = assignments;
  const rows =
    part === 'tuning' || part === 'refit'
      ? await tuningRows(assignments, part === 'refit')
      : rowsWhere(split, part === 'sample' ? TRAIN : SPLITS.indexOf(part));
  return { rows, truth: taskOf(manifest) === 'none' ? undefined : (target ?? truth) };
}

async function tuningRows({ split, table }: Assignments, onlyEligible: boolean): Promise<Uint32Array> {
  const { isAllowed } = await table.read({
    isAllowed: {
      as: 'choice',
      column: 'reason',
      among: REASONS,
      choose: (reason: string | null) => +(reason === null || !onlyEligible),
    },
  });
  const isChosen = split.map((place, row) => (place === TRAIN || place === VALIDATION ? isAllowed[row] : 0));
  return rowsWhere(isChosen, 1);
}

async function parquetFiles({ engine, snapshot, manifest }: Source, part: Part, copy: string) {
  const isParquet = manifest.output.format === 'parquet';
  // Text is typed by its cells, so the partitions are converted together and a column has one type in all.
  const isAlone = (part === 'excluded' || isParquet) && rowCountOf(manifest, part) > 0;
  const partitions = SPLITS.filter((name) => (isAlone ? name === part : name !== 'excluded'));
  const table = await openPartitions(engine, snapshot, manifest, partitions);
  if (isParquet) return table.files.map(({ realPath }) => realPath);
  const textColumns =
    manifest.kind === 'benchmark' ? classColumnOf(manifest) : textColumnsOf(table, manifest.mapping);
  await writeTable(table, copy, 'parquet', { textColumns });
  return [copy];
}

const classColumnOf = ({ classes, target }: BenchmarkManifest) => (classes ? [target] : []);
