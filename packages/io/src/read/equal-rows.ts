// DuckDB's hash of a row is quick but weak: ids with fields of fixed width collide in it. So it only finds the
// rows that may be equal, and their cells are then compared.
import { MISSING } from '@chronosplit/core/internal';
import { allFinished } from '../all-finished';
import { cutToMicros, isFloatType, isIntegerType, TIMESTAMPTZ } from '../engine/sql';
import type { FileTable } from './file-table';
import { withoutMarks } from './missing-marks';
import { withPoints } from './number-marks';
import { asText, type SqlColumn } from './sql-column';

/** Some rows of a table, and the SQL for the cells by which they are compared. */
export interface ComparedRows {
  table: FileTable;
  cells: string[];
  /** Without it, all rows. */
  rows?: Int32Array;
}

/** Cells as they are stored, for comparing the rows of one table. */
export async function plainCells(table: FileTable, names: readonly string[]): Promise<ComparedRows> {
  return { table, cells: (await table.columnsWithMarks(names)).map(withoutMarks) };
}

/**
 * Cells that are equal even where two tables store a column in different types: the text `7.0` is the number 7,
 * and NaN is null. Columns are paired by position.
 */
export async function comparableCells(
  selections: readonly { table: FileTable; columns: readonly string[] }[],
): Promise<ComparedRows[]> {
  const columnsOf = await allFinished(
    selections.map(({ table, columns }) => table.columnsWithMarks(columns)),
  );
  const paired = columnsOf[0].map((_, index) => columnsOf.map((columns) => columns[index].type));
  return selections.map(({ table }, at) => ({
    table,
    cells: columnsOf[at].flatMap((column, index) => comparableCell(column, paired[index])),
  }));
}

/** A 64-bit hash of each row. Rows that differ may share one; see `confirmEqualRows`. */
export async function hashRows(
  { table, cells }: ComparedRows,
  onProgress?: (fraction: number) => void,
): Promise<BigUint64Array> {
  const { engine, relation, rowCount } = table;
  // They are collected in a table, not streamed, so that the scan goes on while the caller's thread is busy.
  const found = engine.newName();
  const sql = `CREATE TABLE ${found} AS SELECT hash(${cells}) FROM ${relation.sql}`;
  await table.withReadErrors(() => engine.run({ sql, onProgress }));
  const hashes = new BigUint64Array(rowCount);
  const bytes = new Uint8Array(hashes.buffer);
  await engine.scan({ sql: `FROM ${found}` }, ([chunk], firstRow) => bytes.set(chunk.bytes(8), 8 * firstRow));
  await engine.run(`DROP TABLE ${found}`);
  return hashes;
}

/** For each row of the suspects' table, the first of `others` whose cells all equal a suspect's, or `MISSING`. */
export async function confirmEqualRows(
  suspects: Required<ComparedRows>,
  others: ComparedRows,
): Promise<Int32Array> {
  const { engine, rowCount } = suspects.table;
  const matches = new Int32Array(rowCount).fill(MISSING);
  if (suspects.rows.length === 0) return matches;
  const found = engine.newName();
  await suspects.table.withReadErrors(async () =>
    engine.run(`CREATE TABLE ${found} AS
      WITH groups AS MATERIALIZED (
        SELECT cells, min(row_id) AS id, list(row_id) AS members FROM ${await rowsAsValues(suspects)} GROUP BY cells),
      firsts AS (
        SELECT id, min(row_id) AS first_other FROM ${await rowsAsValues(others)} AS other
        JOIN groups ON other.cells IS NOT DISTINCT FROM groups.cells GROUP BY id)
      SELECT unnest(members)::INTEGER, first_other::INTEGER FROM firsts JOIN groups USING (id)`),
  );
  await engine.scan({ sql: `FROM ${found}` }, ([rows, firsts]) => {
    const firstOf = firsts.words();
    rows.words().forEach((row, index) => {
      matches[row] = firstOf[index];
    });
  });
  await engine.run(`DROP TABLE ${found}`);
  return matches;
}

async function rowsAsValues({ table, cells, rows }: ComparedRows): Promise<string> {
  const all = `SELECT row_id, {${cells.map((cell, index) => `cell${index}: ${cell}`)}} AS cells FROM ${table.relation.sql}`;
  if (!rows) return `(${all})`;
  const isWanted = new Uint8Array(table.rowCount);
  for (let i = 0; i < rows.length; i++) isWanted[rows[i]] = 1;
  return `(${all} WHERE ${await table.engine.lookUp(isWanted)}(row_id) = 1)`;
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

function castTo(column: SqlColumn, type: string): string {
  if (column.type === type) return column.sql;
  if (column.type === 'TIMESTAMP_NS' && type === TIMESTAMPTZ) return cutToMicros(column.sql);
  return `try_cast(${withPoints(column)} AS ${type})`;
}

/** The cell's value in the type that its columns share and, where that may fail, its text if it has no such value. */
function comparableCell(column: SqlColumn, types: readonly string[]): string[] {
  const type = comparedAs(types);
  const cast = castTo(column, type);
  const value = isFloatType(type) ? `nullif(${cast}, 'NaN'::${type})` : cast;
  if (types.every((each) => each === type)) return [value];
  const text = column.type === 'VARCHAR' ? withoutMarks(column) : asText(column);
  // No table has rounded these, so 007 and an id too long for a float are what their digits say.
  const isCode =
    type === 'DOUBLE' && !types.some(isFloatType)
      ? `((strlen(${text}) > 15 OR (${text} >= '00' AND ${text} < '0:')) AND regexp_full_match(${text}, '-?\\d+'))`
      : 'false';
  return [`if(${isCode}, NULL, ${value})`, `if(${cast} IS NULL OR ${isCode}, nullif(${text}, ''), NULL)`];
}
