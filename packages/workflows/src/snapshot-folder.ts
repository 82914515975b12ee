import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  type Columns,
  command,
  FIRST_READING_VERSION,
  InputError,
  indexAll,
  MISSING,
  msg,
  option,
  recode,
  SPLITS,
  type Split,
  type TextColumn,
  taskOf,
} from '@chronosplit/core/internal';
import {
  allFinished,
  describeFile,
  type Engine,
  FileTable,
  type KeyColumns,
  type ReadOptions,
} from '@chronosplit/io/internal';
import {
  type FileRecord,
  FORMAT_VERSION,
  type InputRecord,
  type Manifest,
  type ReadingRecord,
} from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import { readJsonObject } from './json-file';
import { withOutputs } from './report-file';
import { hashInBackground } from './thread/worker';

export const MANIFEST_FILE = 'manifest.json';
export const ASSIGNMENTS_FILE = 'assignments.parquet';
export const REPORT_FILE = 'report.html';

/** What the manifests of all kinds of snapshot share. */
export interface AnyManifest {
  formatVersion: number;
  kind: 'temporal' | 'benchmark';
  id: string;
  inputs: Omit<InputRecord, 'role'>[];
  outputs: FileRecord[];
}

const sha256 = (content: string | Uint8Array) => createHash('sha256').update(content).digest('hex');

/** The last field of a manifest is the SHA-256 of all the bytes above its line. */
const checksumLines = (above: string | Uint8Array) => `  "checksum": "${sha256(above)}"\n}\n`;

/** Gives the manifest as it was written, with its checksum. */
export async function writeManifest<Kind extends AnyManifest>(folder: string, manifest: Kind): Promise<Kind> {
  const above = `${JSON.stringify(manifest, null, 2).slice(0, -'\n}'.length)},\n`;
  await writeFile(join(folder, MANIFEST_FILE), above + checksumLines(above));
  return { ...manifest, checksum: sha256(above) };
}

/** Writes the report, then the manifest with the report among its outputs. */
export async function finishSnapshot<Kind extends AnyManifest>(
  folder: string,
  manifest: Kind,
  page: string,
): Promise<Kind> {
  const report = withOutputs(page, manifest.outputs);
  await writeFile(join(folder, REPORT_FILE), report);
  const record = { name: REPORT_FILE, bytes: Buffer.byteLength(report), sha256: sha256(report) };
  return writeManifest(folder, { ...manifest, outputs: [...manifest.outputs, record] });
}

function isIntact(bytes: Buffer): boolean {
  const end = -checksumLines('').length;
  return bytes.subarray(end).equals(Buffer.from(checksumLines(bytes.subarray(0, end))));
}

const fileRecord = z.looseObject({ name: z.string(), bytes: z.int(), sha256: z.string() });
const manifestOutline = z.looseObject({
  formatVersion: z.literal(FORMAT_VERSION),
  kind: z.enum(['temporal', 'benchmark']),
  id: z.string(),
  inputs: z.array(fileRecord).min(1),
  // File names must not point outside the folder.
  outputs: z.array(fileRecord.extend({ name: z.string().regex(/^\w[\w.-]*$/) })),
});

export async function readManifest(folder: string): Promise<AnyManifest> {
  const file = join(folder, MANIFEST_FILE);
  const notASnapshot = (problem: string) =>
    new InputError('not_a_snapshot', problem, msg`Name a folder that ${command('split')} wrote.`, {
      file: folder,
    });
  const damaged = new InputError(
    'damaged_manifest',
    'This manifest was changed or damaged after it was written.',
    'Restore it from a copy, or split again.',
    { file },
  );
  if (!existsSync(file)) throw notASnapshot(`There is no ${MANIFEST_FILE} here.`);
  const manifest = await readJsonObject(file).catch((error) => {
    throw error.code === 'invalid_json' ? damaged : error;
  });
  if (typeof manifest.formatVersion === 'number' && manifest.formatVersion > FORMAT_VERSION) {
    const problem = `This snapshot has format ${manifest.formatVersion}, and this chronosplit knows formats up to ${FORMAT_VERSION}.`;
    throw new InputError('newer_format', problem, 'Upgrade chronosplit.', { file });
  }
  if (!manifest.checksum && !manifest.formatVersion)
    throw notASnapshot(`Its ${MANIFEST_FILE} is not one of chronosplit's.`);
  if (!isIntact(await readFile(file)) || !manifestOutline.safeParse(manifest).success) throw damaged;
  return manifest as unknown as AnyManifest;
}

export async function readTemporalManifest(folder: string): Promise<Manifest> {
  const manifest = await readManifest(folder);
  if (manifest.kind === 'temporal') return manifest as Manifest;
  throw new InputError(
    'wrong_snapshot_kind',
    'This is a benchmark snapshot, which has no users or times.',
    msg`Use ${command('benchmark compare')}, or name a folder that ${command('split')} wrote.`,
    { file: folder },
  );
}

