// Hands a snapshot's rows to a model in another process, such as the Python client's.
import { join } from 'node:path';
import {
  InputError,
  parseOptions,
  REASONS,
  type ResultColumn,
  rowsWhere,
  SPLITS,
  type Split,
  TRAIN,
  taskOf,
  VALIDATION,
} from '@chronosplit/core/internal';
import {
  type CopyPlan,
  checkCopy,
  describeFile,
  Engine,
  FileTable,
  formatOf,
  ResultWriter,
  writePartitions,
  writeTable,
} from '@chronosplit/io/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import type { BenchmarkManifest } from './benchmark/manifest';
import { benchmarkJob, chooseRows } from './predict/jobs';
import { type Truth, take } from './predict/model-data';
import { beginStage, type RunContext } from './progress';
import { type Assignments, readAssignments, readManifest, snapshotReadOptions } from './snapshot-folder';
import { inputsOptions, openRows, type Snapshot, withInputs } from './snapshot-rows';
import { planCopy, textColumnsOf } from './split/write-snapshot';

export { classWeights } from '@chronosplit/split/internal';

/** A snapshot's manifest, once any `inputs` are found to be its own. */
export async function checkSnapshot(given: { snapshot: string; inputs?: string[] }) {
  const { snapshot, inputs } = parseOptions(exportRowsOptions.pick({ snapshot: true, inputs: true }), given);
  return (await withInputs(snapshot, await readManifest(snapshot), inputs)).manifest;
}

