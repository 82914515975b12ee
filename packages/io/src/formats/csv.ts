import { InputError } from '@chronosplit/core/internal';
import type { Engine } from '../engine/engine';
import { literal, pathList } from '../engine/sql';
import type { InputFile } from '../input-files';
import { type CsvLayout, readLayout } from './csv-layout';
import { findLine } from './csv-lines';
import { explainReject, findReject, isRagged, MAX_LINE_BYTES, MAX_REJECTS, spacesHint } from './csv-rejects';
import { withLfEndings, withTabsForSpaces } from './csv-rewrite';
import { plainUtf8 } from './plain-text';
import {
  emptySource,
  type LineScans,
  type Loader,
  type OpenSources,
  type ReadOptions,
  type Source,
} from './source';

/** Every cell is read as text, strictly and with detection off: DuckDB's guesses drop rows and retype ids. */
export const openSources: OpenSources = async (engine, files, options) => {
  const sources: Source[] = [];
  for (const file of files) sources.push(await openCsv(engine, file, options));
  return sources;
};

async function openCsv(engine: Engine, file: InputFile, options: ReadOptions): Promise<Source> {
  const isSpaced = options.separator === 'space';
  const text = await plainUtf8(engine, file, options.encoding);
  const path = isSpaced ? await withTabsForSpaces(engine, text, options.escape ?? '"') : text;
  const layout = await readLayout(path, file.path, isSpaced ? { ...options, separator: '\t' } : options);
  if (!layout) return emptySource(file);
  const { names, separator, skippedRows, titleLines } = layout;

  const loadFrom: Loader['load'] = async (paths, insert, looksFirst) => {
    const keepsRagged = looksFirst && options.dropInvalid;
    const strict = strictScan(paths, layout);
    // Looking first leaves the table empty for another kind of scan.
    const probe = { sql: `CREATE TEMP TABLE probe AS SELECT count(COLUMNS(*)) FROM ${strict}` };
    const reject = await findReject(engine, looksFirst ? probe : insert(strict), layout, keepsRagged);
    if (reject && !(keepsRagged && isRagged(reject))) throw explainReject(reject, file.path, layout, options);
    if (reject) await engine.run(insert(raggedScan(paths, layout, reject.widest), 'is_ragged'));
    else if (looksFirst) await engine.run(insert(strict));
  };
  return {
    file,
    columns: names.map((name) => ({ name, type: 'VARCHAR' })),
    relation: strictScan([path], layout),
    separator,
    titleLines,
    elsewhere: spacesHint(layout, options),
    lineOf: (row) => findLine(path, layout, row),
    // A copy's quotes are doubled, as other readers expect.
    lineScans: layout.escapeChar === '"' ? lineScans(layout) : undefined,
    loader: {
      path,
      layout: JSON.stringify([names, separator, skippedRows, layout.newline]),
      async load(paths, insert, looksFirst) {
        try {
          await loadFrom(paths, insert, looksFirst);
        } catch (error) {
          // Strict reading allows one kind of line ending, and a file that was appended to can have two.
          // After a quoted cell, the other kind looks like text beyond the closing quote.
          const isMalformed = looksFirst && error instanceof InputError && error.code === 'malformed_csv';
          const mayMixEndings =
            isMalformed || String(error).includes('state machine reached an invalid state');
          if (paths.length > 1 || !mayMixEndings) throw error;
          const copy = await withLfEndings(engine, path, layout.escapeChar);
          await loadFrom([copy], insert, looksFirst).catch((later) => {
            throw isMalformed && !(later instanceof InputError) ? error : later;
          });
        }
      },
    },
  };
}

interface Dialect extends Pick<CsvLayout, 'separator' | 'escapeChar' | 'skippedRows'> {
  quote?: string;
}

function scan(
  paths: string[],
  { separator, quote = '"', escapeChar, skippedRows }: Dialect,
  width: number,
  options: string,
) {
  const columns = Array.from({ length: width }, (_, index) => `c${index}: 'VARCHAR'`);
  return `read_csv(${pathList(paths)}, auto_detect = false, header = false, skip = ${skippedRows},
    delim = ${literal(separator)}, quote = ${literal(quote)}, escape = ${literal(escapeChar)}, comment = '',
    hive_partitioning = false, compression = 'none', max_line_size = ${MAX_LINE_BYTES},
    buffer_size = ${4 * MAX_LINE_BYTES}, columns = {${columns}}, ${options})`;
}

/** With a null text that no cell has, only a cell that its row lacks is null. */
const NO_NULL_TEXT = "nullstr = chr(1) || 'null'";

function lineScans(layout: CsvLayout): LineScans {
  const width = layout.names.length;
  // DuckDB would otherwise pass over empty cells beyond the last column.
  const exact = `strict_mode = true, ${NO_NULL_TEXT}`;
  const undivided = { ...layout, separator: '', quote: '', escapeChar: '' };
  return {
    cells: (paths) => scan(paths, layout, width, exact),
    lines: (paths) => `(SELECT c0 AS line FROM ${scan(paths, undivided, 1, exact)} WHERE c0 <> '')`,
    numberedCells: (path) =>
      `(SELECT *, c${width}::BIGINT AS row_id FROM ${scan([path], { ...layout, skippedRows: 0 }, width + 1, 'strict_mode = true')})`,
  };
}

const strictScan = (paths: string[], layout: CsvLayout) =>
  scan(
    paths,
    layout,
    layout.names.length,
    `strict_mode = true, store_rejects = true, rejects_limit = ${MAX_REJECTS}`,
  );

/** Every row of a file whose only fault is ragged rows, with `is_ragged`. Cells beyond the last join the last. */
function raggedScan(paths: string[], layout: CsvLayout, widest: number): string {
  const cells = Array.from({ length: Math.max(widest, layout.names.length) }, (_, index) => `c${index}`);
  const [last, ...beyond] = cells.slice(layout.names.length - 1);
  const hasMore = `concat('', ${[...beyond, "''"]}) <> ''`;
  const joined = `if(${hasMore}, concat_ws(${literal(layout.separator)}, ${[last, ...beyond]}), ${last})`;
  const selection = layout.names.map(
    (_, index) => `nullif(${cells[index] === last ? joined : cells[index]}, '') AS c${index}`,
  );
  const options = `strict_mode = false, null_padding = true, parallel = false, ${NO_NULL_TEXT}`;
  return `(SELECT ${selection}, ${last} IS NULL OR ${hasMore} AS is_ragged FROM ${scan(paths, layout, cells.length, options)})`;
}
