import { allFinished } from '../all-finished';
import { type FileHash, hashFiles } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { type CopyPlan, copiedColumns } from './copy-plan';
import { type ChangedColumn, changedColumn, copyRows, rowIdColumn } from './copy-rows';

export interface PartitionRows {
  /** For each row, an index into `paths`. A row with any other code is not written. */
  partOf: Uint8Array;
  paths: readonly string[];
  /** The cells of the plan's `addedColumn`. */
  added?: ChangedColumn;
  onProgress?: (fraction: number) => void;
}

/**
 * Copies each row, in source order and with its row number, to the file of its partition.
 * Each has a scan of its own: one scan with PARTITION_BY would reorder rows.
 */
export async function writePartitions(
  table: FileTable,
  plan: CopyPlan,
  { partOf, paths, added, onProgress }: PartitionRows,
): Promise<FileHash[]> {
  const columns = await copiedColumns(table, plan);
  if (added && plan.addedColumn) columns.push(await changedColumn(table, plan.addedColumn, added));
  columns.push(rowIdColumn(plan.rowIdColumn));
  const placed = `(SELECT *, ${await table.engine.lookUp(partOf)}(row_id) AS part FROM ${table.relation.sql})`;
  const done = paths.map(() => 0);

  const write = async (path: string, part: number) => {
    const report = (fraction: number) => {
      done[part] = fraction;
      onProgress?.(Math.min(...done));
    };
    const from = `${placed} AS source WHERE ${partOf.includes(part) ? `source.part = ${part}` : 'false'}`;
    await copyRows(table, { path, format: plan.format, columns, from, onProgress: onProgress && report });
    report(1);
    return (await hashFiles([path]))[0];
  };
  return allFinished(paths.map(write));
}
