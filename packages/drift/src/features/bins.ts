import { isMissingValue, type TextColumn } from '@chronosplit/core/internal';

const DECILES = 10;
const MAX_CATEGORIES = 20;

export type FeatureColumn = Float64Array | TextColumn;

/** Bin 0 is for missing values. */
export interface Binning {
  binCount: number;
  binsOf(values: Float64Array): Uint8Array;
}

/**
 * Gives a function that reads some rows as numbers: a text by its code, and a missing value as NaN. Each result is a
 * view of `buffer`.
 */
export function valueReader(column: FeatureColumn, buffer: Float64Array): (rows: Int32Array) => Float64Array {
  if (column instanceof Float64Array)
    return (rows) => takeNumbers(column, rows, buffer.subarray(0, rows.length));
  const { codes, values: texts } = column;
  // Shifted by one, so that `MISSING` has a place.
  const numberOf = Float64Array.from([null, ...texts], (text, at) =>
    isMissingValue(text) ? Number.NaN : at - 1,
  );
  return (rows) => {
    const values = buffer.subarray(0, rows.length);
    for (let i = 0; i < rows.length; i++) values[i] = numberOf[codes[rows[i]] + 1];
    return values;
  };
}

function takeNumbers(column: Float64Array, rows: Int32Array, values: Float64Array): Float64Array {
  for (let i = 0; i < rows.length; i++) {
    const value = column[rows[i]];
    // Zero times an infinity is NaN.
    values[i] = value + 0 * value;
  }
  return values;
}

/**
 * Bins `(low, high]` between the reference's deciles. A value that is two deciles or more gets a bin to itself, or a
 * column of mostly one value could change unnoticed.
 */
export function numericBins(reference: Float64Array): Binning {
  const sorted = reference.toSorted();
  // NaN sorts last.
  const size = sorted.findLastIndex((value) => !Number.isNaN(value)) + 1;
  const edges = new Float64Array(DECILES - 1).map((_, k) => sorted[Math.floor(((k + 1) * size) / DECILES)]);
  const parted = edges.map((edge, k) =>
    edge !== edges[k - 1] && edge === edges[k + 1] ? justBelow(edge) : edge,
  );
  return { binCount: DECILES + 1, binsOf: (values) => binNumbers(values, parted) };
}

const justBelow = (value: number) => value - Math.max(Math.abs(value) * Number.EPSILON, Number.MIN_VALUE);

function binNumbers(values: Float64Array, edges: Float64Array): Uint8Array {
  const bins = new Uint8Array(values.length);
  const [a, b, c, d, e, f, g, h, k] = edges;
  for (let i = 0; i < values.length; i++) {
    const x = values[i];
    // Counted and not searched for: each branch of a search would be unpredictable.
    const above =
      +(x > a) + +(x > b) + +(x > c) + +(x > d) + +(x > e) + +(x > f) + +(x > g) + +(x > h) + +(x > k);
    bins[i] = above + +!Number.isNaN(x);
  }
  return bins;
}

/** A bin for each of the reference's commonest codes, and one for all others. */
export function categoryBins(reference: Float64Array, codeCount: number): Binning {
  const sizes = new Int32Array(codeCount);
  for (const code of reference) if (code >= 0) sizes[code]++;
  const common = [...sizes.keys()].filter((code) => sizes[code]);
  // A value seen once in a column of ids or free text says nothing about the next fold.
  const kept = common.length > MAX_CATEGORIES ? common.filter((code) => sizes[code] > 1) : common;
  kept.sort((a, b) => sizes[b] - sizes[a] || a - b);
  const binOf = new Uint8Array(codeCount).fill(1);
  for (const [rank, code] of kept.slice(0, MAX_CATEGORIES).entries()) binOf[code] = 2 + rank;
  return {
    binCount: 2 + MAX_CATEGORIES,
    binsOf(values) {
      const bins = new Uint8Array(values.length);
      for (let i = 0; i < values.length; i++) if (values[i] >= 0) bins[i] = binOf[values[i]];
      return bins;
    },
  };
}

export function histogram(bins: Uint8Array, binCount: number): Int32Array {
  const counts = new Int32Array(binCount);
  for (let i = 0; i < bins.length; i++) counts[bins[i]]++;
  return counts;
}
