import { InputError, plural, quote } from '@chronosplit/core';
import type { Engine, Statement } from '../engine/engine';
import { literal, pathList } from '../engine/sql';
import { type CsvLayout, readLayout } from './csv-layout';
import { findLine } from './csv-lines';
import { plainUtf8, withLfEndings, wrongEncoding } from './plain-text';
import type { OpenSources, Source } from './source';

const LONGEST_LINE_BYTES = 2 << 20;
const MOST_REJECTS = 100_000;

/** Every cell is read as text, strictly and with detection off: DuckDB's guesses drop rows and retype ids. */
export const openSources: OpenSources = async (engine, files, options) => {
  const sources: Source[] = [];
  for (const file of files) {
    const path = await plainUtf8(engine, file, options.encoding);
    const layout = await readLayout(path, file.path, options);
    const { names, separator, skippedRows, titleLines } = layout;
    const scan = (
      paths: string[],
    ) => `read_csv(${pathList(paths)}, auto_detect = false, header = false, skip = ${skippedRows},
      delim = ${literal(separator)}, quote = '"', escape = '"', comment = '', strict_mode = true,
      hive_partitioning = false, compression = 'none', max_line_size = ${LONGEST_LINE_BYTES},
      buffer_size = ${4 * LONGEST_LINE_BYTES}, store_rejects = true, rejects_limit = ${MOST_REJECTS},
      columns = {${names.map((_, index) => `c${index}: 'VARCHAR'`).join(', ')}})`;
    sources.push({
      file,
      columns: names.map((name) => ({ name, type: 'VARCHAR' })),
      relation: scan([path]),
      separator,
      titleLines,
      lineOf: (row) => findLine(path, layout, row),
      loader: {
        path,
        layout: JSON.stringify([names, separator, skippedRows, layout.newline]),
        async load(paths, statementFor) {
          try {
            await loadStrictly(engine, statementFor(scan(paths)), file.path, layout);
          } catch (error) {
            // Strict reading allows one kind of line ending, and a file that was appended to can have two.
            if (paths.length > 1 || !String(error).includes('state machine reached an invalid state'))
              throw error;
            await loadStrictly(
              engine,
              statementFor(scan([await withLfEndings(engine, path)])),
              file.path,
              layout,
            );
          }
        },
      },
    });
  }
  return sources;
};

interface Reject {
  line: number;
  kind: string;
  text: string;
}

/** DuckDB sets aside each line that does not fit. Only filler lines, such as `,,`, may be passed over. */
async function loadStrictly(
  engine: Engine,
  statement: Statement,
  file: string,
  layout: CsvLayout,
): Promise<void> {
  const filler = literal(`${layout.separator} \t\r\n`);
  const firstReject = `SELECT line, error_type AS kind, left(csv_line, 200) AS text FROM reject_errors
    WHERE trim(csv_line, ${filler}) <> '' OR (SELECT count(*) FROM reject_errors) >= ${MOST_REJECTS}
    ORDER BY trim(csv_line, ${filler}) = '', line LIMIT 1`;
  const [reject] = await engine.rows<Reject>(firstReject, statement);
  if (reject) throw explain(reject, file, layout);
}

function explain({ line, kind, text }: Reject, file: string, { names, separator }: CsvLayout): InputError {
  if (kind === 'INVALID ENCODING') return wrongEncoding('utf-8', { file, line });
  const place = { file, line, value: text.trim() };
  if (kind === 'TOO MANY COLUMNS' || kind === 'MISSING COLUMNS') {
    return new InputError(
      'ragged_row',
      `This row has ${kind === 'MISSING COLUMNS' ? 'fewer' : 'more'} cells than the ${plural(names.length, 'column')} of the first.`,
      `Correct the row, or put quotes around a cell that holds the separator ${quote(separator)}. If the separator is another, give --separator.`,
      place,
    );
  }
  if (kind === 'LINE SIZE OVER MAXIMUM') {
    const problem = `This row is longer than ${LONGEST_LINE_BYTES >> 20} MB.`;
    return new InputError(
      'malformed_csv',
      problem,
      'Look for a quote that is never closed, or use Parquet.',
      place,
    );
  }
  return new InputError(
    'malformed_csv',
    'A quoted cell in this row is never closed, or has text after its closing quote.',
    'Close the quote, and write a quote inside a quoted cell as two ("").',
    place,
  );
}
