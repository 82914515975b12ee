import type { Listing } from '../../read/decoder';
import type { FileTable } from '../../read/file-table';
import { listCells } from '../../read/text-decoders';
import type { CopiedColumn, OutputFormat } from '../copy-plan';
import { PARQUET_TYPES, type ParquetColumn } from '../parquet-file';

/** How a column's cells reach us, and what a row of it takes while it is held. */
export type PackedColumn = ParquetColumn & { select: string; rowBytes: number } & (
    | { kind: 'value'; words: 1 | 2 }
    | { kind: 'text' }
    | ({ kind: 'listed' } & Omit<Listing, 'select'>)
    | { kind: 'given'; words: 1 | 2; all: GivenColumn['all']; cells?: GivenColumn['cells'] }
  );

/** A column that is not the table's, with a value for each row: a number, or a code into `cells`. */
export interface GivenColumn {
  name: string;
  all: Float64Array | Int32Array | Int16Array | Uint8Array;
  cells?: readonly (string | null)[];
}

function packGiven({ name, all, cells }: GivenColumn): PackedColumn {
  const words = cells ? 1 : 2;
  const type = cells ? 'VARCHAR' : 'DOUBLE';
  // Like every column it takes a chunk from the scan, which says how many rows have come.
  return { name, type, kind: 'given', select: 'true', words, rowBytes: 4 * words, all, cells };
}

/** With more distinct values than this, listing them costs more than copying each row's. */
const MOST_LISTED = 100_000;
const MOST_LISTED_BYTES = 10_000_000;
/** A column that is only copied is refused for nothing. */
const NO_LIMIT = { values: 2 ** 31, cellBytes: 2 ** 31 };

const isPackable = (
  column: CopiedColumn | GivenColumn,
): column is (CopiedColumn & ParquetColumn) | GivenColumn => 'all' in column || column.type in PARQUET_TYPES;

/** Undefined unless the format is written as Parquet, and every type is one that we pack. */
export async function planPacking(
  table: FileTable,
  format: OutputFormat,
  columns: readonly (CopiedColumn | GivenColumn)[],
): Promise<PackedColumn[] | undefined> {
  if (format === 'csv' || format === 'jsonl' || !columns.every(isPackable)) return undefined;
  const unlisted = columns
    .filter((column) => 'sql' in column)
    .filter(({ name, type }) => type === 'VARCHAR' && !table.column(name).listing);
  const surveys = await surveyTexts(table, unlisted);
  const context = { engine: table.engine, relation: table.relation.sql };
  const packed: PackedColumn[] = [];
  for (const column of columns) {
    if ('all' in column) {
      packed.push(packGiven(column));
      continue;
    }
    const { name, type, sql } = column;
    if (type !== 'VARCHAR') {
      const words = /INT64|DOUBLE/.test(PARQUET_TYPES[type].type) ? 2 : 1;
      const select = /BOOLEAN|TINYINT|SMALLINT/.test(type) ? `${sql}::INTEGER` : sql;
      packed.push({ name, type, kind: 'value', select, words, rowBytes: 4 * words });
      continue;
    }
    const { distinct, longest } = surveys[unlisted.indexOf(column)] ?? { distinct: 0, longest: 0 };
    if (distinct > Math.min(MOST_LISTED, table.rowCount / 4) || distinct * longest > MOST_LISTED_BYTES) {
      // Texts that a file's dictionary holds lie scattered. One made for each row adjoins the next.
      const select = `${sql} || if(row_id < 0, '-', '')`;
      packed.push({ name, type, kind: 'text', select, rowBytes: 8 + longest });
      continue;
    }
    const source = table.column(name);
    const listing = source.listing ?? (await table.reading(() => listCells(source, context, NO_LIMIT)));
    packed.push({ name, type, kind: 'listed', ...listing, rowBytes: 4 });
  }
  return packed;
}

/** How many rows can be held in so many bytes. */
export function rowsWithin(bytes: number, columns: readonly PackedColumn[]): number {
  return Math.floor(bytes / columns.reduce((total, { rowBytes }) => total + rowBytes, 0));
}

async function surveyTexts(table: FileTable, columns: readonly CopiedColumn[]) {
  if (columns.length === 0) return [];
  const surveys = columns.map(
    ({ sql }) => `{"distinct": approx_count_distinct(${sql}), longest: coalesce(max(strlen(${sql})), 0)}`,
  );
  const [{ found }] = await table.reading(() =>
    table.engine.rows<{ found: { distinct: number; longest: number }[] }>(
      `SELECT [${surveys}] AS found FROM ${table.relation.sql} AS source`,
    ),
  );
  return found;
}
