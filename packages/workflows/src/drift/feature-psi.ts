import { type ColumnRequests, featureColumn, gather, MISSING, shareable } from '@chronosplit/core';
import { type DriftMonitor, type FeatureColumn, type FeatureDrift, featureDrift } from '@chronosplit/drift';
import { type BatchPlan, collectBatches, type Engine, type RowRange } from '@chronosplit/io';
import type { ModelData } from '../predict/model-data';
import type { Worker } from '../thread/worker';

/** Features are read a few at a time, so that a wide table needs no more memory than this. */
const MOST_BYTES = 2 ** 29;

/** All that reading some features needs, as plain data for any thread. */
export interface FeatureScan {
  features: ModelData['features'];
  /** Reads the row ids, then `features`. */
  batches: BatchPlan<ColumnRequests>;
  range: RowRange;
  /** Of the whole snapshot. */
  rowCount: number;
}

/** Some features in the order of their files, and where each `row_id` is in them. */
export interface ReadFeatures {
  columns: { name: string; cells: FeatureColumn }[];
  positionOf: Int32Array;
}

/** Gives the function that measures every feature's PSI in every fold. A thread starts reading at once. */
export async function prepareFeatures(
  { table, idColumn, features }: Omit<ModelData, 'truth'>,
  rowCount: number,
  sideThread?: Worker,
): Promise<(monitor: DriftMonitor) => Promise<FeatureDrift[]>> {
  const scans: FeatureScan[] = [];
  const atOnce = Math.ceil(MOST_BYTES / (8 * table.rowCount));
  for (let first = 0; first < features.length; first += atOnce) {
    const group = features.slice(first, first + atOnce);
    const requests = [{ source: idColumn, isNumeric: true }, ...group].map(({ source, isNumeric }) =>
      featureColumn(source, isNumeric),
    );
    const batches = await table.plan<ColumnRequests>(Object.fromEntries(requests.entries()));
    scans.push({ features: group, batches, range: table.range(), rowCount });
  }
  // Rows that were copied into this engine are out of another thread's reach.
  const thread = table.relation.isInPlace ? sideThread : undefined;
  const read = (scan: FeatureScan) =>
    table.reading(
      () =>
        thread?.run('readFeatures', table.engine.scratchFile('-'), scan) ?? readFeatures(table.engine, scan),
    );
  const early = thread && scans.length ? [read(scans[0])] : [];
  early[0]?.catch(() => {});

  return async ({ reference, comparableRows }) => {
    const found: FeatureDrift[] = [];
    if (reference === null) return found;
    for (const scan of scans) {
      const args = [await (early.pop() ?? read(scan)), comparableRows, reference] as const;
      found.push(...(await (thread?.run('measureFeatures', ...args) ?? measureFeatures(...args))));
    }
    return found;
  };
}

export async function readFeatures(
  engine: Engine,
  { features, batches, range, rowCount }: FeatureScan,
): Promise<ReadFeatures> {
  const [ids, ...cells] = Object.values(await collectBatches(engine, batches, range)) as [
    Float64Array,
    ...FeatureColumn[],
  ];
  const positionOf = shareable(Int32Array, rowCount).fill(MISSING);
  for (let row = 0; row < ids.length; row++) positionOf[ids[row]] = row;
  return {
    columns: features.map(({ source }, index) => ({ name: source, cells: cells[index] })),
    positionOf,
  };
}

export function measureFeatures(
  { columns, positionOf }: ReadFeatures,
  rowsOfFolds: readonly Int32Array[],
  reference: number,
): FeatureDrift[] {
  const positionsOfFolds = rowsOfFolds.map((rows) => gather(positionOf, rows));
  return columns.map(({ name, cells }) => featureDrift(name, cells, positionsOfFolds, reference));
}
