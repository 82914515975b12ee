import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, indexAll, recode, SPLITS, type TextColumn } from '@chronosplit/core';
import { type Engine, FileTable, findInputFiles, hashFiles } from '@chronosplit/io';
import { type FileRecord, FORMAT_VERSION, type Manifest } from '@chronosplit/snapshot';
import { readJsonObject } from './json-file';

export const MANIFEST_FILE = 'manifest.json';
export const ASSIGNMENTS_FILE = 'assignments.parquet';
export const REPORT_FILE = 'report.html';

/** What the manifests of all kinds of snapshot share. */
export interface AnyManifest {
  formatVersion: number;
  kind: 'temporal' | 'benchmark';
  id: string;
  outputs: FileRecord[];
}

export async function readManifest(folder: string): Promise<AnyManifest> {
  const file = join(folder, MANIFEST_FILE);
  const notASnapshot = (problem: string) =>
    new InputError('not_a_snapshot', problem, 'Name a folder that `chronosplit split` wrote.', {
      file: folder,
    });
  if (!existsSync(file)) throw notASnapshot(`There is no ${MANIFEST_FILE} here.`);
  const manifest = await readJsonObject(file);
  if (typeof manifest.formatVersion === 'number' && manifest.formatVersion > FORMAT_VERSION) {
    const problem = `This snapshot has format ${manifest.formatVersion}, and this chronosplit knows formats up to ${FORMAT_VERSION}.`;
    throw new InputError('newer_format', problem, 'Upgrade chronosplit.', { file });
  }
  const isKnownKind = manifest.kind === 'temporal' || manifest.kind === 'benchmark';
  if (manifest.formatVersion !== FORMAT_VERSION || !isKnownKind || !Array.isArray(manifest.outputs)) {
    throw notASnapshot(`Its ${MANIFEST_FILE} is not one of chronosplit's.`);
  }
  return manifest as unknown as AnyManifest;
}

export async function readTemporalManifest(folder: string): Promise<Manifest> {
  const manifest = await readManifest(folder);
  if (manifest.kind === 'temporal') return manifest as Manifest;
  throw new InputError(
    'wrong_snapshot_kind',
    'This is a benchmark snapshot, which has no users or times.',
    'Use `chronosplit benchmark compare`, or name a folder that `chronosplit split` wrote.',
    { file: folder },
  );
}

/** Opens some of a snapshot's tables as one, refusing any whose bytes are not those in the manifest. */
export async function openSnapshotTable(
  engine: Engine,
  folder: string,
  manifest: AnyManifest & {
    output?: { format: string | null; separator?: string | null };
    reading?: { separator?: string | null };
  },
  names: readonly string[],
): Promise<FileTable> {
  const files = await findInputFiles(names.map((name) => join(folder, name)));
  const hashes = await hashFiles(files.map(({ realPath }) => realPath));
  files.forEach(({ path }, index) => {
    if (manifest.outputs.find(({ name }) => name === names[index])?.sha256 === hashes[index].sha256) return;
    const fix = 'Restore it, or rebuild the snapshot with `chronosplit verify DIR INPUT... --out NEW`.';
    throw new InputError('snapshot_changed', 'This file is not the one that the manifest records.', fix, {
      file: path,
    });
  });
  // Where the snapshot is kept adds no columns to it.
  return FileTable.open(
    engine,
    files.map((file) => ({ ...file, folderColumns: new Map() })),
    { separator: manifest.output?.separator ?? manifest.reading?.separator ?? undefined },
  );
}

/** A temporal snapshot's assignments, indexed by `row_id`. */
export interface Assignments {
  user: TextColumn;
  /** Its values are the manifest's classes. */
  truth: TextColumn;
  /** Codes into `SPLITS`. */
  split: Uint8Array;
  unseen: Uint8Array;
  start: Float64Array;
  /** For the other columns. */
  table: FileTable;
}

export async function readAssignments(
  engine: Engine,
  folder: string,
  manifest: Manifest,
): Promise<Assignments> {
  const table = await openSnapshotTable(engine, folder, manifest, [ASSIGNMENTS_FILE]);
  const { user, label, split, unseen, start } = await table.read({
    user: { as: 'text', column: 'user' },
    label: { as: 'text', column: 'label' },
    split: { as: 'text', column: 'split' },
    unseen: { as: 'flag', column: 'unseen' },
    start: { as: 'time', column: 'start' },
  });
  const { classes } = manifest;
  return {
    user,
    truth: { values: classes, codes: recode(label.codes, indexAll(label.values, classes)) },
    split: new Uint8Array(recode(split.codes, indexAll(split.values, SPLITS))),
    unseen,
    start: start.micros,
    table,
  };
}
