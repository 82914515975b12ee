import { rm } from 'node:fs/promises';
import { identifier, literal } from '../engine/sql';
import type { CopiedColumn, OutputFormat } from './copy-plan';

/** The SELECT list of a partition, over the relation called `source`. */
export function selection(columns: readonly CopiedColumn[], rowIdColumn: string): string {
  return [...columns, { name: rowIdColumn, sql: 'source.row_id' }]
    .map(({ name, sql }) => `${sql} AS ${identifier(name)}`)
    .join(', ');
}

export const USUAL_GROUP_ROWS = 122_880;

export function copyOptions(format: OutputFormat, separator = ',', rowsPerGroup = USUAL_GROUP_ROWS): string {
  if (format === 'csv') return `FORMAT csv, HEADER true, DELIMITER ${literal(separator)}`;
  return format === 'jsonl'
    ? 'FORMAT json'
    : `FORMAT parquet, COMPRESSION snappy, WRITE_BLOOM_FILTER false, ROW_GROUP_SIZE ${rowsPerGroup}`;
}

/** Where a copy is first written. DuckDB has no Arrow writer, so `finishCopy` converts Parquet. */
export const copyTarget = (path: string, format: OutputFormat) =>
  format === 'arrow' ? `${path}.parquet` : path;

export async function finishCopy(path: string, format: OutputFormat): Promise<void> {
  if (format !== 'arrow') return;
  const { parquetToArrowFile } = await import('../formats/arrow-bridge');
  await parquetToArrowFile(copyTarget(path, format), path);
  await rm(copyTarget(path, format));
}
