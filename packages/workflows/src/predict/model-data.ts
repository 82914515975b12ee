import { gather, REASONS, SPLITS, type Split, type TextColumn } from '@chronosplit/core/internal';
import { isValid } from '@chronosplit/drift/internal';
import { type Engine, type FeatureColumn, holdsNumbers } from '@chronosplit/io/internal';
import { ASSIGNMENTS_FILE, readSnapshotTable } from '../snapshot-folder';
import { openRows, type PartitionedManifest, type Snapshot, type SnapshotRows } from '../snapshot-rows';

/** Classes, or numbers for regression, indexed by `row_id`. */
export type Truth = TextColumn | Float64Array;

/** A snapshot's rows as a model may see them. */
export interface ModelData extends SnapshotRows {
  features: FeatureColumn[];
  truth: Truth;
  snapshot: { id: string; seed: number };
}

/** Settles each feature's name and type once, so that every file a model is given has the same. */
export async function openFeatures(
  engine: Engine,
  snapshot: Snapshot<PartitionedManifest>,
  partitions: readonly Split[],
): Promise<Omit<ModelData, 'truth'>> {
  const { features: sources, id, seed } = snapshot.manifest;
  const { table, idColumn } = await openRows(engine, snapshot, partitions);
  // One scan for all, where `holdsNumbers` would make one for each.
  const columns = await table.columnsWithMarks(sources);
  // A word in a row that is never used, such as a repeated header, must not make a column of numbers text.
  const hasUnusedRows = idColumn === undefined || partitions.includes('excluded');
  const among =
    hasUnusedRows && columns.some(({ type }) => type === 'VARCHAR')
      ? { idColumn, isUsed: await markValidRows(engine, snapshot, partitions) }
      : undefined;
  const taken = new Set(sources.map((name) => name.toLowerCase()));
  const features: FeatureColumn[] = [];
  for (const source of sources) {
    let name = source;
    // The protocol needs these two names for itself.
    if (/^(row_id|label)$/i.test(source)) while (taken.has(name.toLowerCase())) name = `source_${name}`;
    features.push({ source, name, isNumeric: await holdsNumbers(table, source, among) });
  }
  return { table, idColumn, features, snapshot: { id, seed } };
}

async function markValidRows(
  engine: Engine,
  { folder, manifest }: Snapshot<PartitionedManifest>,
  partitions: readonly Split[],
): Promise<Uint8Array> {
  const { isIn, valid } = await readSnapshotTable(engine, folder, manifest, [ASSIGNMENTS_FILE], (table) =>
    table.read({
      isIn: {
        as: 'choice',
        column: 'split',
        among: SPLITS,
        choose: (name: string | null) => +partitions.includes(name as Split),
      },
      valid: {
        as: 'choice',
        column: 'reason',
        among: REASONS,
        choose: (reason: string | null) => +isValid(reason),
      },
    }),
  );
  for (let row = 0; row < isIn.length; row++) isIn[row] &= valid[row];
  return isIn;
}

export function takeCodes({ codes, values }: TextColumn, rows: Int32Array | Uint32Array): TextColumn {
  return { codes: gather(codes, rows), values };
}

export function take(column: TextColumn | Float64Array, rows: Uint32Array): TextColumn | Float64Array {
  return 'codes' in column ? takeCodes(column, rows) : gather(column, rows);
}
