import { FIRST_READING_VERSION } from '@chronosplit/core';
import type { FileTable } from '../read/file-table';
import { withoutMarks } from '../read/missing-marks';
import { withPoints } from '../read/number-marks';
import type { SqlColumn } from '../read/sql-column';

const FIRST_ROWS = 2048;

/** What a cell can be. A column's kinds are these bits together. */
const [WHOLE, LONG_WHOLE, FRACTION, TEXT, MARK] = [1, 2, 4, 8, 16];

/**
 * For text that is written in a typed format: the columns in which every cell is missing, or a number that the
 * type gives back unchanged. `007`, `+49`, `1_000` and numbers too long for a float keep their column text.
 */
export async function findNumberTypes(
  table: FileTable,
  names: readonly string[],
): Promise<Map<string, string>> {
  const isDelimited = table.separator !== undefined;
  const columns = names.map((name) => table.column(name));
  const unknown = columns.filter(
    (column) => column.numberType === undefined && (isDelimited || column.missingMarks),
  );
  // A cast that fails costs many times one that works, so what the first rows show to be text is not scanned.
  const first = await findKinds(table, unknown, table.range(0, Math.min(table.rowCount, FIRST_ROWS)).sql);
  const open = unknown.filter((_, index) => !(first[index] & TEXT));
  const kinds = await findKinds(table, open, table.relation.sql);
  for (const column of unknown) column.numberType = null;
  open.forEach((column, index) => {
    // A format that has numbers of its own made this column text, and only a mark among them excuses that.
    if (isDelimited || kinds[index] & MARK) column.numberType = typeOfKinds(kinds[index]);
  });
  return new Map(
    columns.flatMap(({ name, numberType }) => (numberType ? [[name, numberType] as const] : [])),
  );
}

function typeOfKinds(kinds: number): SqlColumn['numberType'] {
  if (kinds === 0 || kinds & TEXT || (kinds & FRACTION && kinds & LONG_WHOLE)) return null;
  // Marks alone say nothing of the type, and pandas reads such a column as floats.
  return kinds & FRACTION || kinds === MARK ? 'DOUBLE' : 'BIGINT';
}

async function findKinds(table: FileTable, columns: readonly SqlColumn[], rows: string): Promise<number[]> {
  if (columns.length === 0) return [];
  const kinds = columns.map((column) =>
    typeof column.marks === 'object'
      ? TEXT
      : `coalesce(bit_or(${kindOfCell(column, table.readingVersion)}), 0)`,
  );
  return (await table.engine.rows<{ bits: number[] }>(`SELECT [${kinds}] AS bits FROM ${rows}`))[0].bits;
}

/** The length of `-1.234567890123456789e+100`, the longest that NumPy writes. */
const MAX_FLOAT_LENGTH = 26;

function kindOfCell(column: SqlColumn, readingVersion: number): string {
  const cell = withPoints({ ...column, missingMarks: undefined });
  const number = `try_cast(${cell} AS DOUBLE)`;
  const isRounded = readingVersion === FIRST_READING_VERSION ? 'false' : losesDigits(cell, number);
  return `CASE
    WHEN ${cell} IS NULL THEN NULL
    WHEN ${withoutMarks(column)} IS NULL THEN ${MARK}
    WHEN ${number} IS NULL OR contains(${cell}, '_') OR starts_with(${cell}, '+')
      OR (${cell} >= '00' AND ${cell} < '0:') OR (${cell} >= '-00' AND ${cell} < '-0:') OR starts_with(${cell}, ' 0') THEN ${TEXT}
    WHEN contains(${cell}, '.') AND (strlen(${cell}) <= 15 OR ${number}::VARCHAR = ${cell}) THEN ${FRACTION}
    WHEN try_cast(${cell} AS BIGINT)::VARCHAR = ${cell} THEN if(strlen(${cell}) <= 15, ${WHOLE}, ${LONG_WHOLE})
    WHEN regexp_full_match(${cell}, '\\s*-?\\d{16,}\\s*') OR strlen(${cell}) > ${MAX_FLOAT_LENGTH}
      OR (isinf(${number}) AND NOT contains(lower(${cell}), 'inf')) OR ${isRounded} THEN ${TEXT}
    ELSE ${FRACTION} END`;
}

/** Whether a cell has digits that its float has not, in the float's shortest spelling or at the cell's length. */
function losesDigits(cell: string, number: string): string {
  const digitsOf = (text: string) => `trim(replace(regexp_extract(${text}, '[\\d.]+'), '.', ''), '0')`;
  const digits = digitsOf(cell);
  const atLength = `printf('%.' || greatest(strlen(${digits}) - 1, 0) || 'e', ${number})`;
  return `(${digits} <> ${digitsOf(`${number}::VARCHAR`)} AND ${digits} <> ${digitsOf(atLength)})`;
}
