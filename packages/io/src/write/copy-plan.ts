import { command, FIRST_READING_VERSION, InputError, msg, option, quote } from '@chronosplit/core/internal';
import * as z from 'zod';
import { isNestedType } from '../engine/sql';
import type { FileTable } from '../read/file-table';
import { checkColumnCount } from '../read/limits';
import { withoutMarks } from '../read/missing-marks';
import { withPoints } from '../read/number-marks';
import { findInfinity, withoutNaN } from './json-cells';
import { findNumberTypes } from './number-types';
import { findUnitLoss, type SourceType, withSourceType } from './source-types';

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
  /** If `sql` is an enum, its values. */
  enumLevels?: readonly string[];
  sourceType?: SourceType;
}

type ColumnPlan = Omit<CopyPlan, 'rowIdColumn'>;

export async function copiedColumns(table: FileTable, plan: ColumnPlan): Promise<CopiedColumn[]> {
  const columns = await typedColumns(table, plan);
  // Snapshots of the first version hold durations as numbers, and NaN in JSON.
  if (table.readingVersion === FIRST_READING_VERSION) return columns;
  const sources = new Map(table.columns.map((source) => [source.name, source]));
  const copied: CopiedColumn[] = [];
  for (const column of columns)
    copied.push(await withSourceType(table, sources.get(column.name) ?? column, column, plan.format));
  return plan.format === 'jsonl' ? copied.map(withoutNaN) : copied;
}

async function typedColumns(
  table: FileTable,
  { format, columns, textColumns }: ColumnPlan,
): Promise<CopiedColumn[]> {
  const retyped = new Set(format === 'csv' ? [] : columns.filter((name) => !textColumns.includes(name)));
  await table.columnsWithMarks([...retyped]);
  const numberTypes = await findNumberTypes(table, [...retyped]);
  return columns.map((name) => {
    const column = { ...table.column(name), sql: `source.${table.storedCells(name)}` };
    const type = numberTypes.get(name);
    // Only a row that was set aside can fail the cast.
    if (type) return { name, type, sql: `try_cast(${withPoints(column)} AS ${type})` };
    return { name, type: column.type, sql: retyped.has(name) ? withoutMarks(column) : column.sql };
  });
}

const COPY_NOTHING = msg`A split by time can also leave the rows uncopied: give ${command('split')} ${option('assignmentsOnly')}.`;

/** Refuses a copy that would lose a name or a value. It is apart from writing so that it can fail early. */
export async function checkCopy(table: FileTable, plan: CopyPlan): Promise<void> {
  const file = table.name;
  checkColumnCount(plan.columns.length, file, 'copy');
  const taken = new Map<string, string>();
  for (const name of [...plan.columns, ...(plan.addedColumn ? [plan.addedColumn] : [])]) {
    if (name === '') {
      const fix = msg`Name or drop it. ${COPY_NOTHING}`;
      throw new InputError('lossy_type', 'A column has no name, and a copy needs one.', fix, { file });
    }
    if (name.toLowerCase() === plan.rowIdColumn.toLowerCase()) {
      const problem = `The name ${quote(name)} is needed for the row numbers that are added to each partition.`;
      throw new InputError(
        'row_id_taken',
        problem,
        msg`Give them another with ${option('rowIdColumn')}, such as ${option('rowIdColumn', 'split_row_id')}.`,
        { file, column: name },
      );
    }
    const twin = taken.get(name.toLowerCase());
    if (twin !== undefined) {
      const problem = `The partitions cannot have both ${quote(twin)} and ${quote(name)}: column names must differ in more than letter case.`;
      throw new InputError('duplicate_column', problem, msg`Rename one. ${COPY_NOTHING}`, { file });
    }
    taken.set(name.toLowerCase(), name);
  }
  const found = await findLoss(table, plan);
  if (!found) return;
  const fix = msg`${found.isFormatAtFault ? msg`Use ${option('format', 'parquet')}` : 'Convert or drop the column'}. ${COPY_NOTHING}`;
  throw new InputError('lossy_type', `This column cannot be copied unchanged: ${found.loss}.`, fix, {
    file,
    column: found.column,
  });
}

async function findLoss(table: FileTable, plan: CopyPlan) {
  const { format } = plan;
  const isCurrent = table.readingVersion !== FIRST_READING_VERSION;
  const copied = new Set(plan.columns);
  for (const source of table.columns.filter(({ name }) => copied.has(name))) {
    const { name: column, type } = source;
    const hasNoSpelling =
      format === 'csv' ? isNestedType(type) || type === 'BLOB' : format === 'jsonl' && /\bBLOB\b/.test(type);
    if (hasNoSpelling)
      return { column, loss: `${format} has no way to write ${type}`, isFormatAtFault: true };
    const loss = await table.withReadErrors(async () => source.findLoss?.());
    if (loss) return { column, loss, isFormatAtFault: false };
    const ofUnit = isCurrent && (await findUnitLoss(source, format));
    if (ofUnit) return { column, ...ofUnit };
  }
  const column =
    isCurrent && format === 'jsonl' && (await findInfinity(table, await typedColumns(table, plan)));
  return column
    ? { column, loss: 'jsonl has no way to write an infinity', isFormatAtFault: true }
    : undefined;
}
