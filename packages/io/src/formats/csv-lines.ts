import { createReadStream } from 'node:fs';
import type { CsvLayout } from './csv-layout';

const [SPACE, QUOTE] = [32, 34];

/** The line on which a data row starts. DuckDB cannot tell, and a parser would make a string of every cell before it. */
export async function findLine(
  path: string,
  layout: CsvLayout,
  wantedRow: number,
): Promise<number | undefined> {
  const separator = layout.separator.charCodeAt(0);
  const newline = layout.newline.charCodeAt(layout.newline.length - 1);
  const escapeByte = layout.escapeChar.charCodeAt(0);
  let [line, firstLine, records, row] = [1, 1, 0, 0];
  let [isQuoted, mayQuote, isFilled, isEscaped] = [false, true, false, false];
  for await (const bytes of createReadStream(path, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    for (let at = 0; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte === newline) line++;
      if (isEscaped || (isQuoted && byte === escapeByte && byte !== QUOTE)) {
        isEscaped = !isEscaped;
      } else if (byte === QUOTE && (isQuoted || mayQuote)) {
        isQuoted = !isQuoted;
        mayQuote = true;
      } else if (!isQuoted && byte === newline) {
        records++;
        firstLine = line;
        mayQuote = true;
        isFilled = false;
      } else if (!isQuoted && byte === separator) {
        mayQuote = true;
      } else if (byte > SPACE) {
        mayQuote = false;
        if (!isFilled && records >= layout.skippedRows && ++row === wantedRow) return firstLine;
        isFilled = true;
      }
    }
  }
  return undefined;
}
