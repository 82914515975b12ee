import { join } from 'node:path';
import {
  type BenchmarkSplit,
  duplicatedTestRows,
  refuseWindows,
  splitBenchmarkColumns,
  withDuplicateRows,
} from '@chronosplit/benchmark/internal';
import {
  FIRST_READING_VERSION,
  hashJson,
  MISSING,
  READING_VERSION,
  sampleRows,
} from '@chronosplit/core/internal';
import {
  allFinished,
  type CopyPlan,
  checkCopy,
  confirmEqualRows,
  Engine,
  FileTable,
  findInputFiles,
  hashRows,
  type InputFile,
  plainCells,
  writeReordered,
} from '@chronosplit/io/internal';
import { benchmarkReport } from '@chronosplit/report/internal';
import { type FileRecord, FORMAT_VERSION } from '@chronosplit/snapshot/internal';
import { writeOutput } from '../output';
import { beginStage, type RunContext } from '../progress';
import { finishSnapshot } from '../snapshot-folder';
import { describeInputs } from '../split/read-inputs';
import { rowIdTable } from '../split/write-snapshot';
import { BYTES_WORTH_A_THREAD, Worker } from '../thread/worker';
import { findTimeColumns, mapBenchmarkColumns, readTargetColumn, readUserColumns } from './columns';
import { type BenchmarkManifest, benchmarkPartFile, DUPLICATES_FILE } from './manifest';
import { type BenchmarkSplitFilesOptions, checkBenchmarkOptions } from './options';

/** Makes the fixed 80/20 split of files and writes a snapshot folder, whole or not at all. */
export async function benchmarkSplitFiles(
  given: BenchmarkSplitFilesOptions,
  context: RunContext = {},
): Promise<BenchmarkManifest> {
  const { inputs, out, force, ...options } = checkBenchmarkOptions(given);
  const files = await findInputFiles(inputs);
  return writeOutput(
    { out, force },
    files.map(({ realPath }) => realPath),
    (folder) => Engine.use((engine) => makeBenchmark(engine, folder, { files, options }, context)),
  );
}

interface BenchmarkRequest extends Pick<BenchmarkManifest, 'options' | 'readingVersion'> {
  files: InputFile[];
}

/** Fills `folder` with a benchmark snapshot. `verify` comes through here too. */
export async function makeBenchmark(
  engine: Engine,
  folder: string,
  { files, options, readingVersion = READING_VERSION }: BenchmarkRequest,
  context: RunContext,
): Promise<BenchmarkManifest> {
  const bytes = files.reduce((total, file) => total + file.bytes, 0);
  const table = await FileTable.open(
    engine,
    files,
    { ...options, readingVersion },
    beginStage(context, 'Opening'),
  );
  const manifest = await Worker.use(bytes >= BYTES_WORTH_A_THREAD, (worker) =>
    table.withErrorLocation(() => writeTables({ folder, table, worker, context }, options)),
  );
  return finishSnapshot(folder, manifest, benchmarkReport(manifest));
}

interface Job {
  folder: string;
  table: FileTable;
  worker: Worker;
  context: RunContext;
}

