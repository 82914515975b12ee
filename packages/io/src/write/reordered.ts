import { confinedMemory, machineMemory } from '../engine/confinement';
import { literal } from '../engine/sql';
import type { FileHash } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { hashFiles } from '../thread/file-worker';
import { type CopiedColumn, type CopyPlan, copiedColumns } from './copy-plan';
import { packInOrder } from './packing/pack-rows';
import { planPacking, rowsWithin } from './packing/packed-columns';
import { copyOptions, copyTarget, finishCopy, selection } from './sql-copy';

export interface OrderedPart {
  path: string;
  /** The rows to write, in order. No row is in two parts. */
  rows: Int32Array;
}

/** Packing holds the whole table. A larger one is sorted by DuckDB, which can spill. */
const MOST_HELD_BYTES = 2 ** 31;

/** Copies rows in a given order, with their row numbers. */
export async function writeReordered(
  table: FileTable,
  plan: CopyPlan,
  parts: readonly OrderedPart[],
  onProgress?: (fraction: number) => void,
): Promise<FileHash[]> {
  const paths = parts.map(({ path }) => path);
  const copied = await copiedColumns(table, plan);
  const columns = await planPacking(table, plan.format, copied);
  const mostBytes = Math.min(MOST_HELD_BYTES, machineMemory() / 2, confinedMemory());
  if (columns && table.rowCount <= rowsWithin(mostBytes, columns))
    return packInOrder(
      table,
      { plan, columns, paths, onProgress },
      parts.map(({ rows }) => rows),
    );
  await sortInSql(table, plan, copied, parts, onProgress);
  return hashFiles(paths);
}

/**
 * A sort hands its rows on in whole row groups, so unlike a filtered copy this can use every thread and
 * still give the same bytes on each run. One part is sorted at a time, which bounds the memory.
 */
async function sortInSql(
  table: FileTable,
  plan: CopyPlan,
  columns: readonly CopiedColumn[],
  parts: readonly OrderedPart[],
  onProgress?: (fraction: number) => void,
): Promise<void> {
  const { engine } = table;
  const positionOf = await engine.lookUp(positions(parts, table.rowCount));
  const options = copyOptions(plan.format, table.separator);
  let written = 0;
  for (const part of parts) {
    const [first, count] = [written, part.rows.length];
    const sql = `COPY (
      SELECT ${selection(columns, plan.rowIdColumn)} FROM (SELECT *, ${positionOf}(row_id) AS place FROM ${table.relation.sql}) AS source
      WHERE source.place BETWEEN ${first} AND ${first + count - 1} ORDER BY source.place
    ) TO ${literal(copyTarget(part.path, plan.format))} (${options})`;
    const report = onProgress && ((done: number) => onProgress((first + done * count) / table.rowCount));
    await table.reading(() => engine.run({ sql, onProgress: report }));
    await finishCopy(part.path, plan.format);
    written += count;
  }
}

/** Each row's position when the parts are laid end to end, or -1. */
function positions(parts: readonly OrderedPart[], rowCount: number): Int32Array {
  const positionOf = new Int32Array(rowCount).fill(-1);
  let position = 0;
  for (const { rows } of parts) for (let i = 0; i < rows.length; i++) positionOf[rows[i]] = position++;
  return positionOf;
}
