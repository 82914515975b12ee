// Missing-value markers, or "marks". A text file has no null, so R writes NA, Postgres \N and Excel #N/A.
import {
  type CodedRequest,
  FIRST_READING_VERSION,
  InputError,
  msg,
  option,
  parseDecimal,
  quote,
} from '@chronosplit/core/internal';
import type { Engine } from '../engine/engine';
import { isFloatType, isIntegerType, literal, textList } from '../engine/sql';
import type { ReadOptions } from '../formats/source';
import { columnGroups, MAX_STACKED_COLUMNS, stackCells } from './aggregate-columns';
import { type Relation, rawCells } from './relation';
import type { SqlColumn } from './sql-column';

export interface MissingMarks {
  cells: readonly string[];
  /** Whether the user listed them. If so, they apply to labels too. */
  areGiven: boolean;
}

const POSTGRES_NULL = '\\N';
/** Not in every letter case: `Na` and `Nan` are words. */
export const USUAL_MARKS = ['NA', 'N/A', 'n/a', '#N/A', 'NaN', 'nan', 'null', 'NULL', POSTGRES_NULL];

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

/** A mark such as -999 is the same cell in a workbook, JSON or Parquet, which store it as a number. */
export function marksOfType(
  type: string,
  marks?: MissingMarks,
): Pick<SqlColumn, 'missingMarks' | 'missingNumbers'> {
  if (type === 'VARCHAR') return { missingMarks: marks };
  const isNumber = isIntegerType(type) || isFloatType(type) || /^DECIMAL\(.*\)$/.test(type);
  return {
    missingNumbers: isNumber
      ? marks?.cells.filter((mark) => /^-?\d*\.?\d+(e[+-]?\d+)?$/i.test(mark))
      : undefined,
  };
}

/** The relation with null for the `missingNumbers` of its columns. */
export function withoutMissingNumbers(relation: Relation, columns: readonly SqlColumn[]): Relation {
  const replaced = columns.flatMap(({ sql, missingNumbers }) => {
    if (!missingNumbers?.length) return [];
    const names = relation.invalidCount ? [sql, rawCells(sql)] : [sql];
    return names.map((cell) => `if(${cell} IN (${missingNumbers}), NULL, ${cell}) AS ${cell}`);
  });
  if (replaced.length === 0) return relation;
  const cleared = (rows: string) => `(SELECT * REPLACE (${replaced}) FROM ${rows})`;
  return {
    ...relation,
    sql: cleared(relation.sql),
    around: (first, last) => cleared(relation.around(first, last)),
  };
}

/** Finds which marks each column has, so that the many columns that have none need no SQL for them. */
export async function findMarks(
  engine: Engine,
  relation: string,
  columns: readonly SqlColumn[],
): Promise<void> {
  const unknown = columns.filter((column) => column.missingMarks?.cells.length && !column.foundMarks);
  const marks = unknown[0]?.missingMarks?.cells ?? [];
  // A number starts with a character from - to 9, so two comparisons rule out most cells.
  const mayBeMark = marks.some((mark) => mark >= '-' && mark < ':') ? 'true' : "(cell < '-' OR cell >= ':')";
  for (const some of columnGroups(unknown, MAX_STACKED_COLUMNS)) {
    const found = await engine.rows<{ position: number; cell: string }>(`
      SELECT DISTINCT * FROM ${stackCells(
        relation,
        some.map(({ sql }) => sql),
      )}
      WHERE CASE WHEN ${mayBeMark} THEN list_contains(${textList(marks)}, trim(cell)) END`);
    for (const column of some) column.foundMarks = [];
    for (const { position, cell } of found) some[position].foundMarks?.push(cell);
  }
}

/** The column's cells, with null for each mark. `findMarks` must have looked at it. */
export function withoutMarks({ name, sql, missingMarks, foundMarks }: SqlColumn): string {
  if (missingMarks?.cells.length && !foundMarks) throw new Error(`The marks of ${name} were not looked for`);
  if (!foundMarks?.length) return sql;
  return `(CASE ${sql} ${foundMarks.map((mark) => `WHEN ${literal(mark)} THEN NULL`).join(' ')} ELSE ${sql} END)`;
}

type Cell = string | number | null;

/** A column's distinct cells, with null for those that mean "missing" in the role that `request` gives the column. */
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
    msg`Give ${option('naValues', [...new Set(found)])} if it means missing, or ${option('naValues', [])} if it is a class.`,
    { column: name, value: mark },
  );
}

function isNumberOrFlag(cell: Cell): boolean {
  const text = String(cell ?? '').trim();
  return /^(|true|false)$/i.test(text) || !Number.isNaN(parseDecimal(text.replace(',', '.')));
}
