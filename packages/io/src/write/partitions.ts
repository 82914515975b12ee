import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import Papa from 'papaparse';
import { allFinished } from '../all-finished';
import { type FileHash, hashFiles } from '../file-hash';
import type { FileTable } from '../read/file-table';
import { type CopiedColumn, type CopyPlan, copiedColumns } from './copy-plan';
import { type ChangedColumn, changedColumn, copyLines, copyRows, rowIdColumn } from './copy-rows';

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
  const { lines, sql } = table.relation;
  const columns = await (lines ? lineColumns : cellColumns)(table, plan, added);
  const placed = `(SELECT *, ${await table.engine.lookUp(partOf)}(row_id) AS part FROM ${lines?.sql ?? sql})`;
  const done = paths.map(() => 0);

  const write = async (path: string, part: number) => {
    const report = (fraction: number) => {
      done[part] = fraction;
      onProgress?.(Math.min(...done));
    };
    const from = `${placed} AS source WHERE ${partOf.includes(part) ? `source.part = ${part}` : 'false'}`;
    const copy = { path, format: plan.format, columns, from, onProgress: onProgress && report };
    await (lines ? copyLines : copyRows)(table, copy);
    report(1);
    return (await hashFiles([path]))[0];
  };
  // The first, training, takes as long as the others together, so it gets a core to itself.
  const limit = pLimit(Math.max(2, availableParallelism()));
  return allFinished(paths.map((path, part) => limit(write, path, part)));
}

async function cellColumns(table: FileTable, plan: CopyPlan, added?: ChangedColumn): Promise<CopiedColumn[]> {
  const columns = await copiedColumns(table, plan);
  if (added && plan.addedColumn) columns.push(await changedColumn(table, plan.addedColumn, added));
  return [...columns, rowIdColumn(plan.rowIdColumn)];
}

/** The same with one column for the source's whole line. What is added to it must be quoted beforehand. */
async function lineColumns(table: FileTable, plan: CopyPlan, added?: ChangedColumn): Promise<CopiedColumn[]> {
  if (plan.format !== 'csv' || plan.columns.length !== table.columns.length)
    throw new Error('A table that was opened by its key columns can only be copied whole, as CSV');
  const asCsv = (cells: readonly (string | null)[]) => Papa.unparse([cells], { delimiter: table.separator });
  const columns = [{ name: asCsv(plan.columns), type: 'VARCHAR', sql: 'source.line' }];
  if (added && plan.addedColumn) {
    const quoted =
      'codes' in added ? { ...added, values: added.values.map((value) => asCsv([value])) } : added;
    columns.push(await changedColumn(table, asCsv([plan.addedColumn]), quoted));
  }
  return [...columns, rowIdColumn(asCsv([plan.rowIdColumn]))];
}
