import {
  type CodedRequest,
  type ColumnPlan,
  type ColumnRequest,
  type ColumnRequests,
  cellText,
  columnParts,
  encodeCells,
  FIRST_READING_VERSION,
  gather,
  InputError,
  joinCells,
  listRequests,
  MISSING,
  type TextRequest,
  type TimeOptions,
  type TimeRequest,
} from '@chronosplit/core/internal';
import { allFinished } from '../all-finished';
import { isFloatType, isIntegerType, literal, TIMESTAMPTZ } from '../engine/sql';
import { inPieces } from '../engine/vectors';
import { columnGroups } from './aggregate-columns';
import { surveyTimes } from './batches';
import { listCells } from './distinct-cells';
import type { FileTable } from './file-table';
import type { KeyTable } from './key-table';
import { textLimit } from './limits';
import { dropMarks, withoutMarks } from './missing-marks';
import { refuseUnclearMarks, withPoints } from './number-marks';
import { asText, type SqlColumn } from './sql-column';

/** The forms in which DuckDB hands over a column of times. */
export type TimeForm = 'instants' | 'wall-clock' | 'nanoseconds' | 'integers' | 'floats' | 'text';

/** How the chunks of a request's `select` become its part of a batch. */
export type Decoding =
  | { form: 'booleans' | 'small-ids' }
  | { form: 'keys'; table: KeyTable }
  | { form: 'floats'; widths: (4 | 8)[] }
  | { form: 'missing'; words: 'usual' | 'first-version' | 'none' }
  | {
      form: 'times';
      column: string;
      options: TimeOptions & { readingVersion?: number };
      stored: TimeForm | { names: string[]; parts: { values: string[]; table: KeyTable }[] };
    };

export type FileColumnPlan = ColumnPlan & { select: string[]; decoding: Decoding };

/** How to read some columns of a table. It is plain data, so that another thread can follow it. */
export interface BatchPlan<Requests extends ColumnRequests> {
  /** What the codes of each text column stand for. */
  values: { [Key in keyof Requests]: ValuesOf<Requests[Key]> };
  columns: FileColumnPlan[];
}
type ValuesOf<Request> = Request extends { as: infer As }
  ? 'text' extends As
    ? string[]
    : undefined
  : undefined;

type Planned = Omit<FileColumnPlan, 'key' | 'as'>;

export async function planBatches<Requests extends ColumnRequests>(
  table: FileTable,
  requests: Requests,
): Promise<BatchPlan<Requests>> {
  const columns = await allFinished(
    listRequests(requests).map(async ({ key, request }) => ({
      key,
      as: request.as,
      ...(await planColumn(table, request)),
    })),
  );
  const values = Object.fromEntries(columns.map(({ key, values }) => [key, values]));
  return { values: values as BatchPlan<Requests>['values'], columns };
}

async function planColumn(table: FileTable, request: ColumnRequest): Promise<Planned> {
  switch (request.as) {
    case 'number':
      return planNumbers(await measurements(table, [request.column]));
    case 'numbers':
      return planNumbers(await measurements(table, request.columns));
    case 'missing':
      return planMissing(await measurements(table, request.columns), table.readingVersion);
    case 'time':
      return planTimes(table, request);
    default:
      return (await planUnlisted(table, request)) ?? planCodes(table, request);
  }
}

/** The usual marks are no numbers anyway, and `isMissingValue` knows them, so only given ones are looked for. */
async function measurements(table: FileTable, names: readonly string[]): Promise<SqlColumn[]> {
  const columns = names.map((name) => table.column(name));
  if (columns.some(({ missingMarks }) => missingMarks?.areGiven)) return table.columnsWithMarks(names);
  return columns.map((column) => ({ ...column, missingMarks: undefined, foundMarks: undefined }));
}

function planNumbers(columns: readonly SqlColumn[]): Planned {
  const widths = columns.map(({ type }) => (type === 'FLOAT' ? 4 : 8));
  const select = columns.map((column) => {
    refuseUnclearMarks(column);
    const number = `try_cast(${withPoints(column)} AS ${column.type === 'FLOAT' ? 'FLOAT' : 'DOUBLE'})`;
    // DuckDB alone takes 1_000 for a number.
    return column.type === 'VARCHAR' ? `if(contains(${column.sql}, '_'), NULL, ${number})` : number;
  });
  return { select, decoding: { form: 'floats', widths }, width: columns.length };
}

/** DuckDB limits the depth of an expression. */
const MAX_TERMS = 250;

function planMissing(columns: readonly SqlColumn[], readingVersion: number): Planned {
  const areGiven = columns.some(({ missingMarks }) => missingMarks?.areGiven);
  const floats = columns.filter(({ type }) => isFloatType(type));
  const tests = columns
    .filter(({ type }) => !isFloatType(type))
    .map((column) => `${withoutMarks(column)} IS NULL`);
  // Zero times a finite number is zero, and anything else gives NaN or null. Comparing floats costs far more.
  for (const some of columnGroups(floats, MAX_TERMS))
    tests.push(`isfinite(${some.map(({ sql }) => `${sql} * 0`).join(' + ')}) IS NOT TRUE`);
  // A cell that ends in a digit is no word for "missing", so most are never handed over.
  const texts = columns
    .filter(({ type }) => type === 'VARCHAR')
    .map(({ sql }) => inPieces(`if(ascii(right(${sql}, 1)) BETWEEN 48 AND 57, NULL, ${sql})`));
  const words = areGiven ? 'none' : readingVersion === FIRST_READING_VERSION ? 'first-version' : 'usual';
  return { select: [tests.join(' OR '), ...texts], decoding: { form: 'missing', words } };
}

