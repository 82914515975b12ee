import { writeFile } from 'node:fs/promises';
import { FIRST_READING_VERSION, InputError, msg, option, quote, quoteList } from '@chronosplit/core/internal';
import readWorkbook, { SheetNotFoundError } from 'read-excel-file/node';
import { pathList } from '../engine/sql';
import type { InputFile } from '../input-files';
import { findHeader, HEAD_ROWS } from './csv-layout';
import { type OpenSources, type ReadOptions, type Source, type SourceColumn, unreadableFile } from './source';
import { type Cell, readCells, readCellsAsFirstVersion, type TypedCell } from './xlsx-cells';

/** A column keeps its type if all its cells have the same, and is text otherwise. Text is never retyped. */
export const openSources: OpenSources = async (engine, files, options) => {
  const sources: Source[] = [];
  for (const file of files) {
    const sheet = await readSheet(file, options);
    const head = sheet.slice(0, HEAD_ROWS).map((cells) => cells.map((cell) => textOf(cell) ?? ''));
    const { names, skippedRows, titleLines } = findHeader(head, file.path, options, ' ');
    const rows = sheet.slice(skippedRows);
    const types = names.map((_, index) => columnType(rows, index));
    const columns = names.map((name, index) =>
      types[index] === 'DURATION' ? durationColumn(name) : { name, type: types[index] },
    );
    const path = engine.scratchFile('.jsonl');
    await writeFile(
      path,
      jsonLines(
        rows,
        types.map((type) => type === 'VARCHAR'),
      ),
    );
    const declared = types.map((type, index) => `c${index}: '${SCANNED_AS[type] ?? type}'`);
    const cells = types.map((type, index) =>
      type === 'DURATION' ? `epoch_us(c${index}) AS c${index}` : `c${index}`,
    );
    const relation = `(SELECT ${cells} FROM read_json(${pathList([path])}, format = 'newline_delimited', records = true,
      hive_partitioning = false, columns = {${declared}}))`;
    const elsewhere = options.sheet
      ? undefined
      : msg`If the table is not on the first sheet, give ${option('sheet')}.`;
    sources.push({ file, columns, relation, titleLines, elsewhere });
  }
  return sources;
};

const SCANNED_AS: Record<string, string> = { NULL: 'VARCHAR', DURATION: 'INTERVAL' };

/** Microseconds, like a duration in Parquet. */
const durationColumn = (name: string): SourceColumn => ({
  name,
  type: 'BIGINT',
  async findArrowColumn() {
    const { arrowColumns, schemaOfDurations } = await import('./arrow-columns');
    return arrowColumns(schemaOfDurations([{ name, isDuration: true }]))[0];
  },
});

async function readSheet(
  { path, realPath }: InputFile,
  { sheet, readingVersion }: ReadOptions,
): Promise<Cell[][]> {
  const read = readingVersion === FIRST_READING_VERSION ? readCellsAsFirstVersion : readCells;
  try {
    return await read(realPath, sheet ?? 1);
  } catch (error) {
    if (!(error instanceof SheetNotFoundError) || !sheet)
      throw unreadableFile(path, 'an xlsx workbook', error);
    const names = (await readWorkbook(realPath)).map((found) => found.sheet);
    const problem = `There is no sheet ${quote(sheet)}. The sheets are ${quoteList(names, 40)}.`;
    throw new InputError('missing_sheet', problem, msg`Name one of them with ${option('sheet')}.`, {
      file: path,
    });
  }
}

const isBlank = (cell: Cell) => cell === null || (typeof cell === 'string' && cell.trim() === '');

function columnType(rows: readonly Cell[][], index: number): string {
  const types = new Set<string>();
  for (const { [index]: cell } of rows)
    if (!isBlank(cell)) types.add(typeof cell === 'string' ? 'VARCHAR' : (cell as TypedCell).type);
  if (types.has('DOUBLE')) types.delete('BIGINT');
  return types.size > 1 ? 'VARCHAR' : ([...types][0] ?? 'NULL');
}

const textOf = (cell: Cell) => (cell === null || typeof cell === 'string' ? cell : cell.text);

const ROWS_PER_WRITE = 4096;

function* jsonLines(rows: readonly Cell[][], isText: readonly boolean[]): Generator<string> {
  const field = (cell: Cell, index: number) =>
    `"c${index}":${JSON.stringify(!isText[index] && isBlank(cell) ? null : textOf(cell))}`;
  for (let from = 0; from < rows.length; from += ROWS_PER_WRITE) {
    yield rows
      .slice(from, from + ROWS_PER_WRITE)
      .map((row) => `{${row.map(field)}}\n`)
      .join('');
  }
}
