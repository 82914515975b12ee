import { InputError, type Message, msg, option, plural, quote } from '@chronosplit/core/internal';
import type { Engine, Statement } from '../engine/engine';
import { literal } from '../engine/sql';
import type { CsvLayout } from './csv-layout';
import { wrongEncoding } from './plain-text';
import type { ReadOptions } from './source';

export const MAX_LINE_BYTES = 2 << 20;
export const MAX_REJECTS = 100_000;

/** A malformed line, from DuckDB's table of rejects. */
interface Reject {
  line: number;
  kind: string;
  text: string;
  /** The most cells that any such line has. */
  widest: number;
  /** Whether DuckDB reached its limit on listed rejects. */
  isOneOfTooMany: boolean;
}

const RAGGED = ['TOO MANY COLUMNS', 'MISSING COLUMNS'];

/** Whether the rejects are known to be ragged rows alone, given the first that `raggedLast` finds. */
export const isRagged = ({ kind, isOneOfTooMany }: Reject) => RAGGED.includes(kind) && !isOneOfTooMany;

/** Runs a strict scan, and gives its first reject. Only filler lines, such as `,,`, may be passed over. */
export async function findReject(
  engine: Engine,
  statement: Statement,
  { separator }: CsvLayout,
  raggedLast = false,
): Promise<Reject | undefined> {
  const isFiller = `trim(csv_line, ${literal(`${separator} \t\r\n`)}) = ''`;
  const [reject] = await engine.rows<Reject>(
    `SELECT line, error_type AS kind, left(csv_line, 200) AS text, (SELECT max(column_idx) FROM reject_errors) AS widest,
       (SELECT count(*) FROM reject_errors) >= ${MAX_REJECTS} AS "isOneOfTooMany"
     FROM reject_errors WHERE NOT ${isFiller} OR "isOneOfTooMany"
     ORDER BY ${isFiller}, ${raggedLast} AND error_type IN (${RAGGED.map(literal)}), line LIMIT 1`,
    statement,
  );
  return reject;
}

/** Advice for a file in which no separator was found. */
export function spacesHint({ names }: CsvLayout, { separator }: ReadOptions): Message | undefined {
  return names.length === 1 && !separator
    ? msg`If spaces separate the columns, give ${option('separator', 'space')}.`
    : undefined;
}

export function explainReject(
  reject: Reject,
  file: string,
  layout: CsvLayout,
  options: ReadOptions,
): InputError {
  const { names, separator, escapeChar } = layout;
  const { line, kind, text } = reject;
  if (kind === 'INVALID ENCODING') return wrongEncoding('utf-8', { file, line });
  const place = { file, line, value: text.trim() };
  if (kind === 'LINE SIZE OVER MAXIMUM') {
    const problem = `This row is longer than ${MAX_LINE_BYTES >> 20} MB.`;
    return new InputError(
      'malformed_csv',
      problem,
      'Look for a quote that is never closed, or use Parquet.',
      place,
    );
  }
  const backslash =
    escapeChar === '"'
      ? msg` If a backslash escapes quotes, as Spark and R write them, give ${option('escape', '\\')}.`
      : '';
  if (!RAGGED.includes(kind)) {
    const spaces = spacesHint(layout, options);
    return new InputError(
      'malformed_csv',
      'A quoted cell in this row is never closed, or has text after its closing quote.',
      msg`${spaces ? msg`${spaces} Otherwise close` : 'Close'} the quote, and write a quote inside a quoted cell as ${escapeChar}".${backslash}`,
      place,
    );
  }
  const drop =
    options.dropInvalid === false && isRagged(reject)
      ? msg` To leave such rows out and count them, give ${option('dropInvalid', true)}.`
      : '';
  return new InputError(
    'ragged_row',
    `This row has ${kind === 'MISSING COLUMNS' ? 'fewer' : 'more'} cells than the ${plural(names.length, 'column')} of the first.`,
    msg`Correct the row, or put quotes around a cell that holds the separator ${quote(separator)}. If the separator is another, give ${option('separator')}.${text.includes('\\"') ? backslash : ''}${drop}`,
    place,
  );
}
