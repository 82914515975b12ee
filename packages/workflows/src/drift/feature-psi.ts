import { gather, MISSING } from '@chronosplit/core';
import { type DriftMonitor, type FeatureDrift, featureDrift } from '@chronosplit/drift';
import { scatter } from '../evaluate/read-predictions';
import type { ModelData } from '../predict/model-data';

/** Features are read a few at a time, so that a wide table needs no more memory than this. */
const MOST_BYTES = 2 ** 29;

/** The PSI of every feature in every fold. Only the rows that folds evaluate are kept. */
export async function measureFeatures(
  { table, idColumn, features }: ModelData,
  { plan, reference, comparableRows }: DriftMonitor,
  onProgress?: (fraction: number) => void,
): Promise<FeatureDrift[]> {
  if (reference === null) return [];
  const { order, timeline } = plan;
  const positionOf = new Int32Array(timeline.start.length).fill(MISSING);
  for (let i = 0; i < order.length; i++) positionOf[order[i]] = i;
  const positionsOfFolds = comparableRows.map((rows) => gather(positionOf, rows));

  const found: FeatureDrift[] = [];
  const atOnce = Math.ceil(MOST_BYTES / (8 * order.length));
  for (let first = 0; first < features.length; first += atOnce) {
    const group = features.slice(first, first + atOnce);
    const requests = [{ source: idColumn, isNumeric: true }, ...group].map(
      ({ source, isNumeric }) => ({ as: isNumeric ? 'number' : 'text', column: source }) as const,
    );
    const batches = await table.planBatches(Object.fromEntries(requests.entries()));
    const columns = group.map(({ isNumeric }) => new (isNumeric ? Float64Array : Int32Array)(order.length));
    await table.stream(batches, (batch, firstRow) => {
      const [ids, ...values] = Object.values(batch);
      const positions = new Int32Array(ids.length);
      for (let i = 0; i < ids.length; i++) positions[i] = positionOf[ids[i]];
      for (const [index, column] of columns.entries()) scatter(values[index], positions, column);
      onProgress?.((first + (group.length * firstRow) / table.rowCount) / features.length);
    });
    for (const [index, read] of columns.entries()) {
      const column = read instanceof Int32Array ? { codes: read, values: batches.values[index + 1] } : read;
      found.push(featureDrift(group[index].source, column, positionsOfFolds, reference));
    }
  }
  return found;
}
