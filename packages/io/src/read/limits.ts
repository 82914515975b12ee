import {
  type CodedRequest,
  formatCount,
  InputError,
  MAX_CLASSES,
  tooManyClassesFix,
} from '@chronosplit/core/internal';

/** DuckDB sorts and groups rows of at most 256 KB, and a column that is compared takes up to 24 bytes of that. */
const MAX_COLUMNS = 10_000;

/** A partition has its source's columns, a row number and perhaps a label, and must be read again. */
const ADDED_COLUMNS = 2;

export function checkColumnCount(count: number, file: string, purpose: 'read' | 'copy' = 'read'): void {
  if (count <= MAX_COLUMNS + (purpose === 'read' ? ADDED_COLUMNS : 0)) return;
  const problem = `There are ${formatCount(count)} columns; the limit is ${formatCount(MAX_COLUMNS)}.`;
  const fix = 'Check that each row is a record, or keep wide features in a list column of a Parquet file.';
  throw new InputError('too_many_columns', problem, fix, { file });
}

/** What a column that is read as text may hold. Each distinct value becomes a string. */
export interface TextLimit {
  values: number;
  cellBytes: number;
  /** Set if the values are classes. */
  labelOption?: string;
}

const TEXT_LIMIT: TextLimit = { values: 5_000_000, cellBytes: 2 << 20 };
/** Real data can have a session for every few rows. */
const ID_LIMIT: TextLimit = { ...TEXT_LIMIT, values: 2 ** 31 };

/** The limit is loose: spellings merge and rows are dropped before classes are counted exactly. */
export function textLimit(request: CodedRequest): TextLimit {
  if (request.as === 'id') return ID_LIMIT;
  const labelOption = request.as === 'text' && request.labelOption;
  return labelOption ? { values: 50 * MAX_CLASSES, cellBytes: 4096, labelOption } : TEXT_LIMIT;
}

export function checkText(column: string, limit: TextLimit, values: number, cellBytes: number): void {
  const fix = limit.labelOption
    ? tooManyClassesFix(limit.labelOption)
    : 'Check that it is the column you meant, and not a row id or free text.';
  if (values > limit.values) {
    const problem = `This column has more than ${formatCount(limit.values)} distinct values`;
    throw limit.labelOption
      ? new InputError(
          'too_many_classes',
          `${problem}; the limit is ${formatCount(MAX_CLASSES)} classes.`,
          fix,
          { column },
        )
      : new InputError('too_many_values', `${problem}, the limit for users and other text.`, fix, { column });
  }
  if (cellBytes > limit.cellBytes) {
    const problem = `This column has a cell of ${formatCount(cellBytes)} bytes; the limit is ${formatCount(limit.cellBytes)}.`;
    throw new InputError('cell_too_long', problem, fix, { column });
  }
}
