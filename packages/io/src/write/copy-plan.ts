import { InputError, quote } from '@chronosplit/core';
import * as z from 'zod';
import { isNestedType } from '../engine/sql';
import type { FileTable } from '../read/file-table';
import { withPoints } from '../read/number-marks';
import { findNumberTypes } from './number-types';

export const outputFormat = z.enum(['parquet', 'csv', 'jsonl', 'arrow']);
export type OutputFormat = z.input<typeof outputFormat>;

/** Which of a table's columns to copy, and how. */
export interface CopyPlan {
  format: OutputFormat;
  /** Source columns, in order. */
  columns: readonly string[];
  /** Those of them that stay text even if every cell is a number. */
  textColumns: readonly string[];
  rowIdColumn: string;
  /** The name of a further column, whose values `writePartitions` is given. */
  addedColumn?: string;
}

/** A column as it is written, with its cells in the relation called `source`. */
export interface CopiedColumn {
  name: string;
  type: string;
  sql: string;
}

export async function copiedColumns(
  table: FileTable,
  { format, columns, textColumns }: Pick<CopyPlan, 'format' | 'columns' | 'textColumns'>,
): Promise<CopiedColumn[]> {
  const retyped = format === 'csv' ? [] : columns.filter((name) => !textColumns.includes(name));
  const numberTypes = await findNumberTypes(table, retyped);
  return columns.map((name) => {
    const column = { ...table.column(name), sql: `source.${table.column(name).sql}` };
    const type = numberTypes.get(name);
    return type
      ? { name, type, sql: `${withPoints(column)}::${type}` }
      : { name, type: column.type, sql: column.sql };
  });
}

const COPY_NOTHING =
  'A split by time can also leave the rows uncopied: chronosplit split --assignments-only.';

/** Refuses a copy that would lose a name or a value. It is apart from writing so that it can fail early. */
export async function checkCopy(table: FileTable, plan: CopyPlan): Promise<void> {
  const file = table.name;
  const taken = new Map<string, string>();
  for (const name of [...plan.columns, ...(plan.addedColumn ? [plan.addedColumn] : [])]) {
    if (name.toLowerCase() === plan.rowIdColumn.toLowerCase()) {
      const problem = `The name ${quote(name)} is needed for the row numbers that are added to each partition.`;
      throw new InputError(
        'row_id_taken',
        problem,
        'Give them another with --row-id-column, such as --row-id-column split_row_id.',
        { file, column: name },
      );
    }
    const twin = taken.get(name.toLowerCase());
    if (twin !== undefined) {
      const problem = `The partitions cannot have both ${quote(twin)} and ${quote(name)}: column names must differ in more than letter case.`;
      throw new InputError('duplicate_column', problem, `Rename one. ${COPY_NOTHING}`, { file });
    }
    taken.set(name.toLowerCase(), name);
  }
  const copied = new Set(plan.columns);
  for (const { name, type, findLoss } of table.columns.filter((column) => copied.has(column.name))) {
    const hasNoSpelling =
      plan.format === 'csv'
        ? isNestedType(type) || type === 'BLOB'
        : plan.format === 'jsonl' && /\bBLOB\b/.test(type);
    const loss = hasNoSpelling
      ? `${plan.format} has no way to write ${type}`
      : await table.reading(async () => findLoss?.());
    if (!loss) continue;
    const fix = `${hasNoSpelling ? 'Use --format parquet' : 'Convert or drop the column'}. ${COPY_NOTHING}`;
    throw new InputError('lossy_type', `This column cannot be copied unchanged: ${loss}.`, fix, {
      file,
      column: name,
    });
  }
}
