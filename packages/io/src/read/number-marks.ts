import { InputError, quote, quoteList, type Warning } from '@chronosplit/core/internal';
import type { Engine } from '../engine/engine';
import { literal } from '../engine/sql';
import { aggregateColumns } from './aggregate-columns';
import { findMarks, withoutMarks } from './missing-marks';
import type { SqlColumn } from './sql-column';

/**
 * SQL for a column's cells with a decimal point in place of any decimal comma. Every cast of text to a number uses
 * it.
 */
export function withPoints(column: SqlColumn): string {
  return column.marks === 'decimal-comma'
    ? `replace(${withoutMarks(column)}, ',', '.')`
    : withoutMarks(column);
}

const UNCLEAR = 'could be a decimal mark or a thousands separator';

export function refuseUnclearMarks({ name, marks }: SqlColumn): void {
  if (typeof marks !== 'object') return;
  const place = { column: name, value: marks.unclear };
  throw new InputError(
    'ambiguous_number',
    `A comma or point in this column ${UNCLEAR}.`,
    'Save it with decimal points and no thousands separators.',
    place,
  );
}

const SHAPES = {
  comma: '\\d*,\\d+([eE][+-]?\\d+)?',
  point: '\\d*\\.\\d+([eE][+-]?\\d+)?',
  commaGroup: '[1-9]\\d{0,2},\\d{3}',
  pointGroup: '[1-9]\\d{0,2}\\.\\d{3}',
  grouped: '[1-9]\\d{0,2}((\\.\\d{3})+,\\d+|(,\\d{3})+\\.\\d+|(,\\d{3}){2,})',
  whole: '\\d+|(?i:|na|n/a|#n/a|nan|null)',
};
type Survey = Record<keyof typeof SHAPES | 'filled', number> & { example: string | null };

/** A column with more words than this allows is text that happens to hold some numbers. */
const MIN_NUMBER_SHARE = 0.8;

/** Sets the `marks` of text columns. A comma is a decimal mark only if it is not the separator. */
export async function findNumberMarks(
  engine: Engine,
  rows: string,
  columns: readonly SqlColumn[],
  allowsCommas: boolean,
): Promise<Warning[]> {
  const cells = columns.map(({ sql }) => sql);
  const having = async (test: string) => {
    const found = await aggregateColumns<boolean>(engine, rows, cells, `bool_or(${test})`);
    return columns.filter((_, index) => found[index]);
  };
  const withCommas = await having("contains(cell, ',')");
  if (withCommas.length === 0) return [];
  const marked = [...new Set([...withCommas, ...(await having(matches(SHAPES.pointGroup)))])];
  // The markers that are found here hold only for these rows.
  const copies = marked.map((column) => ({ ...column }));
  await findMarks(engine, rows, copies);
  const surveys = await aggregateColumns<Survey>(engine, rows, copies.map(withoutMarks), survey());

  const isNumeric = (s: Survey) => s.comma + s.point + s.grouped + s.whole >= MIN_NUMBER_SHARE * s.filled;
  const provesCommas = (s: Survey) => s.comma > s.commaGroup;
  const provesPoints = (s: Survey) => s.point > s.pointGroup;
  const usesCommas = allowsCommas && surveys.some((s) => isNumeric(s) && provesCommas(s));
  marked.forEach((column, index) => {
    const s = surveys[index];
    if (!isNumeric(s)) return;
    const commasAreClear = s.comma === 0 || (usesCommas && (provesCommas(s) || s.point === 0));
    const pointsAreClear = s.point === 0 || !usesCommas || provesPoints(s);
    if (s.grouped || !commasAreClear || !pointsAreClear) column.marks = { unclear: s.example ?? '' };
    else if (s.comma) column.marks = 'decimal-comma';
  });

  const unclear = columns.flatMap(({ name, marks }) => (typeof marks === 'object' ? { name, ...marks } : []));
  if (unclear.length === 0) return [];
  const names = unclear.map(({ name }) => name);
  const message = `The mark in numbers such as ${quote(unclear[0].unclear)} ${UNCLEAR}, so these columns are text: ${quoteList(names)}. If they are numbers, save them with decimal points and no thousands separators.`;
  return [{ code: 'ambiguous_number', message, details: { columns: names } }];
}

const matches = (shape: string) => `regexp_full_match(cell, ${literal(`\\s*[+-]?(${shape})\\s*`)})`;

function survey(): string {
  const counts = Object.entries(SHAPES).map(
    ([name, shape]) => `"${name}": count(nullif(${matches(shape)}, false))`,
  );
  const least = (shape: string) => `min(if(${matches(shape)}, cell, NULL))`;
  const example = `coalesce(${[SHAPES.grouped, SHAPES.pointGroup, SHAPES.comma].map(least)})`;
  return `{${counts}, filled: count(cell), example: ${example}}`;
}