/** For a command that works only on classes. */
export async function readClassificationManifest(folder: string, command: string): Promise<Manifest> {
  const manifest = await readTemporalManifest(folder);
  const task = taskOf(manifest);
  if (task === 'classification') return manifest;
  throw new InputError(
    'wrong_task',
    `\`${command}\` needs classes, and this snapshot ${task === 'none' ? 'has no labels' : 'is for regression'}.`,
    msg`If its rows do have classes, split them again with ${option('task', 'classification')}.`,
    { file: folder },
  );
}

type ManifestOfTables = AnyManifest & {
  output?: { format: string | null; separator?: string | null; rowIdColumn?: string | null };
  reading?: ReadingRecord;
  /** A benchmark records these in place of `reading`. */
  options?: Pick<ReadOptions, 'naValues' | 'rowIdColumn'>;
  readingVersion?: number;
};

/** How to read a snapshot's own files. CSV partitions have the source's separator and its marks for "missing". */
export function snapshotReadOptions(
  { output, reading, options, readingVersion }: ManifestOfTables,
  name: string,
): ReadOptions {
  if (!name.endsWith('.csv')) return {};
  const separator = output?.separator ?? reading?.separator ?? undefined;
  return {
    separator: separator === 'space' ? '\t' : separator,
    naValues: reading?.naValues ?? options?.naValues,
    rowIdColumn: output?.rowIdColumn ?? options?.rowIdColumn,
    readingVersion: reading?.version ?? readingVersion ?? FIRST_READING_VERSION,
  };
}

/** Opens some of a snapshot's tables as one, refusing any whose bytes are not those in the manifest. */
export function openSnapshotTable(
  engine: Engine,
  folder: string,
  manifest: ManifestOfTables,
  names: readonly string[],
  keyColumns?: KeyColumns,
): Promise<FileTable> {
  return readSnapshotTable(engine, folder, manifest, names, async (table) => table, keyColumns);
}

/** Like `openSnapshotTable`, but reads while the files are hashed. A wrong hash is reported before any other error. */
export async function readSnapshotTable<Result>(
  engine: Engine,
  folder: string,
  manifest: ManifestOfTables,
  names: readonly string[],
  read: (table: FileTable) => Promise<Result>,
  keyColumns?: KeyColumns,
): Promise<Result> {
  const files = names.map((name) => describeFile(join(folder, name)));
  const checked = hashInBackground(files.map(({ realPath }) => realPath)).then((hashes) => {
    const recorded = names.map((name) => manifest.outputs.find((output) => output.name === name)?.sha256);
    const changed = files.find((_, index) => recorded[index] !== hashes[index].sha256);
    if (!changed) return;
    const fix = msg`Restore it, or rebuild the snapshot: give ${command('verify')} the snapshot, its input files and a new folder as ${option('out')}.`;
    throw new InputError('snapshot_changed', 'This file is not the one that the manifest records.', fix, {
      file: changed.path,
    });
  });
  const opened = FileTable.open(engine, files, { ...snapshotReadOptions(manifest, names[0]), keyColumns });
  return (await allFinished([checked, opened.then(read)]))[1];
}

/** A temporal snapshot's assignments, indexed by `row_id`. */
export interface Assignments {
  user: TextColumn;
  /** Its values are the manifest's classes. Without classes, 0 marks a row that has a label. */
  truth: TextColumn;
  /** For regression; NaN without a truth. */
  target?: Float64Array;
  /** Codes into `SPLITS`. */
  split: Uint8Array;
  unseen: Uint8Array;
  start: Float64Array;
  /** For the other columns. */
  table: FileTable;
}

export const assignmentColumns = ({ classes }: Manifest) =>
  ({
    user: { as: 'text', column: 'user' },
    label: { as: 'text', column: 'label', among: classes },
    split: {
      as: 'choice',
      column: 'split',
      among: SPLITS,
      choose: (name: string | null) => SPLITS.indexOf(name as Split),
    },
    unseen: { as: 'flag', column: 'unseen' },
    start: { as: 'time', column: 'start' },
  }) as const;

export function readAssignments(engine: Engine, folder: string, manifest: Manifest): Promise<Assignments> {
  return readSnapshotTable(engine, folder, manifest, [ASSIGNMENTS_FILE], async (table) => {
    const requests = assignmentColumns(manifest);
    if (taskOf(manifest) !== 'regression')
      return { ...decodeAssignments(await table.read(requests), manifest), table };
    const {
      label: target,
      start,
      ...columns
    } = await table.read({ ...requests, label: { as: 'number', column: 'label' } });
    const codes = new Int32Array(target.length).map((_, row) => (Number.isNaN(target[row]) ? MISSING : 0));
    return { ...columns, start: start.micros, truth: { codes, values: [] }, target, table };
  });
}

export function decodeAssignments(
  { user, label, split, unseen, start }: Columns<ReturnType<typeof assignmentColumns>>,
  { classes }: Manifest,
): Omit<Assignments, 'table'> {
  return {
    user,
    truth: { values: classes, codes: recode(label.codes, indexAll(label.values, classes)) },
    split,
    unseen,
    start: start.micros,
  };
}
