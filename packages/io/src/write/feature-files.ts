import { rm } from 'node:fs/promises';
import { isMissingValue, type ResultTable } from '@chronosplit/core/internal';
import { identifier } from '../engine/sql';
import { parquetScan } from '../formats/parquet';
import { columnKind } from '../read/column-kinds';
import type { FileTable } from '../read/file-table';
import { withoutMarks } from '../read/missing-marks';
import { withPoints } from '../read/number-marks';
import { copyRows } from './copy-rows';
import { ResultWriter, TYPE_OF_KIND } from './result-parquet';

export interface FeatureColumn {
  /** Its name in the table. */
  source: string;
  /** Its name in the files that are written. */
  name: string;
  isNumeric: boolean;
}

/** More than there are words for "missing", so a column with this many words is text. */
const ENOUGH_WORDS = 16;

/**
 * Whether a column has a number type, or is text with only numbers and gaps. `007` is a code, not a number.
 * With `among`, only the rows count whose id has a 1 in `isUsed`.
 */
export async function holdsNumbers(
  table: FileTable,
  name: string,
  among?: { idColumn?: string; isUsed: Uint8Array },
): Promise<boolean> {
  const [column] = await table.columnsWithMarks([name]);
  const { type, marks } = column;
  if (typeof marks === 'object') return false;
  const cell = withPoints(column);
  if (type !== 'VARCHAR') return columnKind(table, name) === 'number' || isDecimalType(type);
  const isUsed = among
    ? `${await table.engine.lookUp(among.isUsed)}(${rowIds(table, among.idColumn)}) = 1`
    : 'true';
  // The CASE spares numbers the look-up.
  const words = await table.engine.rows<{ word: string }>(`
    SELECT DISTINCT lower(trim(${cell})) AS word FROM ${table.relation.sql} AS source
    WHERE CASE WHEN ${cell} IS NOT NULL AND (try_cast(${cell} AS DOUBLE) IS NULL OR contains(${cell}, '_')
      OR (${cell} >= '00' AND ${cell} < '0:' AND NOT contains(${cell}, '.'))) THEN ${isUsed} END
    LIMIT ${ENOUGH_WORDS}`);
  return words.length < ENOUGH_WORDS && words.every(({ word }) => isMissingValue(word));
}

/** Without a column of ids, a row's id is its position. */
const rowIds = (table: FileTable, idColumn?: string) =>
  idColumn === undefined ? 'source.row_id' : `source.${table.column(idColumn).sql}::BIGINT`;

const isDecimalType = (type: string) => /^DECIMAL\(\d+,\d+\)$/.test(type);

/**
 * Writes Parquet with the columns of `rows`, then the features of those rows. The column `row_id` of `rows`
 * holds ids of the table's rows; they keep their order and may repeat.
 */
export async function writeFeatures(
  table: FileTable,
  { idColumn, features }: { idColumn?: string; features: readonly FeatureColumn[] },
  rows: ResultTable,
  path: string,
): Promise<void> {
  const { engine } = table;
  const chosen = engine.scratchFile('.parquet');
  await new ResultWriter().write(chosen, rows);
  await table.columnsWithMarks(features.map(({ source }) => source));
  const columns = [
    ...Object.entries(rows.columns).map(([name, { kind }]) => ({
      name,
      type: TYPE_OF_KIND[kind],
      sql: `chosen.${identifier(name)}`,
    })),
    ...features.map(({ source, name, isNumeric }) => {
      const column = { ...table.column(source), sql: `source.${table.column(source).sql}` };
      const { type } = column;
      if (!isNumeric || (type !== 'VARCHAR' && !isDecimalType(type)))
        return { name, type, sql: withoutMarks(column) };
      const number = `try_cast(${withPoints(column)} AS DOUBLE)`;
      return { name, type: 'DOUBLE', sql: `if(isfinite(${number}), ${number}, NULL)` };
    }),
  ];
  const from = `${parquetScan([chosen])} AS chosen
    JOIN ${table.relation.sql} AS source ON ${rowIds(table, idColumn)} = chosen.row_id`;
  await copyRows(table, { path, format: 'parquet', columns, from, orderBy: 'chosen.file_row_number' });
  await rm(chosen);
}
