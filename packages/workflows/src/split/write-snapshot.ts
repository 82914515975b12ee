import { join } from 'node:path';
import { type Mapping, type ResultTable, SPLITS } from '@chronosplit/core';
import {
  allFinished,
  type CopyPlan,
  type FileTable,
  hashFiles,
  writePartitions,
  writeResultParquet,
} from '@chronosplit/io';
import type { FileRecord } from '@chronosplit/snapshot';
import type { Decision } from '@chronosplit/temporal';
import type { CheckedSplitOptions } from './options';

export const ASSIGNMENTS_FILE = 'assignments.parquet';
const BALANCED_SAMPLE_FILE = 'balanced-sample.parquet';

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

/** Writes every table of a snapshot. DuckDB copies the partitions while this thread packs the assignments. */
export async function writeTables(
  folder: string,
  table: FileTable,
  plan: CopyPlan | undefined,
  { assignment, assignments, balancedSample, truth }: Decision,
  onProgress?: (fraction: number) => void,
): Promise<FileRecord[]> {
  const partitions = async () => {
    if (!plan) return [];
    const names = SPLITS.map((split) => `${split}.${plan.format}`);
    const paths = names.map((name) => join(folder, name));
    await writePartitions(table, plan, {
      partOf: assignment.split,
      paths,
      added: plan.addedColumn ? truth : undefined,
      onProgress,
    });
    return (await hashFiles(paths)).map((hash, index) => ({ name: names[index], ...hash }));
  };
  const results = async (name: string, result: ResultTable, report?: typeof onProgress) => [
    { name, ...(await writeResultParquet(join(folder, name), result, report)) },
  ];
  const written = await allFinished([
    partitions(),
    results(ASSIGNMENTS_FILE, assignments, plan ? undefined : onProgress),
    balancedSample
      ? results(BALANCED_SAMPLE_FILE, {
          rowCount: balancedSample.length,
          columns: { row_id: { kind: 'integer', values: balancedSample } },
        })
      : [],
  ]);
  return written.flat();
}
