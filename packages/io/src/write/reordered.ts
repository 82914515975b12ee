import { type FileHash, hashFiles } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { type CopyPlan, copiedColumns } from './copy-plan';
import { copyRows, rowIdColumn } from './copy-rows';

export interface OrderedPart {
  path: string;
  /** The rows to write, in order. No row is in two parts. */
  rows: Int32Array;
}

/** Copies rows in a given order, with their row numbers. One part is sorted at a time, which bounds the memory. */
export async function writeReordered(
  table: FileTable,
  plan: CopyPlan,
  parts: readonly OrderedPart[],
  onProgress?: (fraction: number) => void,
): Promise<FileHash[]> {
  const columns = [...(await copiedColumns(table, plan)), rowIdColumn(plan.rowIdColumn)];
  const positionOf = await table.engine.lookUp(positions(parts, table.rowCount));
  const placed = `(SELECT *, ${positionOf}(row_id) AS place FROM ${table.relation.sql})`;
  let written = 0;
  for (const { path, rows } of parts) {
    await copyRows(table, {
      path,
      format: plan.format,
      columns,
      from: `${placed} AS source WHERE source.place BETWEEN ${written} AND ${written + rows.length - 1}`,
      orderBy: 'source.place',
      onProgress: onProgress && ((done) => onProgress((written + done * rows.length) / table.rowCount)),
    });
    written += rows.length;
  }
  return hashFiles(parts.map(({ path }) => path));
}

/** Each row's position when the parts are laid end to end, or -1. */
function positions(parts: readonly OrderedPart[], rowCount: number): Int32Array {
  const positionOf = new Int32Array(rowCount).fill(-1);
  let position = 0;
  for (const { rows } of parts) for (let i = 0; i < rows.length; i++) positionOf[rows[i]] = position++;
  return positionOf;
}
