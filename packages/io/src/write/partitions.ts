import type { FileHash } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { type CopyPlan, copiedColumns } from './copy-plan';
import { fitsInStretches, packByPart } from './packing/pack-rows';
import { planPacking } from './packing/packed-columns';
import { copyInSql } from './sql-partitions';

interface AddedColumn {
  values: readonly string[];
  codes: Int32Array | Int16Array;
}

export interface PartitionRows {
  /** For each row, an index into `paths`. A row with any other code is not written. */
  partOf: Uint8Array;
  paths: readonly string[];
  added?: AddedColumn;
  onProgress?: (fraction: number) => void;
}

/** Copies each row, in source order and with its row number, to the file of its partition. */
export async function writePartitions(
  table: FileTable,
  plan: CopyPlan,
  rows: PartitionRows,
): Promise<FileHash[]> {
  const { partOf, paths, added, onProgress } = rows;
  const copied = await copiedColumns(table, plan);
  const given =
    added && plan.addedColumn ? [{ name: plan.addedColumn, all: added.codes, cells: added.values }] : [];
  const columns = await planPacking(table, plan.format, [...copied, ...given]);
  return columns && fitsInStretches(table, columns)
    ? packByPart(table, { plan, columns, paths, onProgress }, partOf)
    : copyInSql(table, plan, copied, rows);
}
