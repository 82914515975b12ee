import { InputError } from '@chronosplit/core/internal';
import type { Engine } from '../engine/engine';
import { isIntegerType, textList } from '../engine/sql';
import { parquetScan } from '../formats/parquet';
import { positional, type Source, type SourceColumn, unreadableFile } from '../formats/source';

type OnProgress = (fraction: number) => void;

/** The data rows of all input files as one SQL relation. */
export interface Relation {
  /** It has the columns `c0`, `c1`, ... and `row_id`, in order of `row_id`. */
  sql: string;
  /** The same, cut down to little more than the rows from `first` to `last`, so that the rest is not decoded. */
  around(first: number, last: number): string;
  rowsPerFile: number[];
  isInPlace: boolean;
  /** How many rows are set aside as invalid. Their `c0`, `c1`, ... are null, and `raw0`, `raw1`, ... hold their cells. */
  invalidCount?: number;
  /** For rows that were loaded, sets more of them aside. */
  setAside?(rowIds: readonly number[]): Promise<Omit<Relation, 'rowsPerFile'>>;
  /** For text that is known to have one row on each line. */
  lines?: Lines;
}

export interface Lines {
  /** A relation with each row's `line` and `row_id`. Each use of it reads the files. */
  sql: string;
  /** Those of `c0`, `c1`, ... that the table's relation lacks. */
  unloaded: ReadonlySet<string>;
  /** A relation with all columns of some rows. */
  parse(rows: readonly number[]): Promise<string>;
}

/** From the name of a column such as `c0`, that of its `raw0`. */
export const rawCells = (column: string) => column.replace('c', 'raw');

/** Parquet files of one layout are scanned where they lie, unless they have blank rows to leave out. */
export async function scanParquet(
  engine: Engine,
  sources: readonly Source[],
  columns: readonly SourceColumn[],
): Promise<Relation | undefined> {
  const layout = (source: Source) => JSON.stringify(source.columns.map(({ name, type }) => [name, type]));
  const first = layout(sources[0]);
  if (!sources.every((source) => source.parquetRows !== undefined && layout(source) === first))
    return undefined;
  const relation = scanInPlace(sources, columns);
  return (await hasBlankRow(engine, relation, sources[0])) ? undefined : relation;
}

/** Copies all rows and columns into a table. */
export async function loadWhole(
  engine: Engine,
  sources: readonly Source[],
  columns: readonly SourceColumn[],
  dropInvalid = false,
  onProgress?: OnProgress,
): Promise<Relation> {
  const runs = runsOfOneLayout(sources);
  try {
    return await copyToTable(engine, runs, columns, { looksFirst: false, onProgress });
  } catch (error) {
    const code = error instanceof InputError && error.code;
    const mayMend = code === 'malformed_csv' || (dropInvalid && code === 'ragged_row');
    if (runs.length === sources.length && !mayMend) throw error;
    // Only a scan of one file can say which is at fault.
    const alone = sources.map((source) => [source]);
    return copyToTable(engine, alone, columns, { looksFirst: true, onProgress });
  }
}

function runsOfOneLayout(sources: readonly Source[]): Source[][] {
  const runs: Source[][] = [];
  sources.forEach((source, index) => {
    if (!source.loader || source.loader.layout !== sources[index - 1]?.loader?.layout) runs.push([]);
    runs[runs.length - 1].push(source);
  });
  return runs;
}

function scanInPlace(sources: readonly Source[], columns: readonly SourceColumn[]): Relation {
  const rowsPerFile = sources.map((source) => source.parquetRows ?? 0);
  const ownCount = sources[0].columns.length;
  const starts = firstRows(rowsPerFile);
  const scan = (from: number, to: number, filter = '') => {
    const files = sources.slice(from, to).map(({ file }) => file);
    const ofFile = (list: string) => `(${list})[file_index::BIGINT + 1]`;
    const selection = columns.map(({ name }, index) => {
      if (index < ownCount)
        return `${sources[0].columns[index].cast?.(`c${index}`) ?? `c${index}`} AS c${index}`;
      return `${ofFile(textList(files.map((file) => file.folderColumns.get(name) ?? null)))} AS c${index}`;
    });
    const start = files.length > 1 ? ofFile(`[${starts.slice(from, to)}]`) : starts[from];
    const source = positional(parquetScan(files.map((file) => file.realPath)), ownCount);
    return `(SELECT ${selection}, file_row_number${start ? ` + ${start}` : ''} AS row_id FROM ${source} ${filter})`;
  };
  const around = (first: number, last: number) => {
    const [from, to] = [fileOfRow(starts, first), fileOfRow(starts, last)];
    const range = `WHERE file_row_number BETWEEN ${first - starts[from]} AND ${last - starts[from]}`;
    return scan(from, to + 1, from === to ? range : '');
  };
  return { sql: scan(0, sources.length), around, rowsPerFile, isInPlace: true };
}

