import { extname } from 'node:path';
import { InputError, type ResultColumn } from '@chronosplit/core';
import { identifier, literal } from '../engine/sql';
import { parquetScan } from '../formats/parquet';
import type { FileTable } from '../read/file-table';
import { checkCopy, type OutputFormat, outputFormat } from './copy-plan';
import { findNumberTypes } from './number-types';
import { copyOptions } from './partitions';
import { ResultWriter } from './result-parquet';

/** The format that a file's extension asks for. */
export function formatToWrite(file: string): OutputFormat {
  const { data } = outputFormat.safeParse(extname(file).slice(1).toLowerCase());
  if (data) return data;
  const fix = `End --out with one of ${outputFormat.options.map((format) => `.${format}`).join(', ')}.`;
  throw new InputError('unknown_format', 'This is not a format that can be written.', fix, { file });
}

export interface TableChanges {
  /** By name, the columns that get new values, one for each row. */
  replaced?: ReadonlyMap<string, ResultColumn>;
  /** Those that stay text even if every cell is a number. */
  textColumns?: readonly string[];
}

/** Writes a table as one file, with its rows and columns in their order. */
export async function writeTable(
  table: FileTable,
  path: string,
  format: OutputFormat,
  { replaced = new Map(), textColumns = [] }: TableChanges = {},
): Promise<void> {
  const { engine, rowCount } = table;
  const kept = table.columnNames.filter((name) => !replaced.has(name));
  await checkCopy(table, { format, columns: kept, textColumns, rowIdColumn: '' });
  const retyped = format === 'csv' ? [] : kept.filter((name) => !textColumns.includes(name));
  const numberTypes = await findNumberTypes(table, retyped);

  const newNames = [...replaced.keys()];
  let from = `${table.relation.sql} AS source`;
  if (replaced.size) {
    const changes = engine.scratchFile('.parquet');
    const columns = Object.fromEntries([...replaced.values()].map((column, index) => [`c${index}`, column]));
    await new ResultWriter().write(changes, { rowCount, columns }, () => {});
    from += ` POSITIONAL JOIN ${parquetScan([changes])} AS changes`;
  }
  const selection = table.columnNames.map((name) => {
    const cell = replaced.has(name)
      ? `changes.c${newNames.indexOf(name)}`
      : `source.${table.column(name).sql}`;
    return `${cell}${numberTypes.has(name) ? `::${numberTypes.get(name)}` : ''} AS ${identifier(name)}`;
  });
  const target = format === 'arrow' ? engine.scratchFile('.parquet') : path;
  const sql = `COPY (SELECT ${selection} FROM ${from}) TO ${literal(target)} (${copyOptions(format, table.separator)})`;
  await engine.reproducibly(() => table.reading(() => engine.run(sql)));
  if (format !== 'arrow') return;
  const { parquetToArrowFile } = await import('../formats/arrow-bridge');
  await parquetToArrowFile(target, path);
}
