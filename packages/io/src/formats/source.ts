import { InputError, type Message, msg, option, quote } from '@chronosplit/core/internal';
import * as z from 'zod';
import type { Engine, Statement } from '../engine/engine';
import type { InputFile } from '../input-files';
import type { ArrowColumn } from './arrow-columns';

export const inputFormat = z.enum(['parquet', 'csv', 'jsonl', 'arrow', 'xlsx']);
export type InputFormat = z.input<typeof inputFormat>;

/** The options that say how a file's bytes become rows. */
export const readOptions = z.strictObject({
  inputFormat: inputFormat.optional(),
  encoding: z.string().optional(),
  header: z.boolean().optional(),
  sheet: z.string().min(1).optional(),
  separator: z
    .string()
    .transform((text) => (text === 'tab' || text === '\\t' ? '\t' : text))
    .refine((text) => /^([^"\r\n]|space)$/.test(text), {
      error: 'expected one character, or the word tab or space',
    })
    .optional(),
  escape: z
    .string()
    .regex(/^[!-~]$/, { error: 'expected one character, such as a backslash' })
    .optional(),
  naValues: z
    .array(z.string().trim(), { error: 'expected a list of the cells that mean missing' })
    .optional(),
});
export type ReadOptions = z.output<typeof readOptions> & {
  /** Only `verify` sets this, to the version that a snapshot records. Default `READING_VERSION`. */
  readingVersion?: number;
  /** Whether each file's name is its user. */
  userFromFilename?: boolean;
  /** Whether to set aside ragged rows and rows of totals. Unset for a command that has no such option. */
  dropInvalid?: boolean;
  /** The column of row numbers, in which 999 is a row whatever `naValues` says. Default `row_id`. */
  rowIdColumn?: string;
};

export interface SourceColumn {
  name: string;
  /** DuckDB's name for its type. */
  type: string;
  /** Says what copying this column would lose, if anything. Some checks read the data, so it is lazy. */
  findLoss?: () => Promise<string | undefined>;
  /** What the file's Arrow schema adds to `type`. Only a copy needs it, so it is lazy. */
  findArrowColumn?: () => Promise<ArrowColumn | undefined>;
  /** SQL for its cells, if a plain scan of the Parquet file gives them another type than `type`. */
  cast?: (sql: string) => string;
  /** For a column of a whole table: the same column in each file that has it. */
  parts?: readonly SourceColumn[];
}

/** One input file, ready to be queried. */
export interface Source {
  file: InputFile;
  /** Empty for a file without columns, which does not affect the table's columns. */
  columns: SourceColumn[];
  /** A relation with the file's rows in order, and its columns by position as `c0`, `c1`, ... */
  relation: string;
  /** For a Parquet file that can be scanned where it lies, its number of rows. */
  parquetRows?: number;
  /** For delimited text. */
  separator?: string;
  /** For CSV and workbooks: lines above the header that were passed over. */
  titleLines?: string[];
  /** Further advice for when a column is not found. */
  elsewhere?: Message;
  /** The line of the file on which a data row starts. Both count from 1. */
  lineOf?: (row: number) => Promise<number | undefined>;
  /** For a format that must look for errors after each scan. */
  loader?: Loader;
  /** For delimited text whose lines could be copied as they are. */
  lineScans?: LineScans;
}

/** SQL for files with this one's layout. Each scan fails at the first line that needs any leniency. */
export interface LineScans {
  /** The cells `c0`, `c1`, ... of each row, and its `file_index`. An empty cell is an empty text. */
  cells(paths: string[]): string;
  /** Each `line` below the header that is not empty. */
  lines(paths: string[]): string;
  /** The cells of a file without a header, in which each such line is followed by its `row_id`. */
  numberedCells(path: string): string;
}

export interface Loader {
  path: string;
  /** Files with the same layout can share a scan. */
  layout: string;
  /**
   * Runs a statement over the rows of `paths`, which have a `file_index`. Errors name this file. With `looksFirst`,
   * an extra scan first detects mixed line endings and, under `dropInvalid`, ragged rows. `insert` is then given the
   * SQL that tells which rows are ragged.
   */
  load(
    paths: string[],
    insert: (relation: string, isInvalid?: string) => Statement,
    looksFirst: boolean,
  ): Promise<void>;
}

export type OpenSources = (
  engine: Engine,
  files: readonly InputFile[],
  options: ReadOptions,
) => Promise<Source[]>;

export const emptySource = (file: InputFile): Source => ({ file, columns: [], relation: '' });

export const hasColumns = (source: Source) => source.columns.length > 0;

export function positional(scan: string, columnCount: number): string {
  return `${scan} AS source(${Array.from({ length: columnCount }, (_, index) => `c${index}`).join(', ')})`;
}

/** Failures of the machine or of our own SQL, which are not the file's fault. */
const NOT_THE_FILES_FAULT =
  /^(Out of Memory|INTERNAL|FATAL|Parser) Error|tuple width|No space left|ENOSPC|ENOMEM|EMFILE|Could not write/;

/** Turns a library's complaint about a file into an error that names the file. */
export function unreadableFile(file: string, what: string, error: unknown): unknown {
  const message = error instanceof Error ? error.message : String(error);
  if (error instanceof InputError || NOT_THE_FILES_FAULT.test(message)) return error;
  const cause = message
    .split('\n')[0]
    .replace(/^[\w ]*Error: /, '')
    .replace(/[.\s]+$/, '');
  return new InputError(
    'unreadable_file',
    `This cannot be read as ${what}: ${cause.slice(0, 300)}.`,
    msg`Check that the file is whole, and that its extension or ${option('inputFormat')} names its format.`,
    { file },
  );
}

export function duplicateColumn(name: string, file: string): InputError {
  return new InputError('duplicate_column', `Two columns are called ${quote(name)}.`, 'Rename one of them.', {
    file,
  });
}
