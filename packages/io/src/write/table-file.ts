import { extname } from 'node:path';
import { InputError, type ResultColumn } from '@chronosplit/core';
import { identifier, literal } from '../engine/sql';
import { parquetScan } from '../formats/parquet';
import type { FileTable } from '../read/file-table';
import { checkCopy, copiedColumns, type OutputFormat, outputFormat } from './copy-plan';
import { ResultWriter } from './result-parquet';
import { copyOptions, copyTarget, finishCopy } from './sql-copy';

/** The format that a file's extension asks for. */
export function formatToWrite(file: string): OutputFormat {
  const { data } = outputFormat.safeParse(extname(file).slice(1).toLowerCase());
  if (data) return data;
  const fix = `End --out with one of ${outputFormat.options.map((format) => `.${format}`).join(', ')}.`;
  throw new InputError('unknown_format', 'This is not a format that can be written.', fix, { file });
}

export interface TableChanges {
  /** By name, columns with a value for each row. They replace the table's own, or follow them. */
  changed?: ReadonlyMap<string, ResultColumn>;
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
  const { engine, rowCount } = table;
  const kept = table.columnNames.filter((name) => !changed.has(name));
  await checkCopy(table, { format, columns: kept, textColumns, rowIdColumn: '' });
  const copied = await copiedColumns(table, { format, columns: kept, textColumns });
  const keptCells = new Map(copied.map(({ name, sql }) => [name, sql]));

  const newNames = [...changed.keys()];
  let from = `${table.relation.sql} AS source`;
  if (changed.size) {
    const changes = engine.scratchFile('.parquet');
    const columns = Object.fromEntries([...changed.values()].map((column, index) => [`c${index}`, column]));
    await new ResultWriter().write(changes, { rowCount, columns }, () => {});
    from += ` POSITIONAL JOIN ${parquetScan([changes])} AS changes`;
  }
  const selection = [...new Set([...table.columnNames, ...newNames])].map((name) => {
    if (!changed.has(name)) return `${keptCells.get(name)} AS ${identifier(name)}`;
    const type = table.columns.find((column) => column.name === name)?.type;
    const cell = `changes.c${newNames.indexOf(name)}`;
    // Classes are text to us, but a column that held them as numbers still does.
    const cast = changed.get(name)?.kind === 'text' ? type : undefined;
    return `${cell}${cast ? `::${cast}` : ''} AS ${identifier(name)}`;
  });
  const target = literal(copyTarget(path, format));
  const sql = `COPY (SELECT ${selection} FROM ${from}) TO ${target} (${copyOptions(format, table.separator)})`;
  await engine.reproducibly(() => table.reading(() => engine.run(sql)));
  await finishCopy(path, format);
}
