import { randomBytes } from 'node:crypto';
import { rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { MISSING } from '@chronosplit/core';
import { allFinished } from '../all-finished';
import { literal, textList } from '../engine/sql';
import type { FileHash } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { hashFiles } from '../thread/file-worker';
import type { CopiedColumn, CopyPlan } from './copy-plan';
import type { PartitionRows } from './partitions';
import { copyOptions, copyTarget, finishCopy, selection, USUAL_GROUP_ROWS } from './sql-copy';

/** Has DuckDB copy the partitions, each scan on a thread of its own. */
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
  const select = selection(columns, plan.rowIdColumn);
  const partOf = await engine.lookUp(rows.partOf);
  const sizes = partSizes(rows);
  const targets = paths.map((path) => copyTarget(path, plan.format));
  const options = copyOptions(plan.format, table.separator, groupRows(table));
  const groups = groupParts(sizes, table.relation.isInPlace && plan.format === 'parquet');
  const done = groups.map(() => 0);

  const copy = async (parts: number[], group: number) => {
    const report = (fraction: number) => {
      done[group] = fraction;
      onProgress?.(Math.min(...done));
    };
    const run = (sql: string) => table.reading(() => engine.run({ sql, onProgress: onProgress && report }));
    const placed = `(SELECT *, ${partOf}(row_id) AS part FROM ${table.relation.sql})`;
    const from = `FROM ${placed} AS source WHERE ${parts.map((part) => `source.part = ${part}`).join(' OR ')}`;
    if (parts.length === 1) {
      await run(`COPY (SELECT ${select} ${from}) TO ${literal(targets[parts[0]])} (${options})`);
    } else {
      const key = `part_${randomBytes(8).toString('hex')}`;
      const folder = join(dirname(paths[0]), key);
      await run(
        `COPY (SELECT ${select}, source.part AS ${key} ${from}) TO ${literal(folder)} (${options}, PARTITION_BY ${key}, OVERWRITE)`,
      );
      for (const part of parts) await rename(join(folder, `${key}=${part}`, 'data_0.parquet'), targets[part]);
      await rm(folder, { recursive: true });
    }
    report(1);
    await finishCopy(paths[parts[0]], plan.format);
    return hashFiles(parts.map((part) => paths[part]));
  };
  const hashes = (await engine.reproducibly(() => allFinished(groups.map(copy)))).flat();
  return paths.map((_, part) => hashes[groups.flat().indexOf(part)]);
}

/** The partitions that each scan writes. When a scan must decode files, the smaller partitions share one. */
function groupParts(sizes: readonly number[], shareScans: boolean): number[][] {
  const parts = [...sizes.keys()];
  const largest = sizes.indexOf(Math.max(...sizes));
  // A shared scan would write no file for an empty partition.
  const shared = parts.filter((part) => shareScans && part !== largest && sizes[part] > 0);
  return [shared, ...parts.filter((part) => !shared.includes(part)).map((part) => [part])].filter(
    (group) => group.length,
  );
}

function partSizes({ partOf, paths }: PartitionRows): number[] {
  const sizes = new Int32Array(256);
  for (let row = 0; row < partOf.length; row++) sizes[partOf[row]]++;
  return [...sizes.subarray(0, paths.length)];
}

const GROUP_BYTES = 16 << 20;

/** A row group is held whole until it is written, so wide rows get shorter groups. */
function groupRows({ files, rowCount }: FileTable): number {
  const rowBytes = files.reduce((total, { bytes }) => total + bytes, 0) / rowCount;
  return Math.min(USUAL_GROUP_ROWS, 2048 * Math.ceil(GROUP_BYTES / rowBytes / 2048));
}
