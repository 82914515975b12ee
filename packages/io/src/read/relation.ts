import { InputError } from '@chronosplit/core';
import type { Engine } from '../engine/engine';
import { isIntegerType, literal, textList } from '../engine/sql';
import { parquetScan } from '../formats/parquet';
import { positional, type Source, type SourceColumn, unreadableFile } from '../formats/source';

/** The data rows of all input files as one SQL relation. */
export interface Relation {
  /** It has the columns `c0`, `c1`, ..., in order of `row_id`. Filters on `row_in_file` skip decoding. */
  sql: string;
  rowsPerFile: number[];
  hasRowInFile: boolean;
}

/** Scans Parquet files where they lie if it can, and otherwise copies the rows into a table. */
export async function buildRelation(
  engine: Engine,
  sources: readonly Source[],
  columns: readonly SourceColumn[],
  onProgress?: (fraction: number) => void,
): Promise<Relation> {
  const layout = (source: Source) => JSON.stringify(source.columns.map(({ name, type }) => [name, type]));
  const first = layout(sources[0]);
  if (sources.every((source) => source.parquetRows !== undefined && layout(source) === first)) {
    const relation = scanInPlace(sources, columns);
    if (!(await hasBlankRow(engine, relation, sources[0]))) return relation;
  }
  return copyToTable(engine, sources, columns, onProgress);
}

function scanInPlace(sources: readonly Source[], columns: readonly SourceColumn[]): Relation {
  const rowsPerFile = sources.map((source) => source.parquetRows ?? 0);
  const ownCount = sources[0].columns.length;
  const ofFile = (list: string) => `(${list})[file_index::BIGINT + 1]`;
  const selection = columns.map(({ name }, index) => {
    if (index < ownCount) return `c${index}`;
    return `${ofFile(textList(sources.map(({ file }) => file.folderColumns.get(name) ?? null)))} AS c${index}`;
  });
  const offset = sources.length > 1 ? ` + ${ofFile(`[${firstRows(rowsPerFile)}]`)}` : '';
  const scan = positional(parquetScan(sources.map(({ file }) => file.realPath)), ownCount);
  const sql = `(SELECT ${selection}, file_row_number${offset} AS row_id, file_row_number AS row_in_file FROM ${scan})`;
  return { sql, rowsPerFile, hasRowInFile: true };
}

/** The `row_id` of each file's first row. */
export function firstRows(rowsPerFile: readonly number[]): number[] {
  let total = 0;
  return rowsPerFile.map((count) => {
    total += count;
    return total - count;
  });
}

/** True where a cell is neither null nor only spaces. */
function isFilled({ type }: SourceColumn, index: number): string {
  return type === 'VARCHAR' ? `regexp_matches(c${index}, '[^\\s\\p{Z}]')` : `c${index} IS NOT NULL`;
}

/** Parquet's null counts usually answer this without reading a row. */
async function hasBlankRow(engine: Engine, relation: Relation, { columns, file }: Source): Promise<boolean> {
  const isBlank = columns.map((column, index) =>
    column.type === 'VARCHAR' ? `${isFilled(column, index)} IS NOT TRUE` : `c${index} IS NULL`,
  );
  const found = await engine
    .rows(`SELECT 1 FROM ${relation.sql} WHERE ${isBlank.join(' AND ')} LIMIT 1`)
    .catch((error) => {
      throw unreadableFile(file.path, 'Parquet', error);
    });
  return found.length > 0;
}

async function copyToTable(
  engine: Engine,
  sources: readonly Source[],
  columns: readonly SourceColumn[],
  onProgress?: (fraction: number) => void,
): Promise<Relation> {
  const table = engine.newName();
  await engine.run(`CREATE TABLE ${table} (${columns.map(({ type }, index) => `c${index} ${type}`)})`);
  const rowsPerFile: number[] = [];
  let total = 0;
  for (const [done, source] of sources.entries()) {
    const positions = new Map(source.columns.map(({ name }, index) => [name, index]));
    const selection = columns.map(({ name }) =>
      positions.has(name) ? `c${positions.get(name)}` : literal(source.file.folderColumns.get(name) ?? null),
    );
    const insert = {
      sql: `INSERT INTO ${table} SELECT ${selection} FROM ${source.relation} WHERE ${source.columns.map(isFilled).join(' OR ')}`,
      onProgress: onProgress && ((fraction: number) => onProgress((done + fraction) / sources.length)),
    };
    try {
      await refuseRounding(engine, source, columns);
      await (source.load ? source.load(insert) : engine.run(insert));
    } catch (error) {
      throw unreadableFile(source.file.path, 'a table', error);
    }
    const [{ count }] = await engine.rows<{ count: number }>(`SELECT count(*) AS count FROM ${table}`);
    rowsPerFile.push(count - total);
    total = count;
    onProgress?.((done + 1) / sources.length);
  }
  return { sql: `(SELECT *, rowid AS row_id FROM ${table})`, rowsPerFile, hasRowInFile: false };
}

/** A column that is whole numbers in this file and floats in another must not round them. */
async function refuseRounding(
  engine: Engine,
  source: Source,
  merged: readonly SourceColumn[],
): Promise<void> {
  const doubles = new Set(merged.filter(({ type }) => type === 'DOUBLE').map(({ name }) => name));
  for (const [index, { name, type }] of source.columns.entries()) {
    if (!isIntegerType(type) || !doubles.has(name)) continue;
    const [found] = await engine.rows<{ value: string }>(
      `SELECT c${index}::VARCHAR AS value FROM ${source.relation} WHERE c${index}::DOUBLE::HUGEINT <> c${index} LIMIT 1`,
    );
    if (!found) continue;
    throw new InputError(
      'conflicting_types',
      'Another file holds this column as floats, which would round this number.',
      'Save the files with one type for this column.',
      { file: source.file.path, column: name, value: found.value },
    );
  }
}
