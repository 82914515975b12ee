import { writeFile } from 'node:fs/promises';
import { DAY, InputError, quote, quoteList } from '@chronosplit/core';
import readWorkbook, { readSheet, SheetNotFoundError } from 'read-excel-file/node';
import { pathList } from '../engine/sql';
import type { InputFile } from '../input-files';
import { findHeader, HEAD_ROWS } from './csv-layout';
import { type OpenSources, type Source, unreadableFile } from './source';

type Cell = string | number | boolean | Date | null;

/** A column keeps its type if all its cells have the same, and is text otherwise. Text is never retyped. */
export const openSources: OpenSources = async (engine, files, options) => {
  const sources: Source[] = [];
  for (const file of files) {
    const sheet = await readCells(file, options.sheet);
    const head = sheet.slice(0, HEAD_ROWS).map((cells) => cells.map((cell) => textOf(cell) ?? ''));
    const { names, skippedRows, titleLines } = findHeader(head, file.path, options, ' ');
    const rows = sheet.slice(skippedRows);
    const columns = names.map((name, index) => ({ name, type: columnType(rows, index) }));
    const types = columns.map(({ type }) => (type === 'NULL' ? 'VARCHAR' : type));
    const path = engine.scratchFile('.jsonl');
    await writeFile(
      path,
      jsonLines(
        rows,
        columns.map(({ type }) => type === 'VARCHAR'),
      ),
    );
    const relation = `read_json(${pathList([path])}, format = 'newline_delimited', records = true,
      hive_partitioning = false, columns = {${types.map((type, index) => `c${index}: '${type}'`)}})`;
    const elsewhere = options.sheet ? undefined : 'If the table is not on the first sheet, give --sheet.';
    sources.push({ file, columns, relation, titleLines, elsewhere });
  }
  return sources;
};

async function readCells({ path, realPath }: InputFile, sheet?: string): Promise<Cell[][]> {
  try {
    return await readSheet(realPath, sheet ?? 1, { trim: false });
  } catch (error) {
    if (!(error instanceof SheetNotFoundError) || !sheet)
      throw unreadableFile(path, 'an xlsx workbook', error);
    const names = (await readWorkbook(realPath)).map((found) => found.sheet);
    const problem = `There is no sheet ${quote(sheet)}. The sheets are ${quoteList(names, 40)}.`;
    throw new InputError('missing_sheet', problem, 'Name one of them with --sheet.', { file: path });
  }
}

const isBlank = (cell: Cell) => cell === null || (typeof cell === 'string' && cell.trim() === '');

function typeOf(cell: Cell): string {
  if (typeof cell === 'number') return Number.isSafeInteger(cell) ? 'BIGINT' : 'DOUBLE';
  if (typeof cell === 'boolean') return 'BOOLEAN';
  return cell instanceof Date ? 'TIMESTAMP' : 'VARCHAR';
}

function columnType(rows: readonly Cell[][], index: number): string {
  const types = new Set<string>();
  for (const row of rows) if (!isBlank(row[index])) types.add(typeOf(row[index]));
  if (types.has('DOUBLE')) types.delete('BIGINT');
  return types.size > 1 ? 'VARCHAR' : ([...types][0] ?? 'NULL');
}

function textOf(cell: Cell): string | null {
  if (!(cell instanceof Date)) return cell === null ? null : String(cell);
  // A time is a fraction of a day, which the reader rounds down. Only midnight is always exact.
  const next = cell.getTime() + 1;
  const time = next % 1000 === 0 && (1000 * next) % DAY !== 0 ? new Date(next) : cell;
  // A workbook's times have no zone.
  return time.toJSON()?.replace(/(\.000)?Z$/, '') ?? null;
}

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
