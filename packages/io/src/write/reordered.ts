import { confinedMemory, machineMemory } from '../engine/confinement';
import { literal } from '../engine/sql';
import type { FileHash } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { hashFiles } from '../thread/file-worker';
import { type CopyPlan, copiedColumns } from './copy-plan';
import { layOutInOrder } from './packing/layout';
import { packFiles } from './packing/pack-files';
import { planPacking, rowsWithin } from './packing/packed-columns';
import { copyOptions, copyTarget, finishCopy, selection } from './sql-copy';

export interface OrderedPart {
  path: string;
  /** The rows to write, in order. There is at least one, and none is in two parts. */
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
  const { engine, rowCount } = table;
  const paths = parts.map(({ path }) => path);
  const layout = layOutInOrder(
    parts.map(({ rows }) => rows),
    rowCount,
  );
  const copied = await copiedColumns(table, plan);
  const columns = await planPacking(table, plan.format, copied);
  if (
    columns &&
    rowCount <= rowsWithin(Math.min(MOST_HELD_BYTES, machineMemory() / 2, confinedMemory()), columns)
  )
    return packFiles(table, plan, {
      columns,
      paths,
      stretchRows: rowCount,
      layOut: () => layout,
      onProgress,
    });

  // A sort hands its rows on in whole row groups, so unlike a filtered copy it can use every thread and still
  // give the same bytes on each run. One part is sorted at a time, which bounds the memory.
  const placed = `(SELECT *, ${await engine.lookUp(layout.slotOf)}(row_id) AS slot FROM ${table.relation.sql})`;
  for (const [file, { path, rows }] of parts.entries()) {
    const first = layout.groups.find((group) => group.file === file)?.from ?? 0;
    const sql = `COPY (
      SELECT ${selection(copied, plan.rowIdColumn)} FROM ${placed} AS source
      WHERE source.slot BETWEEN ${first} AND ${first + rows.length - 1} ORDER BY source.slot
    ) TO ${literal(copyTarget(path, plan.format))} (${copyOptions(plan.format, table.separator)})`;
    const report =
      onProgress && ((done: number) => onProgress((first + done * rows.length) / layout.slotCount));
    await table.reading(() => engine.run({ sql, onProgress: report }));
    await finishCopy(path, plan.format);
  }
  return hashFiles(paths);
}
