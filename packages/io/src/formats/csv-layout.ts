import { InputError, quote } from '@chronosplit/core/internal';
import Papa from 'papaparse';
import { emptyFile } from '../input-files';
import { checkColumnCount } from '../read/limits';
import { refuseOtherFormats } from './other-formats';
import { readBytes, textDecoder, wrongEncoding } from './plain-text';
import type { ReadOptions } from './source';

export interface CsvLayout {
  separator: string;
  newline: string;
  /** What stands before a quote inside a quoted cell. */
  escapeChar: string;
  names: string[];
  /** How many rows lie before the data: the header and whatever is above it. */
  skippedRows: number;
  titleLines: string[];
}

const HEAD_BYTES = 1 << 20;
export const HEAD_ROWS = 50;
/** The first wins a tie: `1,5;2,5` is two numbers. */
const SEPARATORS = ['\t', ';', ',', '|'];

/** Finds the separator and the header in the first rows of UTF-8 text. Undefined for a file of only empty cells. */
export async function readLayout(
  path: string,
  file: string,
  options: ReadOptions,
): Promise<CsvLayout | undefined> {
  const head = await readHead(path, file);
  if (head.length < HEAD_BYTES / 4 && /^[\s",;|]*$/.test(head)) return undefined;
  const { escape: escapeChar = '"' } = options;
  const newline = Papa.parse(head, { delimiter: ',', preview: 1, fastMode: false }).meta.linebreak as '\n';
  const readings = (options.separator ? [options.separator] : SEPARATORS).map((separator) => {
    const rows = Papa.parse<string[]>(head, {
      delimiter: separator,
      newline,
      escapeChar,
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
  const header = findHeader(rows, file, options, separator);
  const data = rows.slice(header.skippedRows).filter(filledCells);
  if (options.header !== false && hasRowNames(header.names, data, head))
    header.names = ['Unnamed: 0', ...header.names];
  return { separator, newline, escapeChar, ...header };
}

/**
 * R's `write.table` gives its first column, of row names, no header cell. A row that has a cell too many for
 * another reason must still be refused, so the names must be quoted as R quotes them, or count from 1.
 */
function hasRowNames(names: readonly string[], rows: readonly string[][], head: string): boolean {
  // The last row may be cut off by the end of the head.
  const whole = rows.length > 2 ? rows.slice(0, -1) : rows;
  if (whole.length === 0 || names.includes('Unnamed: 0')) return false;
  if (whole.some((cells) => cells.length !== names.length + 1)) return false;
  // Rows that only end in a separator.
  if (whole.every((cells) => cells[names.length].trim() === '')) return false;
  const areQuoted = head.startsWith('"') && whole.every(([name]) => head.includes(`\n"${name}"`));
  const areDistinct = new Set(whole.map(([name]) => name)).size === whole.length;
  return (
    (areQuoted && areDistinct) || (whole.length > 1 && whole.every(([name], row) => name === String(row + 1)))
  );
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
): Pick<CsvLayout, 'names' | 'skippedRows' | 'titleLines'> {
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
  const bytes = await readBytes(path, HEAD_BYTES);
  refuseOtherFormats(bytes, file);
  try {
    const head = textDecoder().decode(bytes, { stream: bytes.length === HEAD_BYTES });
    // UTF-16 without a byte order mark is valid UTF-8, with a NUL beside each letter.
    if (!head.slice(0, 4).includes('\0')) return head;
  } catch {}
  throw wrongEncoding('utf-8', { file });
}
