import { extname } from 'node:path';
import { InputError, msg, option } from '@chronosplit/core/internal';
import type { FileTable } from '../read/file-table';
import { checkCopy, copiedColumns, type OutputFormat, outputFormat } from './copy-plan';
import { type ChangedColumn, changedColumn, copyRows } from './copy-rows';
import { withoutNaN } from './json-cells';

/** The format that a file's extension asks for. */
export function formatToWrite(file: string): OutputFormat {
  const { data } = outputFormat.safeParse(extname(file).slice(1).toLowerCase());
  if (data) return data;
  const fix = msg`End ${option('out')} with one of ${outputFormat.options.map((format) => `.${format}`).join(', ')}.`;
  throw new InputError('unknown_format', 'This is not a format that can be written.', fix, { file });
}

export interface TableChanges {
  /** By name, columns with a value for each row. They replace the table's own, or follow them. */
  changed?: ReadonlyMap<string, ChangedColumn>;
  /** Those that stay text even if every cell is a number. */
  textColumns?: readonly string[];
}

/** Writes a table as one file, with its rows and columns in their order. */
export async function writeTable(
  table: FileTable,
  path: string,
  format: OutputFormat,
  { changed = new Map(), textColumns = [] }: TableChanges = {},
): Promise<void> {
  const kept = table.columnNames.filter((name) => !changed.has(name));
  await checkCopy(table, { format, columns: kept, textColumns, rowIdColumn: '' });
  const copied = await copiedColumns(table, { format, columns: kept, textColumns });
  const byName = new Map(copied.map((column) => [column.name, column]));
  for (const [name, cells] of changed) {
    const column = await changedColumn(table, name, cells);
    // Classes are text to us, but a column that held them as numbers still does.
    const type = 'codes' in cells && table.columns.find((own) => own.name === name)?.type;
    const typed = type ? { name, type, sql: `(${column.sql})::${type}` } : column;
    byName.set(name, format === 'jsonl' ? withoutNaN(typed) : typed);
  }
  const names = [...new Set([...table.columnNames, ...changed.keys()])];
  await copyRows(table, { path, format, columns: names.flatMap((name) => byName.get(name) ?? []) });
}