const exportRowsOptions = z.strictObject({
  snapshot: z.string().min(1),
  ...inputsOptions.shape,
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

interface Cells {
  /** Parquet files of one schema that hold the rows, and perhaps others. */
  files: string[];
  /** The name for their row ids. If the files have no such column, a row's position is its id. */
  idColumn: string;
  /** Whether they were made from delimited text, in which a class has no type. */
  wasText: boolean;
}

export interface ExportedRows {
  /** Parquet with `row_id` and, if the task has one, the true `label`. Absent for all the rows of a partition's file. */
  rows?: string;
  cells?: Cells;
}

/** Chooses some of a snapshot's rows, and gives their cells as Parquet whatever the snapshot's format. */
export async function exportRows(
  given: z.input<typeof exportRowsOptions>,
  context: RunContext = {},
): Promise<ExportedRows> {
  const { snapshot: path, inputs, part, cells: hasCells, folder } = parseOptions(exportRowsOptions, given);
  const snapshot = await withInputs(path, (await readManifest(path)) as AnySnapshot, inputs);
  const { manifest } = snapshot;
  return Engine.use(async (engine) => {
    beginStage(context, 'Reading');
    const isWholeFile =
      part === 'excluded' && rowCountOf(manifest, part) > 0 && manifest.output.format !== null;
    const rows = isWholeFile
      ? undefined
      : await writeRows(engine, snapshot, part, join(folder, 'rows.parquet'));
    return { rows, cells: hasCells ? await exportCells(engine, snapshot, part, folder) : undefined };
  });
}

/** 0 for a part that is no partition. */
const rowCountOf = ({ counts }: AnySnapshot, part: Part) =>
  (counts as Partial<Record<Part, number>>)[part] ?? 0;

async function writeRows(
  engine: Engine,
  snapshot: Snapshot<AnySnapshot>,
  part: Part,
  path: string,
): Promise<string> {
  const { manifest } = snapshot;
  const { rows, truth } =
    manifest.kind === 'benchmark'
      ? await benchmarkRows(engine, { ...snapshot, manifest }, part)
      : await temporalRows(engine, { ...snapshot, manifest }, part);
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
  engine: Engine,
  snapshot: Snapshot<BenchmarkManifest>,
  part: Part,
): Promise<Rows> {
  if (part === 'validation' || part === 'tuning' || part === 'refit') {
    const fix = 'Tune by cross-validation within its training set.';
    throw new InputError('wrong_snapshot_kind', 'A benchmark has no validation set.', fix, {
      file: snapshot.folder,
    });
  }
  if (part === 'excluded') return { rows: new Uint32Array() };
  const { job, data } = await benchmarkJob(engine, snapshot);
  return { rows: part === 'train' || part === 'sample' ? job.train : job.score, truth: data.truth };
}

async function temporalRows(engine: Engine, snapshot: Snapshot, part: Part): Promise<Rows> {
  const { folder, manifest } = snapshot;
  if (part === 'scored' || (part === 'sample' && manifest.imbalance.method === 'balanced-sampling')) {
    const { job, truth } = await chooseRows(engine, snapshot);
    return { rows: part === 'scored' ? job.score : job.train, truth };
  }
  const assignments = await readAssignments(engine, folder, manifest);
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

async function exportCells(
  engine: Engine,
  snapshot: Snapshot<AnySnapshot>,
  part: Part,
  folder: string,
): Promise<Cells> {
  const { manifest } = snapshot;
  const { format } = manifest.output;
  // Text is typed by its cells, so the partitions are converted together and a column has one type in all.
  const isAlone = (part === 'excluded' || format === 'parquet') && rowCountOf(manifest, part) > 0;
  const partitions = SPLITS.filter((name) => (isAlone ? name === part : name !== 'excluded'));
  const { table, idColumn } = await openRows(engine, snapshot, partitions);
  if (idColumn === undefined) return exportInputs(table, snapshot as Snapshot, partitions, folder);
  if (format === 'parquet') return { files: pathsOf(table), idColumn, wasText: false };
  return { files: [await convert(table, manifest, folder)], idColumn, wasText: format === 'csv' };
}

/** The input itself if it is Parquet that needs no change, or else a copy like the split's own. */
async function exportInputs(
  table: FileTable,
  snapshot: Snapshot,
  partitions: Split[],
  folder: string,
): Promise<Cells> {
  const { manifest } = snapshot;
  let idColumn = manifest.output.rowIdColumn;
  while (table.columnNames.some((name) => name.toLowerCase() === idColumn)) idColumn = `split_${idColumn}`;
  if (isReadAsStored(table, manifest)) return { files: pathsOf(table), idColumn, wasText: false };

  const plan = planCopy(table, manifest.mapping, { rowIdColumn: idColumn }) as CopyPlan;
  await checkCopy(table, plan);
  const { split, truth } = await readAssignments(table.engine, snapshot.folder, manifest);
  const isLeftOut = SPLITS.map((name) => +!partitions.includes(name));
  const path = join(folder, `copy.${plan.format}`);
  await writePartitions(table, plan, {
    partOf: split.map((place) => isLeftOut[place]),
    paths: [path],
    added: truth,
  });
  if (plan.format === 'parquet') return { files: [path], idColumn, wasText: false };
  const output = { format: plan.format, rowIdColumn: idColumn };
  const copy = await FileTable.open(
    table.engine,
    [describeFile(path)],
    snapshotReadOptions({ ...manifest, output }, path),
  );
  return { files: [await convert(copy, manifest, folder)], idColumn, wasText: true };
}

/** Whether another reader of Parquet would find the same rows, columns and cells in the input. */
function isReadAsStored(
  { files, relation, addedColumns }: FileTable,
  { reading, mapping }: Manifest,
): boolean {
  return (
    files.length === 1 &&
    (reading.inputFormat ?? formatOf(files[0].name)) === 'parquet' &&
    relation.isInPlace &&
    addedColumns[0].length === 0 &&
    !reading.naValues?.length &&
    mapping.labelFrom !== 'blocks'
  );
}

async function convert(table: FileTable, manifest: AnySnapshot, folder: string): Promise<string> {
  const path = join(folder, 'cells.parquet');
  const textColumns =
    manifest.kind === 'benchmark' ? classColumnOf(manifest) : textColumnsOf(table, manifest.mapping);
  await writeTable(table, path, 'parquet', { textColumns });
  return path;
}

const pathsOf = ({ files }: FileTable) => files.map(({ realPath }) => realPath);

const classColumnOf = ({ classes, target }: BenchmarkManifest) => (classes ? [target] : []);
