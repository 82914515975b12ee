// Most CSV has one row on each line. Such rows can be copied without being parsed, so only a few columns are loaded.
import type { Engine } from '../engine/engine';
import { literal } from '../engine/sql';
import type { LineScans, Source, SourceColumn } from '../formats/source';
import { countRowsPerFile, isFilled, type Lines, loadedRelation, type Relation } from './relation';
import { findTotalRows, NAMING_CELLS } from './total-rows';

/** Has DuckDB write texts as they are. */
export const AS_LINES = "FORMAT csv, QUOTE '', ESCAPE ''";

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
  if (!scans || !separator || !isAlike || own.length !== columns.length) return undefined;
  const paths = sources.flatMap((source) => source.loader?.path ?? []);
  // This also checks the encoding of the columns that will not be loaded.
  const [found] = await engine
    .rows<{ count: number; hasCommas: boolean }>(
      `SELECT count(*) AS count, ${separator === ',' ? false : "bool_or(contains(line, ','))"} AS "hasCommas" FROM ${scans.lines(paths)}`,
    )
    .catch(() => []);
  if (!found?.count) return undefined;
  // Whether a comma is a decimal mark depends on the other columns.
  const isNeeded = (index: number) =>
    found.hasCommas || index < NAMING_CELLS || keys.includes(columns[index].name);
  const loaded = [...columns.keys()].filter(isNeeded);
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
  const isOneToOne = found.count === rowsPerFile.reduce((total, count) => total + count);
  if (isOneToOne && (await findTotalRows({ engine, relation, columns })).length === 0) {
    const unloaded = new Set(
      [...columns.keys()].filter((index) => !isNeeded(index)).map((index) => `c${index}`),
    );
    return { ...relation, lines: { ...linesOf(engine, scans, paths, separator), unloaded } };
  }
  await engine.run(`DROP TABLE ${table}`);
  return undefined;
}

function linesOf(
  engine: Engine,
  scans: LineScans,
  paths: string[],
  separator: string,
): Omit<Lines, 'unloaded'> {
  const sql = `(SELECT line, row_number() OVER () - 1 AS row_id FROM ${scans.lines(paths)})`;
  return {
    sql,
    async parse(rows) {
      const path = engine.scratchFile('.csv');
      // The limit ends the scan at the last of them.
      const chosen = `FROM ${sql} WHERE row_id IN (SELECT unnest([${rows}])) LIMIT ${rows.length}`;
      await engine.run(
        `COPY (${chosen}) TO ${literal(path)} (${AS_LINES}, HEADER false, DELIMITER ${literal(separator)})`,
      );
      return scans.numberedCells(path);
    },
  };
}
