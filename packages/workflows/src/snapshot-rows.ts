// A snapshot's rows: in its partitions or, if it has only assignments, in the files that were split.
import {
  columnParts,
  command,
  FIRST_READING_VERSION,
  findColumn,
  InputError,
  msg,
  option,
  type Split,
} from '@chronosplit/core/internal';
import { type Engine, FileTable, type InputFile, type ReadOptions } from '@chronosplit/io/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import { pickInputs } from './provenance/files';
import { type AnyManifest, openSnapshotTable } from './snapshot-folder';

export const inputsOptions = z.strictObject({
  inputs: z
    .array(z.string().min(1), { error: 'expected a list of the files, folders or globs that were split' })
    .min(1)
    .optional(),
});

export type PartitionedManifest = AnyManifest &
  Pick<Manifest, 'features' | 'output' | 'seed'> & { counts: Partial<Record<Split, number>> };

export interface Snapshot<Kind extends AnyManifest = Manifest> {
  folder: string;
  manifest: Kind;
  /** The files of rows that were split, in the recorded order. Empty if they were not given. */
  inputs: InputFile[];
}

/** Finds the snapshot's inputs by their hashes among those `given`. Blocks are not needed: it holds their labels. */
export async function withInputs<Kind extends AnyManifest>(
  folder: string,
  manifest: Kind,
  given: readonly string[] | undefined,
): Promise<Snapshot<Kind>> {
  if (!given) return { folder, manifest, inputs: [] };
  const records = manifest.inputs.filter((record) => !('role' in record && record.role === 'blocks'));
  const { files, differences } = await pickInputs(given, records);
  if (differences.length === 0) return { folder, manifest, inputs: files };
  const [{ code, file, message }, ...others] = differences;
  const problem =
    code === 'input_changed'
      ? 'This file has changed since it was split.'
      : 'The snapshot was split from this file, which was not found.';
  const more = others.length ? ` ${others.length} more of its ${records.length} files differ too.` : '';
  const fix = msg`Give ${option('inputs')} every file as it was then, or run ${command('split')} again.`;
  throw new InputError('input_mismatch', `${problem} ${message}${more}`, fix, { file });
}

/** The real paths that an output must not replace. */
export const inputPaths = ({ inputs }: Snapshot<AnyManifest>) => inputs.map(({ realPath }) => realPath);

export const hasRows = ({ manifest, inputs }: Snapshot<PartitionedManifest>) =>
  manifest.output.format !== null || inputs.length > 0;

/** How the split read its inputs, whatever today's defaults are. */
export function recordedReadOptions({ reading, output, mapping }: Manifest): ReadOptions {
  const { version = FIRST_READING_VERSION, ...settings } = reading;
  return {
    ...Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null)),
    readingVersion: version,
    rowIdColumn: output.rowIdColumn,
    dropInvalid: mapping.dropInvalid,
    userFromFilename: mapping.userFrom === 'filename',
  };
}

/** A table that holds some of a snapshot's rows, and perhaps others. */
export interface SnapshotRows {
  table: FileTable;
  /** Its column of row ids. The inputs have none, since a row's position in them is its `row_id`. */
  idColumn?: string;
}

interface Purpose {
  /** Why the rows are needed, for the error if there are none. */
  need: string;
  /** If only a few columns will be read, their names as a user gave them. */
  columns?: readonly string[];
}

/** Opens some partitions as one table, or else all of the inputs. */
export async function openRows(
  engine: Engine,
  snapshot: Snapshot<PartitionedManifest>,
  partitions: readonly Split[],
  { need, columns }: Purpose = { need: 'The features are needed.' },
): Promise<SnapshotRows> {
  const { folder, manifest, inputs } = snapshot;
  const { format, rowIdColumn } = manifest.output;
  if (!hasRows(snapshot)) {
    throw new InputError(
      'assignments_only',
      msg`${need} This snapshot was written with ${option('assignmentsOnly')}, so it has no copy of its rows.`,
      msg`Name the files that were split with ${option('inputs')}.`,
      { file: folder },
    );
  }
  const keyColumns = (names: string[]) =>
    columns &&
    [rowIdColumn, ...columns].flatMap((name) => findColumn(names, name) ?? columnParts(names, name));
  if (format === null) {
    const options = { ...recordedReadOptions(manifest as Manifest), keyColumns };
    return { table: await FileTable.open(engine, inputs, options) };
  }
  const names = partitions.filter((name) => manifest.counts[name]).map((name) => `${name}.${format}`);
  return {
    table: await openSnapshotTable(engine, folder, manifest, names, keyColumns),
    idColumn: rowIdColumn,
  };
}
