import type { FileHash } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { type CopyPlan, copiedColumns } from './copy-plan';
import { MOST_GROUP_ROWS } from './packing/group-encoder';
import { packByPart } from './packing/pack-rows';
import { planPacking, rowsWithin } from './packing/packed-columns';
import { USUAL_GROUP_ROWS } from './sql-copy';
import { copyInSql } from './sql-partitions';

interface AddedColumn {
  values: readonly string[];
  codes: Int32Array | Int16Array;
}

export interface PartitionRows {
  /** For each row, an index into `paths`. A row with any other code is not written. */
  partOf: Uint8Array;
  /** All in one folder. */
  paths: readonly string[];
  added?: AddedColumn;
  onProgress?: (fraction: number) => void;
}

/** What the rows that make one row group of each partition may take. A few such stretches are held at once. */
const STRETCH_BYTES = 64 << 20;
/** Shorter stretches would make row groups too small to read well. */
const SHORTEST_STRETCH = 1 << 14;

/** Copies each row, in source order and with its row number, to the file of its partition. */
export async function writePartitions(
  table: FileTable,
  plan: CopyPlan,
  rows: PartitionRows,
): Promise<FileHash[]> {
  const { partOf, paths, added, onProgress } = rows;
  const copied = await copiedColumns(table, plan);
  const columns = await planPacking(table, plan.format, copied);
  const rowsThatFit = columns ? rowsWithin(STRETCH_BYTES, columns) : 0;
  if (!columns || rowsThatFit < Math.min(SHORTEST_STRETCH, table.rowCount))
    return copyInSql(table, plan, copied, rows);
  if (added && plan.addedColumn) {
    const { values: cells, codes } = added;
    columns.push({
      name: plan.addedColumn,
      type: 'VARCHAR',
      kind: 'added',
      select: 'true',
      rowBytes: 4,
      cells,
      codes,
    });
  }
  // Long stretches share dictionaries best, but with only a few, decoding and encoding would not overlap.
  const wanted = Math.max(USUAL_GROUP_ROWS, Math.ceil(table.rowCount / 16));
  const stretchRows = Math.min(wanted, rowsThatFit, MOST_GROUP_ROWS);
  return packByPart(table, { plan, columns, paths, onProgress }, partOf, stretchRows);
}
