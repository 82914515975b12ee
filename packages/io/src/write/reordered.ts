import { literal } from '../engine/sql';
import type { FileTable } from '../read/file-table';
import type { CopyPlan } from './copy-plan';
import { copyOptions, copyTarget, finishCopy, selector } from './partitions';

export interface OrderedPart {
  path: string;
  /** The rows to write, in order. No row is in two parts. */
  rows: Int32Array;
}

/**
 * Copies rows in a given order, with their row numbers, and yields each part once its file is complete.
 *
 * A sort hands its rows on in whole row groups, so unlike a filtered copy this can use every thread and
 * still give the same bytes on each run. One part is sorted at a time, which bounds the memory.
 */
export async function* writeReordered<Part extends OrderedPart>(
  table: FileTable,
  plan: CopyPlan,
  parts: readonly Part[],
  onProgress?: (fraction: number) => void,
): AsyncGenerator<Part> {
  const { engine } = table;
  const selection = await selector(table, plan);
  const positionOf = await engine.lookUp(positions(parts, table.rowCount));
  const options = copyOptions(plan.format, table.separator);
  let written = 0;
  for (const part of parts) {
    const [first, count] = [written, part.rows.length];
    const sql = `COPY (
      SELECT ${selection} FROM (SELECT *, ${positionOf}(row_id) AS place FROM ${table.relation.sql}) AS source
      WHERE source.place BETWEEN ${first} AND ${first + count - 1} ORDER BY source.place
    ) TO ${literal(copyTarget(part.path, plan.format))} (${options})`;
    const report = onProgress && ((done: number) => onProgress((first + done * count) / table.rowCount));
    await table.reading(() => engine.run({ sql, onProgress: report }));
    await finishCopy(part.path, plan.format);
    written += count;
    yield part;
  }
}

/** Each row's position when the parts are laid end to end, or -1. */
function positions(parts: readonly OrderedPart[], rowCount: number): Int32Array {
  const positionOf = new Int32Array(rowCount).fill(-1);
  let position = 0;
  for (const { rows } of parts) for (let i = 0; i < rows.length; i++) positionOf[rows[i]] = position++;
  return positionOf;
}
