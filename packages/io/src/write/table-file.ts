import { extname } from 'node:path';
import { InputError, type ResultColumn } from '@chronosplit/core';
import { identifier, literal } from '../engine/sql';
import { parquetScan } from '../formats/parquet';
import type { FileTable } from '../read/file-table';
import { type CopiedColumn, checkCopy, copiedColumns, type OutputFormat, outputFormat } from './copy-plan';
import { fitsInStretches, packByPart } from './packing/pack-rows';
import { type GivenColumn, planPacking } from './packing/packed-columns';
import { ResultWriter } from './result-parquet';
import { copyOptions, copyTarget, finishCopy } from './sql-copy';

/** The format that a file's extension asks for. */
export function formatToWrite(file: string): OutputFormat {
  const { data } = outputFormat.safeParse(extname(file).slice(1).toLowerCase());
  if (data) return data;
  const fix = `End --out with one of ${outputFormat.options.map((format) => `.${format}`).join(', ')}.`;
  throw new InputError('unknown_format', 'This is not a format that can be written.', fix, { file });
}

export type ChangedColumn = Extract<ResultColumn, { kind: 'text' | 'number' }>;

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
  const { engine, rowCount } = table;
  const kept = table.columnNames.filter((name) => !changed.has(name));
  await checkCopy(table, { format, columns: kept, textColumns, rowIdColumn: '' });
  const copied = await copiedColumns(table, { format, columns: kept, textColumns });
  const byName = new Map<string, CopiedColumn | GivenColumn>(copied.map((column) => [column.name, column]));
  for (const [name, column] of changed)
    byName.set(
      name,
      column.kind === 'text'
        ? { name, all: column.codes, cells: column.values }
        : { name, all: column.values },
    );
  const names = [...new Set([...table.columnNames, ...changed.keys()])];
  // Classes are text to us, but a column that held them as numbers still does.
  const castOf = (name: string) => {
    const type =
      changed.get(name)?.kind === 'text' && table.columns.find((column) => column.name === name)?.type;
    return type && type !== 'VARCHAR' ? `::${type}` : '';
  };
  const inOrder = names.flatMap((name) => byName.get(name) ?? []);
  const columns = names.some(castOf) ? undefined : await planPacking(table, format, inOrder);
  if (columns && fitsInStretches(table, columns)) {
    await packByPart(table, { plan: { format }, columns, paths: [path] }, new Uint8Array(rowCount));
    return;
  }

  let from = `${table.relation.sql} AS source`;
  if (changed.size) {
    const changes = engine.scratchFile('.parquet');
    const columns = Object.fromEntries(
      [...changed].map(([name, column]) => [`c${names.indexOf(name)}`, column]),
    );
    await new ResultWriter().write(changes, { rowCount, columns }, () => {});
    from += ` POSITIONAL JOIN ${parquetScan([changes])} AS changes`;
  }
  const selection = inOrder.map(
    (column, index) =>
      `${'sql' in column ? column.sql : `changes.c${index}${castOf(column.name)}`} AS ${identifier(column.name)}`,
  );
  const target = literal(copyTarget(path, format));
  const sql = `COPY (SELECT ${selection} FROM ${from}) TO ${target} (${copyOptions(format, table.separator)})`;
  await engine.reproducibly(() => table.reading(() => engine.run(sql)));
  await finishCopy(path, format);
}
