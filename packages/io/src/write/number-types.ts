import type { SqlColumn } from '../read/decoder';
import type { FileTable } from '../read/file-table';
import { withPoints } from '../read/number-marks';

/**
 * For delimited text that is written in a typed format: the columns in which every cell is a number that the
 * type gives back unchanged. `007`, `+49`, `1_000` and numbers too long for a float keep their column text.
 */
export async function findNumberTypes(
  table: FileTable,
  names: readonly string[],
): Promise<Map<string, string>> {
  if (table.separator === undefined) return new Map();
  const unknown = names.filter((name) => table.column(name).numberType === undefined);
  // A cast that fails costs many times one that works, so what the first rows show to be text is not scanned.
  const first = await findKinds(table, unknown, table.range(0, Math.min(table.rowCount, FIRST_ROWS)).sql);
  const open = unknown.filter((_, index) => !((first[index] ?? 0) & TEXT));
  const kinds = await findKinds(table, open, table.relation.sql);
  for (const name of unknown) table.column(name).numberType = typeOfKind(kinds[open.indexOf(name)] ?? TEXT);
  return new Map(
    names.flatMap((name) => {
      const { numberType } = table.column(name);
      return numberType ? [[name, numberType] as const] : [];
    }),
  );
}

function typeOfKind(kind: number): SqlColumn['numberType'] {
  if (kind & TEXT || (kind & FRACTION && kind & LONG_WHOLE)) return null;
  return kind & FRACTION ? 'DOUBLE' : 'BIGINT';
}

const FIRST_ROWS = 2048;

async function findKinds(
  table: FileTable,
  names: readonly string[],
  rows: string,
): Promise<(number | null)[]> {
  if (names.length === 0) return [];
  const kinds = names.map((name) => {
    const column = table.column(name);
    if (typeof column.marks === 'object') return TEXT;
    const cell = withPoints(column);
    return `bit_or(CASE
      WHEN ${cell} IS NULL THEN NULL
      WHEN try_cast(${cell} AS DOUBLE) IS NULL OR contains(${cell}, '_') OR starts_with(${cell}, '+')
        OR (${cell} >= '00' AND ${cell} < '0:') OR (${cell} >= '-00' AND ${cell} < '-0:') OR starts_with(${cell}, ' 0') THEN ${TEXT}
      WHEN strlen(${cell}) <= 15 AND contains(${cell}, '.') THEN ${FRACTION}
      WHEN try_cast(${cell} AS BIGINT)::VARCHAR = ${cell} THEN if(strlen(${cell}) <= 15, ${WHOLE}, ${LONG_WHOLE})
      WHEN regexp_full_match(${cell}, '\\s*-?\\d{16,}\\s*') OR strlen(${cell}) > ${LONGEST_FLOAT}
        OR (isinf(try_cast(${cell} AS DOUBLE)) AND NOT contains(lower(${cell}), 'inf')) THEN ${TEXT}
      ELSE ${FRACTION} END)`;
  });
  const [{ bits }] = await table.engine.rows<{ bits: (number | null)[] }>(
    `SELECT [${kinds}] AS bits FROM ${rows}`,
  );
  return bits;
}

const [WHOLE, LONG_WHOLE, FRACTION, TEXT] = [1, 2, 4, 8];
/** The length of `-1.234567890123456789e+100`, the longest that NumPy writes. */
const LONGEST_FLOAT = 26;
