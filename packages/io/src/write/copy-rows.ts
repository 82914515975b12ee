import { rm } from 'node:fs/promises';
import { MISSING } from '@chronosplit/core/internal';
import type { Schema } from 'apache-arrow';
import type { CodedTexts } from '../engine/look-up';
import { hasNestedFloats, identifier, isFloatType, literal, textList } from '../engine/sql';
import type { FileTable } from '../read/file-table';
import { asLines } from '../read/lines';
import type { CopiedColumn, OutputFormat } from './copy-plan';

/** A column that is added to a table or replaces one of its own, with a value for each row. */
export type ChangedColumn = { values: Float64Array } | CodedTexts;

/** DuckDB copies a list for every chunk of rows, so from this length it is quicker to hand over each row's text. */
const MAX_LISTED_TEXTS = 8192;

export async function changedColumn(
  { engine }: FileTable,
  name: string,
  column: ChangedColumn,
): Promise<CopiedColumn> {
  if (!('codes' in column))
    return { name, type: 'DOUBLE', sql: `${await engine.lookUp(column.values)}(source.row_id)` };
  if (column.values.length > MAX_LISTED_TEXTS)
    return { name, type: 'VARCHAR', sql: `${await engine.lookUp(column)}(source.row_id)` };
  const code = `${await engine.lookUp(column.codes)}(source.row_id)`;
  return { name, type: 'VARCHAR', sql: `(${textList([null, ...column.values])})[${code} + ${1 - MISSING}]` };
}

export const rowIdColumn = (name: string): CopiedColumn => ({ name, type: 'BIGINT', sql: 'source.row_id' });

export interface RowCopy {
  path: string;
  format: OutputFormat;
  columns: readonly CopiedColumn[];
  /** What follows FROM, in which the table's rows are called `source`. By default all of them. */
  from?: string;
  /** By default, the rows keep their order. */
  orderBy?: string;
  onProgress?: (fraction: number) => void;
}

/** Has DuckDB write some of a table's rows to a file, which has the same bytes on every run. */
export async function copyRows(table: FileTable, copy: RowCopy): Promise<void> {
  const { format } = copy;
  if (format === 'jsonl') return runCopy(table, copy, 'FORMAT json');
  if (format === 'csv')
    return runCopy(table, copy, `FORMAT csv, HEADER true, DELIMITER ${literal(table.separator ?? ',')}`);
  if (format === 'arrow') return copyToArrow(table, copy);
  if (!copy.columns.some(({ sourceType }) => sourceType)) return copyToParquet(table, copy);
  const { parquetMetadata } = await import('./arrow-schema');
  const entries = [...parquetMetadata(await schemaOf(table, copy))];
  const metadata = entries.map(([key, value]) => `${identifier(key)}: ${literal(value)}`);
  await copyToParquet(table, copy, `, KV_METADATA {${metadata}}`);
  const enums = copy.columns.flatMap(({ name, enumLevels }) =>
    enumLevels ? [[name, enumLevels] as const] : [],
  );
  if (enums.length === 0) return;
  const { restoreUnusedLevels } = await import('./unused-levels');
  await restoreUnusedLevels(copy.path, new Map(enums));
}

/** Writes CSV from columns whose cells are CSV already, such as whole lines. */
export function copyLines(table: FileTable, copy: Omit<RowCopy, 'format'>): Promise<void> {
  return runCopy(table, copy, `${asLines(table.separator)}, HEADER true`);
}

/** A copy of no rows shows which types DuckDB gives the columns. */
async function schemaOf(table: FileTable, { columns }: RowCopy): Promise<Schema> {
  const { restoreSchema } = await import('./arrow-schema');
  const path = table.engine.scratchFile('.parquet');
  const empty = columns.map((column) => ({ ...column, sql: `NULL::${column.type}` }));
  await runCopy(table, { path, columns: empty, from: 'range(0)' }, 'FORMAT parquet');
  return restoreSchema(
    path,
    columns.map(({ sourceType }) => sourceType),
  );
}

