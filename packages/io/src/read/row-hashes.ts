import { isFloatType, isIntegerType, TIMESTAMPTZ } from '../engine/sql';
import type { SqlColumn } from './decoder';
import type { FileTable } from './file-table';
import { withPoints } from './number-marks';
import { asText } from './text-decoders';

/** A 64-bit hash of each row's cells as they are stored, for comparing the rows of one table. */
export function hashRows(table: FileTable, names: readonly string[]): Promise<BigUint64Array> {
  return hashCells(
    table,
    names.map((name) => table.column(name).sql),
  );
}

/** Some columns of a table. Columns of two selections are compared by position. */
export interface Selection {
  table: FileTable;
  columns: readonly string[];
}

/**
 * For each selection, a 64-bit hash of each row's cells. Equal rows have equal hashes even where the
 * tables store a column in different types: the text `7.0` is the number 7, and NaN is null.
 */
export async function hashComparableRows(
  selections: readonly Selection[],
  onProgress?: (fraction: number) => void,
): Promise<BigUint64Array[]> {
  const columnsOf = selections.map(({ table, columns }) => columns.map((name) => table.column(name)));
  const types = columnsOf[0].map((_, index) => comparedAs(columnsOf.map((columns) => columns[index].type)));
  const total = selections.reduce((sum, { table }) => sum + table.rowCount, 0);
  const all: BigUint64Array[] = [];
  let done = 0;
  for (const [at, { table }] of selections.entries()) {
    const cells = columnsOf[at].map((column, index) => cellHash(column, types[index]));
    const report =
      onProgress && ((fraction: number) => onProgress((done + fraction * table.rowCount) / total));
    all.push(await hashCells(table, cells, report));
    done += table.rowCount;
  }
  return all;
}

/** The hashes are collected in a table, not streamed, so that the scan goes on while the caller's thread is busy. */
async function hashCells(
  table: FileTable,
  cells: string[],
  onProgress?: (fraction: number) => void,
): Promise<BigUint64Array> {
  const { engine, relation, rowCount } = table;
  const found = engine.newName();
  const sql = `CREATE TABLE ${found} AS SELECT hash(${cells}) FROM ${relation.sql}`;
  await table.reading(() => engine.run({ sql, onProgress }));
  const hashes = new BigUint64Array(rowCount);
  const bytes = new Uint8Array(hashes.buffer);
  await engine.scan({ sql: `FROM ${found}` }, ([chunk], firstRow) => bytes.set(chunk.bytes(8), 8 * firstRow));
  await engine.run(`DROP TABLE ${found}`);
  return hashes;
}

/** The type in which to compare columns of these types: the least precise, since that one was rounded. */
function comparedAs(types: readonly string[]): string {
  const typed = types.filter((type) => type !== 'VARCHAR');
  if (typed.length === types.length && new Set(typed).size === 1) return typed[0];
  if (typed.includes('FLOAT')) return 'FLOAT';
  if (typed.length === types.length && typed.every(isIntegerType)) return 'HUGEINT';
  if (typed.every((type) => isIntegerType(type) || /^(DOUBLE|DECIMAL\(.*\))$/.test(type))) return 'DOUBLE';
  return /^(DATE|TIMESTAMP)/.test(typed[0]) ? TIMESTAMPTZ : typed[0];
}

/** The hash of the cell as `type`, or of its text if it is no such value. */
function cellHash(column: SqlColumn, type: string): string {
  const cast = column.type === type ? column.sql : `try_cast(${withPoints(column)} AS ${type})`;
  const hash = `hash(${isFloatType(type) ? `nullif(${cast}, 'NaN'::${type})` : cast})`;
  return column.type === type ? hash : `if(${cast} IS NULL, hash(nullif(${asText(column)}, '')), ${hash})`;
}
