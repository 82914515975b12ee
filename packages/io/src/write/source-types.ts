import type { Field } from 'apache-arrow';
import { textList } from '../engine/sql';
import type { ArrowColumn } from '../formats/arrow-columns';
import type { SourceColumn } from '../formats/source';
import type { FileTable } from '../read/file-table';
import type { CopiedColumn, OutputFormat } from './copy-plan';

/** What a Parquet or Arrow copy records of a column's type, beyond DuckDB's type for it. */
export interface SourceType {
  field?: Field;
  pandas?: ArrowColumn['pandas'];
  category?: Category;
}

export interface Category {
  levels: string[];
  isOrdered: boolean;
  /** The files differ in their levels, so what the first says of them does not hold for the copy. */
  isMerged: boolean;
}

/** One for each file that has values in the column. */
function arrowColumnsOf({ parts = [] }: SourceColumn): Promise<(ArrowColumn | undefined)[]> {
  return Promise.all(parts.filter(({ type }) => type !== 'NULL').map((part) => part.findArrowColumn?.()));
}

const isText = (format: OutputFormat) => format === 'csv' || format === 'jsonl';
const allAgree = (found: readonly (ArrowColumn | undefined)[]) =>
  found.every((part) => part?.signature === found[0]?.signature);

/** Says so if a copy would turn a column's durations or periods into bare numbers. */
export async function findUnitLoss(column: SourceColumn, format: OutputFormat) {
  const found = await arrowColumnsOf(column);
  const withUnit = found.find((part) => part?.hasUnit);
  if (!withUnit) return undefined;
  if (!allAgree(found))
    return { loss: 'its files do not count time in the same unit', isFormatAtFault: false };
  if (isText(format) && withUnit.decimals === undefined)
    return {
      loss: `${format} would hold its periods or nested durations as bare numbers`,
      isFormatAtFault: true,
    };
  return undefined;
}

/** Keeps a column's zone, unit or category, if its files agree on it. */
export async function withSourceType(
  table: FileTable,
  source: SourceColumn,
  column: CopiedColumn,
  format: OutputFormat,
): Promise<CopiedColumn> {
  const found = await arrowColumnsOf(source);
  const [first] = found;
  if (!first || !allAgree(found)) return column;
  const { field, decimals } = first;
  if (isText(format))
    return decimals === undefined || column.type !== 'BIGINT'
      ? column
      : { ...column, type: 'VARCHAR', sql: isoDuration(column.sql, decimals) };

  const isAlike = found.every((part) => part?.pandas?.numpy_type === first.pandas?.numpy_type);
  const hasOwnType = source.parts?.every(({ type }) => type === source.type);
  const sourceType = {
    field: first.signature ? field : undefined,
    pandas: isAlike && hasOwnType ? first.pandas : undefined,
  };
  // Only text comes back from Parquet as a category, and a folder's name is no level.
  const canBeCategory =
    hasOwnType &&
    (format === 'arrow' || column.type === 'VARCHAR') &&
    !table.addedColumns.some((added) => added.some(([name]) => name === column.name));
  const category =
    first.readLevels && canBeCategory ? await table.withReadErrors(() => mergeLevels(found)) : undefined;
  if (!category) return { ...column, sourceType };
  const isListed = format === 'arrow' || category.isOrdered || category.levels.length <= MAX_UNORDERED_LEVELS;
  if (!isListed) return { ...column, sourceType: { ...sourceType, category } };
  // An enum's Parquet dictionary has a place for each of its values, in their order.
  const type = table.engine.newName();
  await table.engine.run(`CREATE TYPE ${type} AS ENUM (SELECT unnest(${textList(category.levels)}))`);
  const sql = `${column.sql}::VARCHAR::${type}`;
  return { ...column, sql, enumLevels: category.levels, sourceType: { ...sourceType, category } };
}

/** Every row group repeats the levels. Beyond this many, one lists only those that it uses. */
const MAX_UNORDERED_LEVELS = 65_536;

async function mergeLevels(found: readonly (ArrowColumn | undefined)[]): Promise<Category | undefined> {
  const lists: string[][] = [];
  for (const part of found) lists.push(...((await part?.readLevels?.()) ?? []));
  const longest = lists.reduce((most, list) => (list.length > most.length ? list : most), []);
  const levels = [...new Set([longest, ...lists].flat())];
  if (levels.length === 0) return undefined;
  const rank = new Map(levels.map((level, index) => [level, index]));
  const ascends = (list: string[]) =>
    list.every((level, index) => index === 0 || Number(rank.get(list[index - 1])) < Number(rank.get(level)));
  const typeOf = (part?: ArrowColumn) =>
    JSON.stringify([part?.field.type.indices, [...(part?.field.metadata ?? [])]]);
  const hasAll = levels.length === longest.length;
  return {
    levels,
    isOrdered: hasAll && found.every((part) => part?.field.type.isOrdered) && lists.every(ascends),
    isMerged: !hasAll || found.some((part) => typeOf(part) !== typeOf(found[0])),
  };
}

/** ISO 8601, such as `PT90.5S`, from a count of seconds that has so many decimals. */
function isoDuration(count: string, decimals: number): string {
  const [size, perSecond] = [`abs(${count}::HUGEINT)`, 10 ** decimals];
  const fraction = `rtrim(rtrim('.' || lpad((${size} % ${perSecond})::VARCHAR, ${decimals}, '0'), '0'), '.')`;
  return `if(${count} < 0, '-PT', 'PT') || (${size} // ${perSecond}) || ${fraction} || 'S'`;
}
