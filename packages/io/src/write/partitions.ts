import { MISSING } from '@chronosplit/core';
import { allFinished } from '../all-finished';
import { literal, textList } from '../engine/sql';
import type { FileHash } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { hashFiles } from '../thread/file-worker';
import { type CopiedColumn, type CopyPlan, copiedColumns } from './copy-plan';
import { MOST_GROUP_ROWS } from './packing/group-encoder';
import { packByPart } from './packing/pack-rows';
import { planPacking, rowsWithin } from './packing/packed-columns';
import { copyOptions, copyTarget, finishCopy, selection, USUAL_GROUP_ROWS } from './sql-copy';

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

/** What the rows that make one row group of each partition may take. A few such stretches are held at once. */
const STRETCH_BYTES = 64 << 20;
/** Shorter stretches would make row groups too small to read well. */
const SHORTEST_STRETCH = 1 << 15;

/** Copies each row, in source order and with its row number, to the file of its partition. */
export async function writePartitions(
  table: FileTable,
  plan: CopyPlan,
  rows: PartitionRows,
): Promise<FileHash[]> {
  const { partOf, paths, added, onProgress } = rows;
  const copied = await copiedColumns(table, plan);
  const columns = await planPacking(table, plan.format, copied);
  const stretchRows = columns ? Math.min(MOST_GROUP_ROWS, rowsWithin(STRETCH_BYTES, columns)) : 0;
  if (!columns || stretchRows < Math.min(SHORTEST_STRETCH, table.rowCount))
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
  return packByPart(table, { plan, columns, paths, onProgress }, partOf, stretchRows);
}

/** A scan for each partition, on a thread of its own. */
async function copyInSql(
  table: FileTable,
  plan: CopyPlan,
  copied: readonly CopiedColumn[],
  { paths, added, onProgress, ...rows }: PartitionRows,
): Promise<FileHash[]> {
  const { engine } = table;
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
    const query = `SELECT ${selection(columns, plan.rowIdColumn)} FROM ${placed} AS source WHERE source.part = ${part}`;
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
