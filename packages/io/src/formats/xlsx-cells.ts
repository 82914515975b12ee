import { readFile } from 'node:fs/promises';
import { DAY } from '@chronosplit/core/internal';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { fitsFloat } from './long-numbers';

/** A cell's text, and the type that holds it. A duration's text is a clock time whose hours may exceed 23. */
export interface TypedCell {
  type: 'BIGINT' | 'DOUBLE' | 'BOOLEAN' | 'TIMESTAMP' | 'TIME' | 'DURATION';
  text: string;
}
export type Cell = TypedCell | string | null;

type Parts = Record<string, Uint8Array>;
type ReadCell = string | boolean | Date | { digits: string } | null;

const DAY_MS = DAY / 1000;

/**
 * The reader says which cells are dates, but converts them wrongly: it rounds down, misses `date1904="true"`,
 * and takes durations for dates. So a sheet with dates is read again without styles, which gives their numbers.
 */
export async function readCells(path: string, sheet: string | number): Promise<Cell[][]> {
  const parts = unzipSync(await readFile(path), { filter: ({ name }) => /\.(xml|rels)$/.test(name) });
  edit(parts, /^xl\/worksheets\//, inReadersSpelling);
  const read = async (editStyles: (xml: string) => string) => {
    const edited = edit({ ...parts }, /styles\.xml$/, editStyles);
    const workbook = Buffer.from(zipSync(edited, { level: 0 }));
    return (await readSheet(workbook, sheet, {
      trim: false,
      parseNumber: (digits) => ({ digits }),
    })) as ReadCell[][];
  };
  let hasDurations = false;
  const styled = await read((xml) => {
    hasDurations = withoutDurations(xml) !== xml;
    return xml;
  });
  const hasDates = styled.some((row) => row.some((cell) => cell instanceof Date));
  if (!hasDates) return styled.map((row) => row.map(plainCell));
  const serials = await read((xml) => xml.replace(/(<(?:\w+:)?xf\b[^>]*?\bnumFmtId=)["']\d+["']/g, '$1"0"'));
  const dated = hasDurations ? await read(withoutDurations) : styled;
  const isFrom1904 = /\bdate1904=["'](1|true)["']/.test(textOf(parts['xl/workbook.xml']));
  return serials.map((row, at) =>
    row.map((cell, column) => {
      if (!(styled[at][column] instanceof Date) || !isNumber(cell)) return plainCell(cell);
      const millis = Math.round(Number(cell.digits) * DAY_MS);
      return dated[at][column] instanceof Date
        ? dateCell(millis, isFrom1904)
        : { type: 'DURATION', text: clock(millis) };
    }),
  );
}

/** Reads cells as reading version 1 did, with the library's own dates and floats. */
export async function readCellsAsFirstVersion(path: string, sheet: string | number): Promise<Cell[][]> {
  const toCell = (cell: unknown): Cell => {
    if (typeof cell === 'number') return numberCell(cell);
    if (!(cell instanceof Date)) return plainCell(cell as ReadCell);
    const next = cell.getTime() + 1;
    return timestampCell(next % 1000 === 0 && next % DAY_MS !== 0 ? next : next - 1);
  };
  return (await readSheet(path, sheet, { trim: false })).map((row) => row.map(toCell));
}

const textOf = ({ buffer, byteOffset, length }: Uint8Array) =>
  Buffer.from(buffer, byteOffset, length).toString();

function edit(parts: Parts, names: RegExp, change: (xml: string) => string): Parts {
  for (const name of Object.keys(parts))
    if (names.test(name)) parts[name] = strToU8(change(textOf(parts[name])));
  return parts;
}

/** The reader takes an ISO date with no zone in the machine's, and knows booleans only as 0 and 1. */
function inReadersSpelling(xml: string): string {
  return xml.replace(
    /(\bt=["']([bd])["'][^<>/]*>\s*(?:<(?:\w+:)?f\b[^>]*>(?:[^<]*<\/(?:\w+:)?f>)?\s*)?<(?:\w+:)?v>)([^<]+)/g,
    (_, start: string, type: string, value: string) => {
      if (type === 'b') return `${start}${value.replace('true', '1').replace('false', '0')}`;
      // A time of day or a duration is no date, and stays text.
      if (!/^\d{4}-/.test(value)) return `${start.replace(/^t=.d./, 't="str"')}${value}`;
      return `${start}${value.replace(/T[\d:.]+$/, '$&Z')}`;
    },
  );
}

/** Formats of elapsed time have a unit in brackets, as does the built-in format 46, `[h]:mm:ss`. */
const withoutDurations = (styles: string) =>
  styles
    .replace(/numFmtId="46"/g, 'numFmtId="0"')
    .replace(/formatCode="[^"]*\[(h+|m+|s+)\][^"]*"/gi, 'formatCode="0"');

const isNumber = (cell: ReadCell) => typeof cell === 'object' && cell !== null && 'digits' in cell;

function plainCell(cell: ReadCell): Cell {
  if (cell instanceof Date) return timestampCell(cell.getTime());
  if (typeof cell === 'boolean') return { type: 'BOOLEAN', text: String(cell) };
  if (!isNumber(cell)) return cell;
  const number = Number(cell.digits);
  return Number.isNaN(number) || !fitsFloat(cell.digits) ? cell.digits : numberCell(number);
}

const numberCell = (number: number): Cell => ({
  type: Number.isSafeInteger(number) ? 'BIGINT' : 'DOUBLE',
  text: String(number),
});

function dateCell(millis: number, isFrom1904: boolean): Cell {
  if (millis >= 0 && millis < DAY_MS) return { type: 'TIME', text: clock(millis) };
  if (isFrom1904) return timestampCell(Date.UTC(1904, 0, 1) + millis);
  // Excel counts 29 February 1900, a date that does not exist.
  const isBeforeLeapDay = millis > 0 && millis < 60 * DAY_MS;
  return timestampCell(Date.UTC(1899, 11, isBeforeLeapDay ? 31 : 30) + millis);
}

/** A workbook's times have no zone. */
function timestampCell(millis: number): Cell {
  const text = new Date(millis).toJSON()?.replace(/(\.000)?Z$/, '');
  return text ? { type: 'TIMESTAMP', text } : null;
}

function clock(millis: number): string {
  const size = Math.abs(millis);
  const hours = String(Math.floor(size / 3_600_000)).padStart(2, '0');
  return `${millis < 0 ? '-' : ''}${hours}${new Date(size % 3_600_000).toISOString().slice(13, -1).replace('.000', '')}`;
}
