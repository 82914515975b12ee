import { FIRST_READING_VERSION } from '@chronosplit/core/internal';
import { inPieces } from '../engine/vectors';
import { fitsFloat } from '../formats/long-numbers';
import { aggregateColumns } from '../read/aggregate-columns';
import type { FileTable } from '../read/file-table';
import { withPoints } from '../read/number-marks';
import type { SqlColumn } from '../read/sql-column';

const FIRST_ROWS = 2048;

/** Bit flags for the kinds of cell that a column has. A long fraction may not fit a float. */
const [WHOLE, LONG_WHOLE, FRACTION, LONG_FRACTION, TEXT] = [1, 2, 4, 8, 16];

/**
 * For text that is written in a typed format: the columns in which every cell is missing, or a number that the
 * type gives back unchanged. `007`, `+49`, `1_000` and numbers too long for a float keep their column text.
 */
export async function findNumberTypes(
  table: FileTable,
  names: readonly string[],
): Promise<Map<string, string>> {
  const columns = await table.columnsWithMarks(names);
  // In a typed format, a text column stays text, unless a missing-value marker is what made it text.
  const unknown = columns.filter(
    (column) =>
      column.numberType === undefined && (table.separator !== undefined || column.foundMarks?.length),
  );
  const findKinds = (some: SqlColumn[], rows: string) =>
    aggregateColumns<number>(
      table.engine,
      rows,
      some.map(withPoints),
      `coalesce(bit_or(${kindOf('cell')}), 0)`,
    );
  // A cast that fails costs many times one that works, so what the first rows show to be text is not scanned.
  const clear = unknown.filter(({ marks }) => typeof marks !== 'object');
  const first = await findKinds(clear, table.range(0, Math.min(table.rowCount, FIRST_ROWS)).sql);
  const open = clear.filter((_, index) => !(first[index] & TEXT));
  const kinds =
    table.rowCount > FIRST_ROWS
      ? await findKinds(open, table.relation.sql)
      : first.filter((kind) => !(kind & TEXT));
  const types = new Map<SqlColumn, SqlColumn['numberType']>();
  for (const [index, column] of open.entries())
    types.set(column, await typeOfKinds(table, column, kinds[index]));
  for (const column of unknown) column.numberType = types.get(column) ?? null;
  return new Map(
    columns.flatMap(({ name, numberType }) => (numberType ? [[name, numberType] as const] : [])),
  );
}

async function typeOfKinds(
  table: FileTable,
  column: SqlColumn,
  kinds: number,
): Promise<SqlColumn['numberType']> {
  // Marks alone say nothing of the type, and pandas reads such a column as floats.
  if (kinds === 0) return column.foundMarks?.length ? 'DOUBLE' : null;
  if (kinds & TEXT) return null;
  if (!(kinds & (FRACTION | LONG_FRACTION))) return 'BIGINT';
  if (kinds & LONG_WHOLE) return null;
  const needsCheck = kinds & LONG_FRACTION && table.readingVersion !== FIRST_READING_VERSION;
  return needsCheck && !(await allFitFloats(table, withPoints(column))) ? null : 'DOUBLE';
}

/** The length of `-1.234567890123456789e+100`, the longest that NumPy writes. */
const MAX_FLOAT_LENGTH = 26;

function kindOf(cell: string): string {
  const number = `try_cast(${cell} AS DOUBLE)`;
  return `CASE
    WHEN ${cell} IS NULL THEN NULL
    WHEN ${number} IS NULL OR contains(${cell}, '_') OR starts_with(${cell}, '+')
      OR (${cell} >= '00' AND ${cell} < '0:') OR (${cell} >= '-00' AND ${cell} < '-0:') OR starts_with(${cell}, ' 0') THEN ${TEXT}
    WHEN contains(${cell}, '.') AND (strlen(${cell}) <= 15 OR ${number}::VARCHAR = ${cell}) THEN ${FRACTION}
    WHEN try_cast(${cell} AS BIGINT)::VARCHAR = ${cell} THEN if(strlen(${cell}) <= 15, ${WHOLE}, ${LONG_WHOLE})
    WHEN regexp_full_match(${cell}, '\\s*-?\\d{16,}\\s*') OR strlen(${cell}) > ${MAX_FLOAT_LENGTH}
      OR (isinf(${number}) AND NOT contains(lower(${cell}), 'inf')) THEN ${TEXT}
    ELSE ${LONG_FRACTION} END`;
}

/** Cells that are a float as Python, NumPy or C prints it need no closer look. */
async function allFitFloats({ engine, relation }: FileTable, cell: string): Promise<boolean> {
  const isPrinted = ['number::VARCHAR', "printf('%.18e', number)", "printf('%.17g', number)"].map(
    (text) => `cell = ${text}`,
  );
  const sql = `SELECT ${inPieces('cell')} FROM (SELECT trim(${cell}) AS cell, try_cast(${cell} AS DOUBLE) AS number FROM ${relation.sql})
    WHERE CASE WHEN (strlen(rtrim(cell, '0')) <= 15 AND number <> 0) OR ${isPrinted.join(' OR ')} THEN false ELSE true END`;
  let allFit = true;
  await engine.scan({ sql }, ([chunk]) => {
    allFit &&= chunk.texts().every((text) => text === null || fitsFloat(text));
  });
  return allFit;
}
