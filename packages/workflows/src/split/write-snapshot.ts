import { join } from 'node:path';
import { type Mapping, type ResultTable, SPLITS } from '@chronosplit/core';
import { type CopyPlan, type FileTable, type FileWorker, writePartitions } from '@chronosplit/io';
import type { FileRecord } from '@chronosplit/snapshot';
import type { Decision } from '@chronosplit/temporal';
import { ASSIGNMENTS_FILE } from '../snapshot-folder';
import type { CheckedSplitOptions } from './options';

export const BALANCED_SAMPLE_FILE = 'balanced-sample.parquet';

/** How the source's rows are copied into the partitions, unless only assignments are wanted. */
export function planCopy(
  table: FileTable,
  mapping: Mapping,
  options: CheckedSplitOptions,
): CopyPlan | undefined {
  if (options.assignmentsOnly) return undefined;
  const replacesLabel = mapping.labelFrom === 'blocks';
  return {
    format: options.format ?? (table.separator ? 'csv' : 'parquet'),
    columns: table.columnNames.filter((name) => !replacesLabel || name !== mapping.label),
    textColumns: [mapping.user, mapping.session, mapping.label].filter((name) => name !== null),
    rowIdColumn: options.rowIdColumn ?? 'row_id',
    addedColumn: replacesLabel ? 'label' : undefined,
  };
}

/** Starts writing the assignments, and the balanced sample if there is one. */
export function writeResults(
  folder: string,
  worker: FileWorker,
  { assignments, balancedSample }: Decision,
): Promise<FileRecord>[] {
  const tables: [string, ResultTable][] = [[ASSIGNMENTS_FILE, assignments]];
  if (balancedSample) {
    const columns = { row_id: { kind: 'integer', values: balancedSample } } as const;
    tables.push([BALANCED_SAMPLE_FILE, { rowCount: balancedSample.length, columns }]);
  }
  return tables.map(async ([name, table]) => ({
    name,
    ...(await worker.run('writeResult', join(folder, name), table)),
  }));
}

export async function writeRows(
  folder: string,
  table: FileTable,
  plan: CopyPlan,
  { assignment, screening }: Decision,
  onProgress?: (fraction: number) => void,
): Promise<FileRecord[]> {
  const names = SPLITS.map((split) => `${split}.${plan.format}`);
  const paths = names.map((name) => join(folder, name));
  const added = plan.addedColumn ? screening.truth : undefined;
  const hashes = await writePartitions(table, plan, { partOf: assignment.split, paths, added, onProgress });
  return hashes.map((hash, index) => ({ name: names[index], ...hash }));
}
