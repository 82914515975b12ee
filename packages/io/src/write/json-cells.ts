// JSON has no NaN or infinity, but DuckDB writes them all the same.
import { hasNestedFloats, isFloatType, literal } from '../engine/sql';
import type { FileTable } from '../read/file-table';
import type { CopiedColumn } from './copy-plan';

const JSON_STRING = String.raw`"(?:[^"\\]|\\.)*"`;

/** The type JSON stands for cells of any type. */
const mayNestFloats = (type: string) => hasNestedFloats(type) || /\bJSON\b/.test(type);

/** A NaN is a missing value, and is written as one. */
export function withoutNaN(column: CopiedColumn): CopiedColumn {
  const { type, sql } = column;
  if (isFloatType(type)) return { ...column, sql: `if(isnan(${sql}), NULL, ${sql})` };
  if (!mayNestFloats(type)) return column;
  // With a NaN at the end, each match starts where the last one ended, and so never inside a string.
  const upToNaN = literal(`((?:[^"N]|${JSON_STRING})*)NaN`);
  const replaced = `left(regexp_replace(to_json(${sql}) || 'NaN', ${upToNaN}, '\\1null', 'g'), -4)::JSON`;
  return { ...column, sql: `if(contains(to_json(${sql}), 'NaN'), ${replaced}, to_json(${sql}))` };
}

/** The name of one of the columns that holds an infinity, if any does. */
export async function findInfinity(
  table: FileTable,
  columns: readonly CopiedColumn[],
): Promise<string | undefined> {
  const floats = columns.filter(({ type }) => isFloatType(type) || mayNestFloats(type));
  if (floats.length === 0) return undefined;
  const tests = floats.map(({ type, sql }) =>
    isFloatType(type)
      ? `isinf(${sql})`
      : `(contains(to_json(${sql}), 'Inf') AND contains(regexp_replace(to_json(${sql}), ${literal(JSON_STRING)}, '', 'g'), 'Inf'))`,
  );
  const [{ found }] = await table.withReadErrors(() =>
    table.engine.rows<{ found: boolean[] }>(
      `SELECT [${tests.map((test) => `bool_or(${test})`)}] AS found FROM ${table.relation.sql} AS source`,
    ),
  );
  return floats[found.indexOf(true)]?.name;
}
