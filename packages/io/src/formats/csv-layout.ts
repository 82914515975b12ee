import { open } from 'node:fs/promises';
import { InputError, quote } from '@chronosplit/core';
import Papa from 'papaparse';
import { emptyFile } from '../input-files';
import { checkColumnCount } from '../read/limits';
import { textDecoder, wrongEncoding } from './plain-text';
import type { ReadOptions } from './source';

export interface CsvLayout {
  separator: string;
  newline: string;
  names: string[];
  /** How many rows lie before the data: the header and whatever is above it. */
  skippedRows: number;
  titleLines: string[];
}

const HEAD_BYTES = 1 << 20;
export const HEAD_ROWS = 50;
/** The first wins a tie: `1,5;2,5` is two numbers. */
const SEPARATORS = ['\t', ';', ',', '|'];

/** Finds the separator and the header in the first rows of UTF-8 text. */
export async function readLayout(path: string, file: string, options: ReadOptions): Promise<CsvLayout> {
  const head = await readHead(path, file);
  const newline = Papa.parse(head, { delimiter: ',', preview: 1, fastMode: false }).meta.linebreak as '\n';
  const readings = (options.separator ? [options.separator] : SEPARATORS).map((separator) => {
    const rows = Papa.parse<string[]>(head, {
      delimiter: separator,
      newline,
      preview: HEAD_ROWS,
      fastMode: false,
    }).data;
    return { separator, rows, score: rowsOfOneWidth(rows) };
  });
  const best = Math.max(...readings.map(({ score }) => score));
  const { separator, rows } =
    readings.find(({ score }) => score === best && best > 0) ??
    readings.find((reading) => reading.separator === ',') ??
    readings[0];
  return { separator, newline, ...findHeader(rows, file, options, separator) };
}

const filledCells = (cells: string[]) => cells.filter((cell) => cell.trim()).length;

/** How many rows a separator cuts into the same number of cells. Papa's own guess is misled by decimal commas. */
function rowsOfOneWidth(rows: string[][]): number {
  const widths = rows.filter(filledCells).map((cells) => cells.length);
  const most = Math.max(
    0,
    ...widths.map((width) => (width > 1 ? widths.filter((other) => other === width).length : 0)),
  );
  return 3 * most > widths.length ? most : 0;
}

/** Finds the header among the first `HEAD_ROWS` rows of a file or sheet. */
export function findHeader(
  rows: string[][],
  file: string,
  { header = true }: ReadOptions,
  separator: string,
): Omit<CsvLayout, 'separator' | 'newline'> {
  const filled = rows.map(filledCells);
  const typical = filled.filter(Boolean).sort((a, b) => a - b);
  if (typical.length === 0) throw emptyFile(file);
  // A title fills a cell or two; a header fills most of those that data rows do, or all but pandas' index.
  const least = header ? typical[typical.length >> 1] / 2 : 0;
  const isIndexed = (cells: string[]) => cells.length === 2 && !cells[0].trim() && cells[1].trim();
  const headerRow = rows.findIndex((cells, row) => filled[row] > least || isIndexed(cells));
  checkColumnCount(rows[headerRow].length, file);
  const above = rows.slice(0, headerRow).filter(filledCells);
  const titleLines = above.map((cells) => cells.filter(Boolean).join(separator));
  if (above.length && looksLikeData(rows[headerRow], rows.slice(headerRow + 1).filter(filledCells))) {
    throw new InputError(
      'ambiguous_header',
      `${quote(titleLines[titleLines.length - 1])} could be a title or a header that names few of the columns: the row below it looks like data.`,
      'Give every column a name, or delete the title.',
      { file },
    );
  }
  // pandas gives a column with no name this one, so a copy reads there as the source does.
  const names = rows[headerRow].map((name, index) =>
    header ? name.trim() || `Unnamed: ${index}` : `column${index + 1}`,
  );
  return { names, skippedRows: header ? headerRow + 1 : headerRow, titleLines };
}

const isFigure = (cell = '') => /^\s*[+-]?[.,]?\d/.test(cell);

/** Whether a row has figures just where the next one has them or, lacking any, repeats a cell of a later row. */
function looksLikeData(cells: string[], below: string[][]): boolean {
  const next = below[0] ?? [];
  if (cells.some((cell, index) => cell.trim() && !isFigure(cell) && isFigure(next[index]))) return false;
  return cells.some(
    (cell, index) => isFigure(cell) || (cell.trim() && below.some((row) => row[index] === cell)),
  );
}

async function readHead(path: string, file: string): Promise<string> {
  const handle = await open(path);
  const { buffer, bytesRead } = await handle
    .read(Buffer.allocUnsafe(HEAD_BYTES))
    .finally(() => handle.close());
  try {
    const head = textDecoder().decode(buffer.subarray(0, bytesRead), { stream: bytesRead === HEAD_BYTES });
    // UTF-16 without a byte order mark is valid UTF-8, with a NUL beside each letter.
    if (!head.slice(0, 4).includes('\0')) return head;
  } catch {}
  throw wrongEncoding('utf-8', { file });
}