/** DuckDB has no Arrow writer, so the rows pass through Parquet, and each category as its codes. */
async function copyToArrow(table: FileTable, copy: RowCopy): Promise<void> {
  const schema = await schemaOf(table, copy);
  const levels = copy.columns.map(({ sourceType }) => sourceType?.category?.levels);
  const columns = copy.columns.map((column, index) => {
    if (!levels[index]) return column;
    const { isSigned, bitWidth } = schema.fields[index].type.indices;
    const type = `${isSigned ? '' : 'U'}${INTEGER_OF_WIDTH[bitWidth]}`;
    return { ...column, type, sql: `enum_code(${column.sql})::${type}` };
  });
  const parquet = `${copy.path}.parquet`;
  await copyToParquet(table, { ...copy, columns, path: parquet });
  const { parquetToArrowFile } = await import('../formats/arrow-bridge');
  await parquetToArrowFile(parquet, copy.path, schema, levels);
  await rm(parquet);
}

const INTEGER_OF_WIDTH: Record<number, string> = {
  8: 'TINYINT',
  16: 'SMALLINT',
  32: 'INTEGER',
  64: 'BIGINT',
};

async function runCopy(
  table: FileTable,
  copy: Omit<RowCopy, 'format'>,
  options: string,
  wrap = (rows: string) => rows,
): Promise<void> {
  const { engine } = table;
  const { path, columns, from = `${table.relation.sql} AS source`, orderBy, onProgress } = copy;
  const selection = columns.map(({ name, sql }) => `${sql} AS ${identifier(name)}`);
  const rows = `SELECT ${selection} FROM ${from} ${orderBy ? `ORDER BY ${orderBy}` : ''}`;
  const sql = `COPY (${wrap(rows)}) TO ${literal(path)} (${options})`;
  const run = () => table.withReadErrors(() => engine.run({ sql, onProgress }));
  // A sort hands on its rows in whole row groups, so it gives the same bytes on any number of threads.
  await (orderBy ? run() : engine.onOneThread(run));
}

/** Floats rarely repeat, so with so many, dictionaries take a quarter of the time and save little space. */
const MANY_FLOATS = 32;
const NEGATIVE_ZERO = 'a float is a negative zero';

/**
 * DuckDB's dictionaries take 0 and -0 for one value, so a file that has a -0 is written without them.
 * Looking for one during the copy saves a scan.
 */
async function copyToParquet(table: FileTable, given: RowCopy, metadata = ''): Promise<void> {
  // Row groups end where chunks do, and a loaded table's chunks depend on the threads that loaded it.
  const copy = table.relation.isInPlace ? given : { orderBy: 'source.row_id', ...given };
  const groupRows = copy.orderBy ? MAX_GROUP_ROWS : rowsPerGroup(table);
  const options = `FORMAT parquet, COMPRESSION snappy, WRITE_BLOOM_FILTER false, ROW_GROUP_SIZE ${groupRows}${metadata}`;
  // DuckDB writes a column as required if it can tell that it has no nulls, which `try` hides. Partitions would
  // differ in schema, and Polars misreads a required column that the stored Arrow schema calls nullable.
  const cells = copy.columns.map(({ name }) => `try(${identifier(name)}) AS ${identifier(name)}`);
  const nullable = (rows: string) => `SELECT ${cells} FROM (${rows})`;
  const withoutDictionaries = () => runCopy(table, copy, `${options}, DICTIONARY_SIZE_LIMIT 0`, nullable);
  const floats = copy.columns.filter(({ type }) => isFloatType(type)).map(({ name }) => identifier(name));
  if (floats.length > MANY_FLOATS || copy.columns.some(({ type }) => hasNestedFloats(type)))
    return withoutDictionaries();
  if (floats.length === 0) return runCopy(table, copy, options, nullable);
  const hasNegativeZero = floats.map((cell) => `(${cell} = 0 AND signbit(${cell}))`).join(' OR ');
  const check = `if(${hasNegativeZero}, error('${NEGATIVE_ZERO}'), true)`;
  try {
    await runCopy(table, copy, options, (rows) => nullable(`FROM (${rows}) WHERE ${check}`));
  } catch (error) {
    if (!String(error).includes(NEGATIVE_ZERO)) throw error;
    await withoutDictionaries();
  }
}

const MAX_GROUP_ROWS = 122_880;
const GROUP_BYTES = 16 << 20;
const CHUNK_ROWS = 2048;

/** A row group is held whole until it is written, so wide rows get shorter groups. */
function rowsPerGroup({ files, rowCount }: FileTable): number {
  const rowBytes = files.reduce((total, { bytes }) => total + bytes, 0) / rowCount;
  return Math.min(MAX_GROUP_ROWS, CHUNK_ROWS * Math.ceil(GROUP_BYTES / rowBytes / CHUNK_ROWS));
}