export function fileOfRow(starts: readonly number[], rowId: number): number {
  return starts.findLastIndex((start) => start <= rowId);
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
export function isFilled({ type }: SourceColumn, index: number): string {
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
  runs: readonly Source[][],
  columns: readonly SourceColumn[],
  { looksFirst, onProgress }: { looksFirst: boolean; onProgress?: OnProgress },
): Promise<Relation> {
  const table = engine.newName();
  await engine.run(
    `CREATE TABLE ${table} (${columns.map(({ type }, index) => `c${index} ${type}`)}, file INTEGER, is_invalid BOOLEAN)`,
  );
  const fileCount = runs.flat().length;
  let done = 0;
  for (const run of runs) {
    const [source] = run;
    const inRun = run.length > 1 ? 'file_index::INTEGER' : '0';
    const positions = new Map(source.columns.map(({ name }, index) => [name, index]));
    const selection = columns.map(({ name }) =>
      positions.has(name)
        ? `c${positions.get(name)}`
        : `(${textList(run.map(({ file }) => file.folderColumns.get(name) ?? null))})[${inRun} + 1]`,
    );
    const report = (fraction: number) => onProgress?.((done + fraction * run.length) / fileCount);
    const insert = (relation: string, isInvalid = 'false') => ({
      sql: `INSERT INTO ${table} SELECT ${selection}, ${done} + ${inRun}, ${isInvalid} FROM ${relation} WHERE ${source.columns.map(isFilled).join(' OR ')}`,
      onProgress: onProgress && report,
    });
    try {
      await refuseRounding(engine, source, columns);
      const paths = run.flatMap(({ loader }) => loader?.path ?? []);
      await (source.loader
        ? source.loader.load(paths, insert, looksFirst)
        : engine.run(insert(source.relation)));
    } catch (error) {
      throw unreadableFile(source.file.path, 'a table', error);
    }
    report(1);
    done += run.length;
  }
  const rowsPerFile = await countRowsPerFile(engine, table, fileCount);
  return { ...(await loadedRelation(engine, table, [...columns.keys()])), rowsPerFile };
}

export async function countRowsPerFile(engine: Engine, table: string, fileCount: number): Promise<number[]> {
  const rowsPerFile = new Array<number>(fileCount).fill(0);
  const counts = `SELECT file, count(*) AS count FROM ${table} GROUP BY file`;
  for (const { file, count } of await engine.rows<{ file: number; count: number }>(counts))
    rowsPerFile[file] = count;
  return rowsPerFile;
}

/** `positions` are those of the columns that the table has. */
export async function loadedRelation(
  engine: Engine,
  table: string,
  positions: readonly number[],
): Promise<Omit<Relation, 'rowsPerFile'>> {
  const [{ invalidCount }] = await engine.rows<{ invalidCount: number }>(
    `SELECT count(*) AS "invalidCount" FROM ${table} WHERE is_invalid`,
  );
  const hidden = positions.map(
    (index) => `if(is_invalid, NULL, loaded.c${index}) AS c${index}, loaded.c${index} AS raw${index}`,
  );
  // Every query would take long to parse a list of thousands of columns.
  const all = `SELECT ${invalidCount ? hidden : '* EXCLUDE (file, is_invalid)'}, rowid AS row_id FROM ${table} AS loaded`;
  return {
    sql: `(${all})`,
    around: (first, last) => `(${all} WHERE rowid BETWEEN ${first} AND ${last})`,
    isInPlace: false,
    invalidCount,
    async setAside(rowIds) {
      await engine.run(`UPDATE ${table} SET is_invalid = true WHERE rowid IN (${rowIds})`);
      return loadedRelation(engine, table, positions);
    },
  };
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
