// Most CSV has one row on each line. Such rows can be copied without being parsed, so only a few columns are loaded.
import type { Engine } from '../engine/engine';
import { literal } from '../engine/sql';
import type { LineScans, Source, SourceColumn } from '../formats/source';
import { countRowsPerFile, isFilled, loadedRelation, type Relation } from './relation';
import { findTotalRows, NAMING_CELLS } from './total-rows';

/** Options that have DuckDB write texts as they are. */
export const asLines = (separator = ',') =>
  `FORMAT csv, QUOTE '', ESCAPE '', DELIMITER ${literal(separator)}`;

/**
 * Loads the `keys` of files that have one row on each line. Undefined for any others, and for those with a fault:
 * loading them whole will mend or explain it.
 */
export async function loadByLines(
  engine: Engine,
  sources: readonly Source[],
  columns: readonly SourceColumn[],
  keys: readonly string[],
  onProgress?: (fraction: number) => void,
): Promise<Relation | undefined> {
  const [{ lineScans: scans, loader, separator, columns: own }] = sources;
  const isAlike = sources.every((source) => source.loader?.layout === loader?.layout);
  if (!scans || !isAlike || own.length !== columns.length) return undefined;
  const paths = sources.flatMap((source) => source.loader?.path ?? []);
  const survey = await surveyLines(engine, scans.lines(paths), separator);
  if (!survey?.count) return undefined;

  // Whether a comma is a decimal mark depends on the other columns.
  const { loaded = [], unloaded = [] } = Object.groupBy(columns.keys(), (index) =>
    survey.hasCommas || index < NAMING_CELLS || keys.includes(columns[index].name) ? 'loaded' : 'unloaded',
  );
  const table = engine.newName();
  const sql = `CREATE TABLE ${table} AS
    SELECT ${loaded.map((index) => `nullif(c${index}, '') AS c${index}`)}, file_index::INTEGER AS file, false AS is_invalid
    FROM ${scans.cells(paths)} WHERE ${loaded.map((index) => isFilled(columns[index], index)).join(' OR ')}`;
  try {
    await engine.run({ sql, onProgress });
  } catch {
    return undefined;
  }
  const rowsPerFile = await countRowsPerFile(engine, table, sources.length);
  const relation = { ...(await loadedRelation(engine, table, loaded)), rowsPerFile };
  // A cell with a line break, or a row whose loaded cells are blank, leaves fewer rows than lines.
  const hasRowPerLine = survey.count === rowsPerFile.reduce((total, count) => total + count);
  if (!hasRowPerLine || (await findTotalRows({ engine, relation, columns })).length) {
    await engine.run(`DROP TABLE ${table}`);
    return undefined;
  }
  const numbered = `(SELECT line, row_number() OVER () - 1 AS row_id FROM ${scans.lines(paths)})`;
  const lines = {
    sql: numbered,
    unloaded: new Set(unloaded.map((index) => `c${index}`)),
    parse: (rows: readonly number[]) => parseLines(engine, scans, numbered, rows, separator),
  };
  return { ...relation, lines };
}

/** Counts lines, and looks for commas that separate nothing. It also checks the encoding of every column. */
async function surveyLines(engine: Engine, lines: string, separator?: string) {
  const hasCommas = separator === ',' ? 'false' : "bool_or(contains(line, ','))";
  const sql = `SELECT count(*) AS count, ${hasCommas} AS "hasCommas" FROM ${lines}`;
  return (await engine.rows<{ count: number; hasCommas: boolean }>(sql).catch(() => [])).at(0);
}

/** DuckDB parses only files, so the lines go through one. */
async function parseLines(
  engine: Engine,
  scans: LineScans,
  lines: string,
  rows: readonly number[],
  separator?: string,
): Promise<string> {
  const path = engine.scratchFile('.csv');
  // The limit ends the scan at the last of them.
  const chosen = `FROM ${lines} WHERE row_id IN (SELECT unnest([${rows}])) LIMIT ${rows.length}`;
  await engine.run(`COPY (${chosen}) TO ${literal(path)} (${asLines(separator)}, HEADER false)`);
  return scans.numberedCells(path);
}
