import { open } from 'node:fs/promises';
import Papa from 'papaparse';
import { emptyFile } from '../input-files';
import { textDecoder, wrongEncoding } from './plain-text';
import type { ReadOptions } from './source';

export interface CsvLayout {
  separator: string;
  names: string[];
  /** How many rows lie before the data: the header and whatever is above it. */
  skippedRows: number;
  titleLines: string[];
}

const HEAD_BYTES = 1 << 20;
export const HEAD_ROWS = 50;

/** Finds the separator and the header in the first rows of UTF-8 text. */
export async function readLayout(path: string, file: string, options: ReadOptions): Promise<CsvLayout> {
  const head = await readHead(path, file);
  const given = options.separator ?? '';
  const guess = {
    delimiter: given,
    delimitersToGuess: [',', '\t', ';', '|'],
    skipEmptyLines: 'greedy' as const,
  };
  const { delimiter: separator, linebreak } = Papa.parse(head, {
    ...guess,
    preview: 1,
    fastMode: false,
  }).meta;
  const newline = linebreak as '\n';
  const rows = Papa.parse<string[]>(head, {
    delimiter: separator,
    newline,
    preview: HEAD_ROWS,
    fastMode: false,
  }).data;
  return { separator, ...findHeader(rows, file, options, separator) };
}

const filledCells = (cells: string[]) => cells.filter((cell) => cell.trim()).length;

/** Finds the header among the first `HEAD_ROWS` rows of a file or sheet. */
export function findHeader(
  rows: string[][],
  file: string,
  { header = true }: ReadOptions,
  separator: string,
): Omit<CsvLayout, 'separator'> {
  const filled = rows.map(filledCells);
  const typical = filled.filter(Boolean).sort((a, b) => a - b);
  if (typical.length === 0) throw emptyFile(file);
  // A title fills a cell or two; a header fills most of those that data rows do.
  const least = header ? typical[typical.length >> 1] / 2 : 0;
  const headerRow = filled.findIndex((count) => count > least);
  // pandas gives a column with no name this one, so a copy reads there as the source does.
  const names = rows[headerRow].map((name, index) => {
    if (!header) return `column${index + 1}`;
    return name.trim() ? name : `Unnamed: ${index}`;
  });
  const above = rows.slice(0, headerRow).filter(filledCells);
  return {
    names,
    skippedRows: header ? headerRow + 1 : headerRow,
    titleLines: above.map((cells) => cells.filter(Boolean).join(separator)),
  };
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