async function writeTables(job: Job, options: BenchmarkManifest['options']): Promise<BenchmarkManifest> {
  const { table, worker } = job;
  const { readingVersion } = table;
  const { rowIdColumn, format = table.separator ? 'csv' : 'parquet' } = options;
  refuseWindows(table.columnNames, options.independentRows);
  const { target, features } = mapBenchmarkColumns(table, options);
  const plan: CopyPlan = { format, columns: table.columnNames, textColumns: [], rowIdColumn };
  await checkCopy(table, plan);

  const hashing = worker.run(
    'hashFiles',
    table.files.map(({ realPath }) => realPath),
  );
  const split = await splitAndFindDuplicates(job, target, features, options);
  const { summary, duplicateTestRows } = split;
  const { task, classDistribution } = summary;
  if (task === 'classification') plan.textColumns = [target];
  const output = { format, rowIdColumn, separator: format === 'csv' ? (table.separator ?? ',') : null };
  const parts = await writeParts(job, plan, split, output);
  const outputs = [...parts, ...(await writeDuplicates(job, duplicateTestRows))];
  const inputs = describeInputs('windows', table, await hashing).map(({ role, ...input }) => input);

  const { encoding, header = true, inputFormat, separator, sheet, naValues } = options;
  const content = inputs.map(({ sha256, fromPath }) => ({ sha256, fromPath }));
  const version = readingVersion === FIRST_READING_VERSION ? undefined : readingVersion;
  const reading = {
    version,
    encoding,
    header,
    inputFormat,
    separator,
    sheet,
    escape: options.escape,
    naValues,
  };
  return {
    formatVersion: FORMAT_VERSION,
    kind: 'benchmark',
    id: hashJson({ inputs: content, reading, target, task, features }),
    target,
    ...summary,
    warnings: [...table.warnings, ...summary.warnings],
    classes: classDistribution?.map(({ label }) => label) ?? null,
    features,
    options,
    readingVersion,
    output,
    inputs,
    outputs,
  };
}

async function splitAndFindDuplicates(
  job: Job,
  target: string,
  features: string[],
  options: BenchmarkManifest['options'],
): Promise<BenchmarkSplit> {
  const compared = await plainCells(job.table, [...features, target]);
  // Shuffling takes one core, so the rows are hashed meanwhile.
  const [split, hashes] = await allFinished([shuffle(job, target, options), hashRows(compared)]);
  const suspects = duplicatedTestRows(hashes, split);
  const matches = await confirmEqualRows({ ...compared, rows: suspects }, { ...compared, rows: split.train });
  return withDuplicateRows(
    split,
    suspects.filter((row) => matches[row] !== MISSING),
  );
}

async function shuffle(
  { table, context }: Job,
  targetName: string,
  { task, dropInvalid, independentRows }: BenchmarkManifest['options'],
): Promise<BenchmarkSplit> {
  const { columnNames } = table;
  const others = columnNames.filter((name) => name !== targetName);
  const [target, sample, userColumns] = await allFinished([
    readTargetColumn(table, targetName, task, beginStage(context, 'Reading')),
    table.readRows(others, sampleRows(table.rowCount)),
    readUserColumns(table, others),
  ]);
  beginStage(context, 'Splitting');
  return splitBenchmarkColumns(
    { target, targetName, columnNames, timeColumns: findTimeColumns(table, others, sample), userColumns },
    { task, dropInvalid, independentRows },
  );
}

async function writeParts(
  { folder, table, context }: Job,
  plan: CopyPlan,
  split: BenchmarkSplit,
  output: BenchmarkManifest['output'],
): Promise<FileRecord[]> {
  const parts = Object.entries({ train: split.train, test: split.test, excluded: droppedRows(split) })
    .filter(([, rows]) => rows.length > 0)
    .map(([part, rows]) => {
      const name = benchmarkPartFile({ output }, part);
      return { name, path: join(folder, name), rows };
    });
  const hashes = await writeReordered(table, plan, parts, beginStage(context, 'Writing'));
  return parts.map(({ name }, index) => ({ name, ...hashes[index] }));
}

function droppedRows({ train, test, summary: { counts } }: BenchmarkSplit): Int32Array {
  const dropped = new Int32Array(counts.excluded);
  if (dropped.length === 0) return dropped;
  const isKept = new Uint8Array(counts.total);
  for (const rows of [train, test]) for (let i = 0; i < rows.length; i++) isKept[rows[i]] = 1;
  for (let row = 0, next = 0; row < isKept.length; row++) if (!isKept[row]) dropped[next++] = row;
  return dropped;
}

async function writeDuplicates({ folder, worker }: Job, rows: Int32Array | null): Promise<FileRecord[]> {
  if (!rows?.length) return [];
  const hash = await worker.run(
    'writeResult',
    join(folder, DUPLICATES_FILE),
    rowIdTable(Uint32Array.from(rows)),
  );
  return [{ name: DUPLICATES_FILE, ...hash }];
}
