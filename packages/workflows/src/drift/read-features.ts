import { type ColumnRequests, featureColumn, gather, MISSING, shareable } from '@chronosplit/core/internal';
import {
  type FeatureColumn,
  type FeatureDrift,
  FeatureMonitor,
  type Panel,
} from '@chronosplit/drift/internal';
import {
  type BatchPlan,
  collectBatches,
  type Engine,
  type FileTable,
  type RowRange,
} from '@chronosplit/io/internal';
import type { Worker } from '../thread/worker';

/** Features are read a few at a time, so that a wide table needs no more memory than this. */
const MAX_BYTES = 2 ** 28;

export interface FeatureSource {
  table: FileTable;
  features: readonly { source: string; isNumeric: boolean }[];
  /** For a snapshot's partitions: the column of row ids, and the snapshot's number of rows. */
  ids?: { column: string; rowCount: number };
}

/** All that reading some features needs, as plain data for any thread. */
export interface FeatureScan extends Omit<FeatureSource, 'table'> {
  /** Reads `features`, and then any row ids. */
  batches: BatchPlan<ColumnRequests>;
  range: RowRange;
  /** Where each numeric column goes. All scans use the same arrays, as new memory is slow to touch. */
  into: Float64Array[];
}

/** Some features in the order of their files, and where each `row_id` is in them if not in its own place. */
export interface ReadFeatures {
  columns: { name: string; cells: FeatureColumn }[];
  positionOf?: Int32Array;
}

/** Gives the function that checks every feature in every fold. A thread starts reading at once. */
export async function prepareFeatures(
  { table, features, ids }: FeatureSource,
  sideThread?: Worker,
): Promise<(panel: Panel) => Promise<FeatureDrift[]>> {
  const scans: FeatureScan[] = [];
  const atOnce = Math.ceil(MAX_BYTES / (8 * table.rowCount));
  const into = Array.from({ length: Math.min(atOnce, features.length) + (ids ? 1 : 0) }, () =>
    shareable(Float64Array, table.rowCount),
  );
  for (let first = 0; first < features.length; first += atOnce) {
    const group = features.slice(first, first + atOnce);
    const columns = ids ? [...group, { source: ids.column, isNumeric: true }] : group;
    const requests = columns.map(({ source, isNumeric }) => featureColumn(source, isNumeric));
    const batches = await table.plan<ColumnRequests>(Object.fromEntries(requests.entries()));
    scans.push({ features: group, ids, batches, range: table.range(), into });
  }
  // Another thread cannot read rows that were loaded into this engine.
  const thread = table.relation.isInPlace ? sideThread : undefined;
  const read = (scan: FeatureScan) =>
    table.withReadErrors(
      () =>
        thread?.run('readFeatures', table.engine.scratchFile('-'), scan) ?? readFeatures(table.engine, scan),
    );
  const early = thread && scans.length ? [read(scans[0])] : [];
  early[0]?.catch(() => {});

  return async (panel) => {
    const found: FeatureDrift[] = [];
    for (const scan of scans) {
      const args = [await (early.pop() ?? read(scan)), panel, features.length] as const;
      found.push(...(await (sideThread?.run('measureFeatures', ...args) ?? measureFeatures(...args))));
    }
    return found;
  };
}

export async function readFeatures(
  engine: Engine,
  { features, ids, batches, range, into }: FeatureScan,
): Promise<ReadFeatures> {
  const read = Object.values(
    await collectBatches(engine, batches, range, undefined, into),
  ) as FeatureColumn[];
  const columns = features.map(({ source }, index) => ({ name: source, cells: read[index] }));
  if (!ids) return { columns };
  const rowIds = read[features.length] as Float64Array;
  const positionOf = shareable(Int32Array, ids.rowCount).fill(MISSING);
  for (let row = 0; row < rowIds.length; row++) positionOf[rowIds[row]] = row;
  return { columns, positionOf };
}

export function measureFeatures(
  { columns, positionOf }: ReadFeatures,
  panel: Panel,
  featureCount: number,
): FeatureDrift[] {
  const monitor = new FeatureMonitor(panel, featureCount);
  const positions = positionOf && panel.folds.map(({ rows }) => gather(positionOf, rows));
  return columns.map(({ name, cells }) => monitor.measure(name, cells, positions));
}
