import { compareCodePoints, gather, indexAll, MISSING, type TextColumn } from '@chronosplit/core/internal';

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

/** `sample` holds indexes into `rows`, which are positions in the feature. */
export function chooseBins(feature: Feature, rows: Uint32Array, sample: Int32Array): Bins {
  return 'codes' in feature
    ? { categories: commonCategories(feature, rows) }
    : { edges: quantileEdges(gather(feature, gather(rows, sample))) };
}

/** Bins of about equal size; a value that would fill one, like the 0 of a sparse column, gets its own. */
function quantileEdges(sample: Float64Array): Float64Array {
  const sorted = sample.filter(Number.isFinite).sort();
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
function commonCategories({ codes, values }: TextColumn, rows: Uint32Array): string[] {
  const counts = new Int32Array(values.length);
  for (let i = 0; i < rows.length; i++) if (codes[rows[i]] !== MISSING) counts[codes[rows[i]]]++;
  return [...values.keys()]
    .filter((code) => counts[code] > 1)
    .sort((a, b) => counts[b] - counts[a] || compareCodePoints(values[a], values[b]))
    .slice(0, MAX_CATEGORIES)
    .map((code) => values[code]);
}

const GRID_CELLS = 4096;

/** An even grid over the edges says where to start counting them. A binary search takes nearly three times as long. */
export function binNumbers(
  edges: Float64Array,
  feature: Float64Array,
  rows: Uint32Array,
  into: Uint16Array,
): void {
  // Halves, since the difference of two floats can overflow.
  const lowest = edges[0] / 2;
  const scale = (GRID_CELLS - 2) / (edges[edges.length - 1] / 2 - lowest);
  // It never falls as the value rises, so an edge in an earlier cell is below the value.
  const cellOf = (value: number) => Math.min(GRID_CELLS, Math.max(0, (value / 2 - lowest) * scale + 1)) | 0;
  const edgesBefore = new Uint8Array(GRID_CELLS + 1);
  for (const [index, edge] of edges.entries()) edgesBefore.fill(index + 1, cellOf(edge) + 1);
  const limits = Float64Array.of(...edges, Number.POSITIVE_INFINITY);
  for (let i = 0; i < rows.length; i++) {
    const value = feature[rows[i]];
    let below = edgesBefore[cellOf(value)];
    while (limits[below] < value) below++;
    into[i] = Number.isFinite(value) ? FIRST_BIN + below : MISSING_BIN;
  }
}

export function binCategories(
  categories: string[],
  { codes, values }: TextColumn,
  rows: Uint32Array,
  into: Uint16Array,
): void {
  const binOf = indexAll(values, categories).map((at) => (at === MISSING ? UNKNOWN_BIN : FIRST_BIN + at));
  for (let i = 0; i < rows.length; i++)
    into[i] = codes[rows[i]] === MISSING ? MISSING_BIN : binOf[codes[rows[i]]];
}
