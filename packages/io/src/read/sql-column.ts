import { withoutTrailingZeros } from '@chronosplit/core/internal';
import { isFloatType } from '../engine/sql';
import type { MissingMarks } from './missing-marks';

/** A column of a relation. */
export interface SqlColumn {
  name: string;
  sql: string;
  type: string;
  /** For text: the cells that mean "missing". */
  missingMarks?: MissingMarks;
  /** Once they have been looked for: those that it has, as they are stored. */
  foundMarks?: string[];
  /** For numbers: those that mean "missing". The relation has null in their place. */
  missingNumbers?: readonly string[];
  /** For text: its numbers have a decimal comma, or (with an example) marks that could mean two things. */
  marks?: 'decimal-comma' | { unclear: string };
  /** For text, once it has been looked at: the type that holds all its cells, or null for none. */
  numberType?: 'BIGINT' | 'DOUBLE' | null;
}

export function asText({ sql, type }: SqlColumn): string {
  return type === 'BLOB' ? `coalesce(try(decode(${sql})), ${sql}::VARCHAR)` : `${sql}::VARCHAR`;
}

/** The cell that DuckDB's text for it stands for: it writes the number 7 as `7.0`. */
export function cellFromText(text: string | null, type: string): string | number | null {
  if (text === null) return null;
  if (isFloatType(type)) return Number(text.replace('inf', 'Infinity'));
  return /^DECIMAL\(\d+,\d+\)$/.test(type) ? withoutTrailingZeros(text) : text;
}
