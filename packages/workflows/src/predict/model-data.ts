import { gather, InputError, msg, option, type Split, type TextColumn } from '@chronosplit/core/internal';
import { type Engine, type FeatureColumn, type FileTable, holdsNumbers } from '@chronosplit/io/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import { type AnyManifest, openSnapshotTable } from '../snapshot-folder';

/** Classes, or numbers for regression, indexed by `row_id`. */
export type Truth = TextColumn | Float64Array;

/** A snapshot's rows as a model may see them. */
export interface ModelData {
  table: FileTable;
  idColumn: string;
  features: FeatureColumn[];
  truth: Truth;
  snapshot: { id: string; seed: number };
}

export type PartitionedManifest = AnyManifest &
  Pick<Manifest, 'features' | 'output' | 'seed'> & { counts: Partial<Record<Split, number>> };

/** Opens some of a snapshot's partitions as one table. */
export async function openPartitions(
  engine: Engine,
  folder: string,
  manifest: PartitionedManifest,
  partitions: readonly Split[],
): Promise<FileTable> {
  const { format } = manifest.output;
  if (format === null) {
    throw new InputError(
      'assignments_only',
      msg`This snapshot was written with ${option('assignmentsOnly')}, so it holds no features for a model.`,
      msg`Split again without ${option('assignmentsOnly')}.`,
      { file: folder },
    );
  }
  const names = partitions.filter((name) => manifest.counts[name]).map((name) => `${name}.${format}`);
  return openSnapshotTable(engine, folder, manifest, names);
}

/** Settles each feature's name and type once, so that every file a model is given has the same. */
export async function describeFeatures(
  table: FileTable,
  { features: sources, output, id, seed }: PartitionedManifest,
): Promise<Omit<ModelData, 'truth'>> {
  const taken = new Set(sources.map((name) => name.toLowerCase()));
  const features: FeatureColumn[] = [];
  // One scan for all, where `holdsNumbers` would make one for each.
  await table.columnsWithMarks(sources);
  for (const source of sources) {
    let name = source;
    // The protocol needs these two names for itself.
    if (/^(row_id|label)$/i.test(source)) while (taken.has(name.toLowerCase())) name = `source_${name}`;
    features.push({ source, name, isNumeric: await holdsNumbers(table, source) });
  }
  return { table, idColumn: output.rowIdColumn, features, snapshot: { id, seed } };
}

export function takeCodes({ codes, values }: TextColumn, rows: Int32Array | Uint32Array): TextColumn {
  return { codes: gather(codes, rows), values };
}

export function take(column: TextColumn | Float64Array, rows: Uint32Array): TextColumn | Float64Array {
  return 'codes' in column ? takeCodes(column, rows) : gather(column, rows);
}
