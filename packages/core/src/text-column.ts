import { cellText, compareCodePoints } from './text';

export const MISSING = -1;

/** Text as dictionary codes: row `i` holds `values[codes[i]]`, or nothing when its code is `MISSING`. */
export interface TextColumn {
  codes: Int32Array;
  values: string[];
}

export interface Dictionary {
  /** Distinct normalised texts in code point order. */
  values: string[];
  /** For each cell given, its index in `values`, or `MISSING`. */
  codeOf: Int32Array;
}

/** Normalises distinct cells, merging those that then read the same. */
export function buildDictionary(cells: readonly unknown[]): Dictionary {
  const texts = cells.map(cellText);
  const present: number[] = [];
  for (let i = 0; i < texts.length; i++) if (texts[i] !== null) present.push(i);
  present.sort((a, b) => compareCodePoints(texts[a] as string, texts[b] as string));

  const values: string[] = [];
  const codeOf = new Int32Array(cells.length).fill(MISSING);
  for (const i of present) {
    if (texts[i] !== values.at(-1)) values.push(texts[i] as string);
    codeOf[i] = values.length - 1;
  }
  return { values, codeOf };
}

/** A column as its distinct cells, as they are stored: row `i` holds `cells[indexes[i]]`. */
export interface DistinctCells {
  cells: unknown[];
  indexes: Int32Array;
}

export function distinctCells(cells: ArrayLike<unknown>): DistinctCells {
  const distinct = new Map<unknown, number>();
  const indexes = new Int32Array(cells.length);
  for (let row = 0; row < indexes.length; row++) {
    let index = distinct.get(cells[row]);
    if (index === undefined) {
      index = distinct.size;
      distinct.set(cells[row], index);
    }
    indexes[row] = index;
  }
  return { cells: [...distinct.keys()], indexes };
}

/** Overwrites `indexes`, which becomes the column's codes. */
export function toTextColumn({ cells, indexes }: DistinctCells): TextColumn {
  const { values, codeOf } = buildDictionary(cells);
  return { values, codes: recode(indexes, codeOf) };
}

export const encodeText = (cells: ArrayLike<unknown>): TextColumn => toTextColumn(distinctCells(cells));

/** Replaces each code that is not `MISSING` by `newCodeOf[code]`, in place. */
export function recode(codes: Int32Array, newCodeOf: Int32Array): Int32Array {
  if (newCodeOf.every((code, old) => code === old)) return codes;
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] !== MISSING) codes[row] = newCodeOf[codes[row]];
  }
  return codes;
}

/** For each of `values`, its index in `within`, or `MISSING`. */
export function indexAll(values: readonly string[], within: readonly string[]): Int32Array {
  const positions = new Map<string, number>();
  for (let i = 0; i < within.length; i++) positions.set(within[i], i);
  return Int32Array.from(values, (value) => positions.get(value) ?? MISSING);
}

export function textAt({ codes, values }: TextColumn, row: number): string | null {
  return codes[row] === MISSING ? null : values[codes[row]];
}

/** Quicker than `includes`, which reads shared memory one atomic load at a time. */
export function hasMissing(codes: Int32Array): boolean {
  let signs = 0;
  for (let row = 0; row < codes.length; row++) signs |= codes[row];
  return signs < 0;
}
