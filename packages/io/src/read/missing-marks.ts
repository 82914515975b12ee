// A text file has no null, so R writes NA in its place, Postgres \N and Excel #N/A.
import { type CodedRequest, FIRST_READING_VERSION, InputError, parseDecimal, quote } from '@chronosplit/core';
import { textList } from '../engine/sql';
import type { ReadOptions } from '../formats/source';
import type { SqlColumn } from './sql-column';

export interface MissingMarks {
  cells: readonly string[];
  /** The user listed them, so they hold for labels too. */
  areGiven: boolean;
}

const POSTGRES_NULL = '\\N';
/** Not in every letter case: `Na` and `Nan` are words. */
const USUAL_MARKS = ['NA', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'null', 'NULL', POSTGRES_NULL];

/** The marks of a table's text columns. Only CSV and workbooks have any by default. */
export function chooseMarks(
  { naValues, readingVersion }: ReadOptions,
  isSheet: boolean,
): MissingMarks | undefined {
  if (naValues) {
    // pandas writes -999 as -999.0 in a column of floats.
    const cells = naValues.flatMap((mark) => (/^-?\d+$/.test(mark) ? [mark, `${mark}.0`] : mark));
    return { cells, areGiven: true };
  }
  return isSheet && readingVersion !== FIRST_READING_VERSION
    ? { cells: USUAL_MARKS, areGiven: false }
    : undefined;
}

/** The column's cells, with null for each mark. */
export function withoutMarks({ sql, missingMarks }: SqlColumn): string {
  if (!missingMarks?.cells.length) return sql;
  const isListed = `list_contains(${textList(missingMarks.cells)}, trim(${sql}))`;
  // Most cells are numbers, which two comparisons rule out unless a mark starts like one.
  const startsLikeNumber = missingMarks.cells.some((mark) => mark >= '-' && mark < ':');
  const test = startsLikeNumber ? isListed : `(${sql} < '-' OR ${sql} >= ':') AND ${isListed}`;
  return `(CASE WHEN ${test} THEN NULL ELSE ${sql} END)`;
}

type Cell = string | number | null;

/** A column's distinct cells, with null for those that mean "missing" in the part that `request` gives it. */
export function dropMarks(cells: Cell[], { name, missingMarks }: SqlColumn, request: CodedRequest): Cell[] {
  if (!missingMarks || request.as === 'choice') return cells;
  const { role = 'name', classes = [] } = request.as === 'text' ? request : { role: 'feature' };
  const isName = (mark: string) => (missingMarks.areGiven ? mark === 'NA' : mark !== POSTGRES_NULL);
  const marks = new Set(
    missingMarks.cells.filter((mark) => !classes.includes(mark) && !(role === 'name' && isName(mark))),
  );
  const isMark = (cell: Cell) => typeof cell === 'string' && marks.has(cell.trim());
  const kept = cells.map((cell) => (isMark(cell) ? null : cell));
  const mayBeClass = role === 'label' || (role === 'target' && !kept.every(isNumberOrFlag));
  const mark = mayBeClass && !missingMarks.areGiven ? (cells.find(isMark) as string | undefined) : undefined;
  if (mark === undefined) return kept;
  const found = cells.filter(isMark).map((cell) => String(cell).trim());
  throw new InputError(
    'ambiguous_label',
    `${quote(mark.trim())} could be a class, or mean that the row has no label.`,
    `Give --na-values '${[...new Set(found)]}' if it means missing, or --na-values '' if it is a class.`,
    { column: name, value: mark },
  );
}

function isNumberOrFlag(cell: Cell): boolean {
  const text = String(cell ?? '').trim();
  return /^(|true|false)$/i.test(text) || !Number.isNaN(parseDecimal(text.replace(',', '.')));
}
