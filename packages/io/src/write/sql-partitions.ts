import { MISSING } from '@chronosplit/core';
import { allFinished } from '../all-finished';
import { literal, textList } from '../engine/sql';
import type { FileHash } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { hashFiles } from '../thread/file-worker';
import type { CopiedColumn, CopyPlan } from './copy-plan';
import type { PartitionRows } from './partitions';
import { copyOptions, copyTarget, finishCopy, selection, USUAL_GROUP_ROWS } from './sql-copy';

/** Has DuckDB copy each partition in a scan of its own: one scan with PARTITION_BY would reorder rows. */
export async function copyInSql(
  table: FileTable,
  plan: CopyPlan,
  copied: readonly CopiedColumn[],
  rows: PartitionRows,
): Promise<FileHash[]> {
  const { engine } = table;
  const { paths, added, onProgress } = rows;
  const columns = [...copied];
  if (added && plan.addedColumn) {
    const code = `${await engine.lookUp(added.codes)}(source.row_id)`;
    const sql = `(${textList([null, ...added.values])})[${code} + ${1 - MISSING}]`;
    columns.push({ name: plan.addedColumn, type: 'VARCHAR', sql });
  }
  const placed = `(SELECT *, ${await engine.lookUp(rows.partOf)}(row_id) AS part FROM ${table.relation.sql})`;
  const options = copyOptions(plan.format, table.separator, groupRows(table));
  const done = paths.map(() => 0);

  const copy = async (path: string, part: number) => {
    const report = (fraction: number) => {
      done[part] = fraction;
      onProgress?.(Math.min(...done));
    };
    const filter = rows.partOf.includes(part) ? `source.part = ${part}` : 'false';
    const query = `SELECT ${selection(columns, plan.rowIdColumn)} FROM ${placed} AS source WHERE ${filter}`;
    const sql = `COPY (${query}) TO ${literal(copyTarget(path, plan.format))} (${options})`;
    await table.reading(() => engine.run({ sql, onProgress: onProgress && report }));
    report(1);
    await finishCopy(path, plan.format);
    return (await hashFiles([path]))[0];
  };
  return engine.reproducibly(() => allFinished(paths.map(copy)));
}

const GROUP_BYTES = 16 << 20;

/** A row group is held whole until it is written, so wide rows get shorter groups. */
function groupRows({ files, rowCount }: FileTable): number {
  const rowBytes = files.reduce((total, { bytes }) => total + bytes, 0) / rowCount;
  return Math.min(USUAL_GROUP_ROWS, 2048 * Math.ceil(GROUP_BYTES / rowBytes / 2048));
}
