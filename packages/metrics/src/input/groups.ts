import {
  compareCodePoints,
  formatCount,
  InputError,
  indexAll,
  MISSING,
  msg,
  option,
  orderClasses,
  requireColumn,
  type TextColumn,
} from '@chronosplit/core/internal';
import type { Grouping } from '../counts';

/** A way to slice some rows, and each row's group. */
export interface GroupedRows extends Grouping {
  codes: Int32Array;
}

const MAX_GROUPS = 1000;
/** A column of numbers with more values than this is cut at its quartiles. */
const MAX_NUMBER_GROUPS = 20;

/** The columns that `by` names, each once and in order. */
export function byColumns(names: readonly string[], by: readonly string[] = []): string[] {
  return [...new Set(by.map((name) => requireColumn(names, name, 'by')))].sort(compareCodePoints);
}

/** A group for each value that occurs, in order, and last one for the rows that have none. */
export function groupByText(column: string, { codes, values }: TextColumn): GroupedRows {
  const occurs = new Uint8Array(values.length + 1);
  for (let row = 0; row < codes.length; row++) occurs[codes[row] - MISSING] = 1;
  const used = orderClasses(values.filter((_, code) => occurs[code - MISSING]));
  if (used.length > MAX_GROUPS) {
    throw new InputError(
      'too_many_values',
      msg`This column has ${formatCount(used.length)} values; ${option('by')} makes at most ${formatCount(MAX_GROUPS)} slices of one.`,
      "Give a coarser column. Each user's scores are in metrics.json already.",
      { column },
    );
  }
  const codeOf = indexAll(values, used);
  const groups = [...used, ...(occurs[0] ? [null] : [])].map((value) => ({ value }));
  return { column, groups, codes: codes.map((code) => (code === MISSING ? used.length : codeOf[code])) };
}

/** Undefined unless the column holds only numbers, and many. The ranges are those of pandas' `qcut`. */
export function groupByQuartile(
  column: string,
  { numbers, missing }: { numbers: Float64Array; missing: Uint8Array },
): GroupedRows | undefined {
  const hasWord = numbers.some((value, row) => Number.isNaN(value) && !missing[row]);
  if (hasWord) return undefined;
  const sorted = numbers.filter((_, row) => !missing[row]).sort();
  let distinct = 0;
  for (let i = 0; i < sorted.length && distinct <= MAX_NUMBER_GROUPS; i++)
    distinct += +(sorted[i] !== sorted[i - 1]);
  if (distinct <= MAX_NUMBER_GROUPS) return undefined;

  const quartile = (index: number) => {
    const position = (index * (sorted.length - 1)) / 4;
    const below = sorted[Math.floor(position)];
    return below + (position % 1) * (sorted[Math.ceil(position)] - below);
  };
  // Where a quarter of the rows share the least value, that value is a range of its own.
  const highs = [...new Set([1, 2, 3, 4].map(quartile))];
  const bounds = [sorted[0], ...highs];
  const spell = spellingFor(bounds);
  const groups: Grouping['groups'] = highs.map((high, index) => {
    const low = bounds[index];
    return { value: `${index ? '(' : '['}${spell(low)}, ${spell(high)}]`, low, high };
  });
  const codes = new Int32Array(numbers.length);
  for (let row = 0; row < codes.length; row++) {
    if (missing[row]) codes[row] = highs.length;
    else while (numbers[row] > highs[codes[row]]) codes[row]++;
  }
  return { column, groups: sorted.length < numbers.length ? [...groups, { value: null }] : groups, codes };
}

/** With as few digits, from four up, as keep the bounds apart. */
function spellingFor(bounds: readonly number[]): (bound: number) => string {
  for (let digits = 4; ; digits++) {
    const spell = (bound: number) =>
      String(Number.isInteger(bound) ? bound : Number(bound.toPrecision(digits)));
    if (new Set(bounds.map(spell)).size === new Set(bounds).size) return spell;
  }
}