/** Booleans are their own flags, and small whole numbers their own ids. */
async function planUnlisted(table: FileTable, { as, column }: CodedRequest): Promise<Planned | undefined> {
  if (as !== 'flag' && as !== 'id') return undefined;
  const { sql, type } = table.column(column);
  if (as === 'flag')
    return type === 'BOOLEAN'
      ? { select: [`coalesce(${sql}, false)`], decoding: { form: 'booleans' } }
      : undefined;
  if (!isIntegerType(type)) return undefined;
  // Parquet's statistics usually answer these without reading a row.
  if ((await table.hasRowWhere(`${sql} < 0`)) || (await table.hasRowWhere(`${sql} > ${2 ** 31 - 1}`)))
    return undefined;
  return { select: [`coalesce(${sql}::INTEGER, ${MISSING})`], decoding: { form: 'small-ids' } };
}

async function planCodes(table: FileTable, request: CodedRequest): Promise<Planned> {
  const { select, keys, values } = await listCodes(table, request);
  return {
    select: [select],
    decoding: { form: 'keys', table: keys },
    values: request.as === 'text' ? values : undefined,
  };
}

async function listCodes(table: FileTable, request: CodedRequest) {
  const columns = columnParts(table.columnNames, request.column).map((name) => table.column(name));
  const { among } = request as Partial<TextRequest>;
  const listing = await listCells(table.engine, table.relation.sql, columns, textLimit(request), among);
  const parts = await withRowOfValue(table, () =>
    listing.cells.map((cells, index) => dropMarks(cells, columns[index], request)),
  );
  const cells =
    parts.length === 1
      ? parts[0]
      : parts[0].map((_, index) => joinCells(parts.map((part) => cellText(part[index]))));
  const { values, codeOf } = encodeCells(request, cells);
  return {
    select: listing.select,
    keys: { ...listing.table, codes: gather(codeOf, listing.table.codes) },
    values,
  };
}

/** Adds to an error about a distinct value the first row that has that value. */
async function withRowOfValue<Result>(table: FileTable, work: () => Result): Promise<Result> {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { column = '', value = null } = error.place;
    const [{ rowId }] = await table.engine.rows<{ rowId: number }>(
      `SELECT min(row_id) AS "rowId" FROM ${table.relation.sql} WHERE ${table.column(column).sql} = ${literal(value)}`,
    );
    return table.withErrorLocation(() => Promise.reject(error.at({ rowId })));
  }
}

/** A date in the last row may be the only one that says whether those in the first are day-first. */
async function planTimes(table: FileTable, { column, timezone, timeFormat }: TimeRequest): Promise<Planned> {
  const names = columnParts(table.columnNames, column);
  const { select, stored, isPlain } =
    names.length > 1 ? await planTimeParts(table, names) : await planStoredTimes(table, table.column(column));
  const options = { timezone, timeFormat, readingVersion: table.readingVersion };
  const decoding = { form: 'times', column, options, stored } as const;
  if (isPlain || /%|^epoch/.test(timeFormat ?? '')) return { select, decoding };
  const conventions = await surveyTimes(table.engine, select, decoding, table.range());
  return {
    select,
    decoding: { ...decoding, options: { ...options, timeFormat: timeFormat ?? conventions.order } },
    conventions,
  };
}

async function planTimeParts(table: FileTable, names: string[]) {
  const listed = await allFinished(names.map((column) => listCodes(table, { as: 'text', column })));
  const parts = listed.map(({ values, keys }) => ({ values, table: keys }));
  return { select: listed.map(({ select }) => select), stored: { names, parts }, isPlain: false };
}

/** Stored values are passed on as they are. A column `isPlain` if none of its cells can be read in two ways. */
async function planStoredTimes(table: FileTable, column: SqlColumn) {
  const { sql, type } = column;
  const plan = (stored: TimeForm, select: string, isPlain: boolean) => ({
    stored,
    select: [select],
    isPlain,
  });
  if (type === TIMESTAMPTZ) return plan('instants', sql, true);
  // The value stored under a null is arbitrary, and must not count as a time that a clock change skips.
  if (/^(DATE|TIMESTAMP(_M?S)?)$/.test(type))
    return plan('wall-clock', `coalesce(try_cast(${sql} AS TIMESTAMP), 'infinity')`, true);
  if (type === 'TIMESTAMP_NS') return plan('nanoseconds', sql, true);
  if (isIntegerType(type)) return plan('integers', `try_cast(${sql} AS BIGINT)`, false);
  if (isFloatType(type)) return plan('floats', `${sql}::DOUBLE`, false);
  const text = asText(column);
  return plan('text', inPieces(text), !(await table.hasRowWhere(`${text} NOT LIKE '____-__-%'`)));
}
