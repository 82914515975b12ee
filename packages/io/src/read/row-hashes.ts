import { isFloatType, isIntegerType, TIMESTAMPTZ } from '../engine/sql';
import type { SqlColumn } from './decoder';
import type { FileTable } from './file-table';
import { asText } from './text-decoders';

/** Some columns of a table. Columns of two selections are compared by position. */
export interface Selection {
  table: FileTable;
  columns: readonly string[];
}

/**
 * For each selection, a 64-bit hash of each row's cells. Equal rows have equal hashes even where the
 * tables store a column in different types: the text `7.0` is the number 7, and NaN is null.
 */
export async function readRowHashes(
  selections: readonly Selection[],
  onProgress?: (fraction: number) => void,
): Promise<BigUint64Array[]> {
  const columnsOf = selections.map(({ table, columns }) => columns.map((name) => table.column(name)));
  const types = columnsOf[0].map((_, index) => comparedAs(columnsOf.map((columns) => columns[index].type)));
  const total = selections.reduce((sum, { table }) => sum + table.rowCount, 0);
  const all: BigUint64Array[] = [];
  let done = 0;
  for (const [at, { table }] of selections.entries()) {
    const hashes = new BigUint64Array(table.rowCount);
    const words = new Int32Array(hashes.buffer);
    const cells = columnsOf[at].map((column, index) => cellHash(column, types[index]));
    const sql = `SELECT hash(${cells}) FROM ${table.relation.sql}`;
    await table.reading(async () => {
      let rowsRead = 0;
      await table.engine.scan({ sql }, ([chunk], firstRow) => {
        words.set(chunk.words(8), 2 * firstRow);
        rowsRead += chunk.length;
        onProgress?.((done + rowsRead) / total);
      });
      // A stream that fails part-way just ends.
      if (rowsRead !== table.rowCount) throw new Error(`only ${rowsRead} of its rows could be decoded`);
    });
    done += table.rowCount;
    all.push(hashes);
  }
  return all;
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
  const cast = column.type === type ? column.sql : `try_cast(${column.sql} AS ${type})`;
  const hash = `hash(${isFloatType(type) ? `nullif(${cast}, 'NaN'::${type})` : cast})`;
  return column.type === type ? hash : `if(${cast} IS NULL, hash(nullif(${asText(column)}, '')), ${hash})`;
}
