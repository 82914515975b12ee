import { join } from 'node:path';
import { columnParts, type Mapping, type ResultTable, SPLITS, taskOf } from '@chronosplit/core/internal';
import { type CopyPlan, type FileTable, type PartitionRows, writePartitions } from '@chronosplit/io/internal';
import type { FileRecord, SplitRecord } from '@chronosplit/snapshot/internal';
import type { Timeline } from '@chronosplit/split/internal';
import type { ChosenFeatures, Decision, SplitPlan } from '@chronosplit/temporal/internal';
import type { RunContext } from '../progress';
import { ASSIGNMENTS_FILE } from '../snapshot-folder';
import type { Worker } from '../thread/worker';
import type { CheckedSplitOptions } from './options';
import type { BlockInput } from './read-blocks';

export const BALANCED_SAMPLE_FILE = 'balanced-sample.parquet';

/** An opened table to split, and where to write it. */
export interface SplitRun {
  folder: string;
  table: FileTable;
  plan: SplitPlan;
  copy: CopyPlan | undefined;
  readBlocks: BlockInput['read'] | undefined;
  context: RunContext;
}

export interface WrittenSplit {
  record: SplitRecord;
  chosen: ChosenFeatures;
  timelines: Timeline[];
  outputs: FileRecord[];
}

/** How the source's rows are copied into the partitions, unless only assignments are wanted. */
export function planCopy(
  table: FileTable,
  mapping: Mapping,
  options: Pick<CheckedSplitOptions, 'assignmentsOnly' | 'format' | 'rowIdColumn'>,
): CopyPlan | undefined {
  if (options.assignmentsOnly) return undefined;
  const replacesLabel = mapping.labelFrom === 'blocks';
  return {
    format: options.format ?? (table.separator ? 'csv' : 'parquet'),
    columns: table.columnNames.filter((name) => !replacesLabel || name !== mapping.label),
    textColumns: textColumnsOf(table, mapping),
    rowIdColumn: options.rowIdColumn ?? 'row_id',
    addedColumn: replacesLabel ? 'label' : undefined,
  };
}

/** The columns whose cells are names, even if they look like numbers. */
export function textColumnsOf({ columnNames }: FileTable, mapping: Mapping): string[] {
  const names = [mapping.user, mapping.session, taskOf(mapping) === 'classification' ? mapping.label : null];
  return names.flatMap((name) => (name === null ? [] : columnParts(columnNames, name)));
}

export function rowIdTable(rows: Uint32Array): ResultTable {
  return { rowCount: rows.length, columns: { row_id: { kind: 'integer', values: rows } } };
}

/** Starts writing the assignments, and the balanced sample if there is one. */
export function writeResults(
  folder: string,
  worker: Worker,
  { assignments, balancedSample }: Decision,
): Promise<FileRecord>[] {
  const tables: [string, ResultTable][] = [[ASSIGNMENTS_FILE, assignments]];
  if (balancedSample) tables.push([BALANCED_SAMPLE_FILE, rowIdTable(balancedSample)]);
  return tables.map(async ([name, table]) => ({
    name,
    ...(await worker.run('writeResult', join(folder, name), table)),
  }));
}

export async function writeRows(
  folder: string,
  table: FileTable,
  plan: CopyPlan,
  partOf: Uint8Array,
  truth: PartitionRows['added'],
  onProgress?: (fraction: number) => void,
): Promise<FileRecord[]> {
  const names = SPLITS.map((split) => `${split}.${plan.format}`);
  const paths = names.map((name) => join(folder, name));
  const added = plan.addedColumn ? truth : undefined;
  const hashes = await writePartitions(table, plan, { partOf, paths, added, onProgress });
  return hashes.map((hash, index) => ({ name: names[index], ...hash }));
}
