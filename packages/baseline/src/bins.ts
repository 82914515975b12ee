import { compareCodePoints, indexAll, MISSING, type TextColumn } from '@chronosplit/core/internal';

/** Numbers, with NaN for missing, or categories. */
export type Feature = Float64Array | TextColumn;

/** Each number is in the bin after the edges below it; each of the categories is a bin. */
export type Bins = { edges: Float64Array } | { categories: string[] };

/** The bin of a rare or unseen category, which says nothing about the class. */
export const UNKNOWN_BIN = 0;
const MISSING_BIN = 1;
const FIRST_BIN = 2;
const MAX_QUANTILES = 32;
const MAX_CATEGORIES = 1000;

export function binCount(bins: Bins): number {
  return FIRST_BIN + ('edges' in bins ? bins.edges.length + 1 : bins.categories.length);
}

export function chooseBins(feature: Feature, sample: Int32Array): Bins {
  return 'codes' in feature
    ? { categories: commonCategories(feature) }
    : { edges: quantileEdges(feature, sample) };
}

/** Bins of about equal size; a value that would fill one, like the 0 of a sparse column, gets its own. */
function quantileEdges(feature: Float64Array, sample: Int32Array): Float64Array {
  const sorted = new Float64Array(sample)
    .map((row) => feature[row])
    .filter(Number.isFinite)
    .sort();
  const size = sorted.length / Math.min(MAX_QUANTILES, Math.ceil(2 * Math.cbrt(sorted.length)));
  const edges: number[] = [];
  for (let binStart = 0, from = 0, to = 1; from < sorted.length; from = to++) {
    while (to < sorted.length && sorted[to] === sorted[from]) to++;
    if (from > 0 && (from - binStart >= size || to - from >= size)) {
      edges.push(sorted[from - 1] / 2 + sorted[from] / 2);
      binStart = from;
    }
  }
  return Float64Array.from(edges);
}

/** Leaves out values seen once, so a column of ids costs no memory and carries no evidence. */
function commonCategories({ codes, values }: TextColumn): string[] {
  const counts = new Int32Array(values.length);
  for (let row = 0; row < codes.length; row++) if (codes[row] !== MISSING) counts[codes[row]]++;
  return [...values.keys()]
    .filter((code) => counts[code] > 1)
    .sort((a, b) => counts[b] - counts[a] || compareCodePoints(values[a], values[b]))
    .slice(0, MAX_CATEGORIES)
    .map((code) => values[code]);
}

export function binNumbers(edges: Float64Array, feature: Float64Array, into: Uint16Array): void {
  const padded = new Float64Array(2 ** (32 - Math.clz32(edges.length))).fill(Number.POSITIVE_INFINITY);
  padded.set(edges);
  const [firstBin, missingBin] = [FIRST_BIN, MISSING_BIN];
  for (let row = 0; row < feature.length; row++) {
    const value = feature[row];
    // A binary search by arithmetic, as each branch would be unpredictable.
    let below = 0;
    for (let step = padded.length >> 1; step > 0; step >>= 1)
      below += step & (0 - +(padded[below + step - 1] < value));
    into[row] = Number.isFinite(value) ? firstBin + below : missingBin;
  }
}

export function binCategories(categories: string[], { codes, values }: TextColumn, into: Uint16Array): void {
  const binOf = indexAll(values, categories).map((at) => (at === MISSING ? UNKNOWN_BIN : FIRST_BIN + at));
  for (let row = 0; row < codes.length; row++)
    into[row] = codes[row] === MISSING ? MISSING_BIN : binOf[codes[row]];
}
