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
  // A cast that fails costs many times one that works, so what the first rows show to be text is not scanned.
  const first = await findKinds(table, names, table.range(0, Math.min(table.rowCount, FIRST_ROWS)).sql);
  const open = names.filter((_, index) => !((first[index] ?? 0) & TEXT));
  const types = new Map<string, string>();
  (await findKinds(table, open, table.relation.sql)).forEach((kind, index) => {
    if (kind === null || kind & TEXT || (kind & FRACTION && kind & LONG_WHOLE)) return;
    types.set(open[index], kind & FRACTION ? 'DOUBLE' : 'BIGINT');
  });
  return types;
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

/** A column of the relation called `source`, as a number if `types` has it. */
export function retypedCell(table: FileTable, name: string, types: ReadonlyMap<string, string>): string {
  const column = { ...table.column(name), sql: `source.${table.column(name).sql}` };
  return types.has(name) ? `${withPoints(column)}::${types.get(name)}` : column.sql;
}

const [WHOLE, LONG_WHOLE, FRACTION, TEXT] = [1, 2, 4, 8];
/** The length of `-1.234567890123456789e+100`, the longest that NumPy writes. */
const LONGEST_FLOAT = 26;
