import { isMissingValue, MISSING, type TextColumn } from '@chronosplit/core';

/** A PSI above this is marked. */
export const PSI_MARK = 0.2;
/** Stands in for a smaller share, since an empty bin would make PSI infinite. */
const LEAST_SHARE = 1e-4;
const DECILES = 10;
const MOST_CATEGORIES = 20;

export type FeatureColumn = Float64Array | TextColumn;

export interface FeatureDrift {
  name: string;
  kind: 'numeric' | 'categorical';
  /** For each fold; null if it has no windows to compare. */
  psi: (number | null)[];
}

/** The population stability index of two histograms; null if one is empty. */
export function psi(reference: readonly number[], current: readonly number[]): number | null {
  const [before, now] = [reference, current].map((counts) => counts.reduce((sum, count) => sum + count, 0));
  if (!before || !now) return null;
  return reference.reduce((sum, count, bin) => {
    const [p, q] = [Math.max(count / before, LEAST_SHARE), Math.max(current[bin] / now, LEAST_SHARE)];
    return sum + (q - p) * Math.log(q / p);
  }, 0);
}

/** One feature's PSI in each set of its rows, with bins fixed by the rows of the reference. */
export function featureDrift(
  name: string,
  column: FeatureColumn,
  rowsOfFolds: readonly Int32Array[],
  reference: number,
): FeatureDrift {
  const isNumeric = column instanceof Float64Array;
  const histogram = isNumeric
    ? numericBins(column, rowsOfFolds[reference])
    : categoryBins(column, rowsOfFolds[reference]);
  const counts = rowsOfFolds.map(histogram);
  const kind = isNumeric ? 'numeric' : 'categorical';
  return { name, kind, psi: counts.map((current) => psi(counts[reference], current)) };
}

type Histogram = (rows: Int32Array) => number[];

/**
 * Bins `(low, high]` between the reference's deciles, and one for missing values. A value that is two
 * deciles or more gets a bin to itself, or a column of mostly one value could change unnoticed.
 */
function numericBins(values: Float64Array, reference: Int32Array): Histogram {
  const finite = new Float64Array(reference.length);
  let size = 0;
  for (let i = 0; i < reference.length; i++) {
    if (Number.isFinite(values[reference[i]])) finite[size++] = values[reference[i]];
  }
  const sorted = finite.subarray(0, size).sort();
  const edges = new Float64Array(DECILES - 1);
  for (let k = 0; k < edges.length; k++) edges[k] = sorted[Math.floor(((k + 1) * size) / DECILES)];
  const firstOfTies = edges.map((edge, k) => +(edge !== edges[k - 1] && edge === edges[k + 1]));
  for (let k = 0; k < edges.length; k++) if (firstOfTies[k]) edges[k] = justBelow(edges[k]);
  return (rows) => countNumbers(values, rows, edges);
}

const justBelow = (value: number) => value - Math.max(Math.abs(value) * Number.EPSILON, Number.MIN_VALUE);

function countNumbers(values: Float64Array, rows: Int32Array, edges: Float64Array): number[] {
  const counts = new Int32Array(edges.length + 2);
  const [a, b, c, d, e, f, g, h, k] = edges;
  for (let i = 0; i < rows.length; i++) {
    const x = values[rows[i]];
    // Counted and not searched for: each branch of a search would be unpredictable.
    const bin =
      +(x > a) + +(x > b) + +(x > c) + +(x > d) + +(x > e) + +(x > f) + +(x > g) + +(x > h) + +(x > k);
    counts[Number.isFinite(x) ? bin + 1 : 0]++;
  }
  return [...counts];
}

/** A bin for each of the reference's commonest values, one for all others, and one for missing values. */
function categoryBins({ codes, values }: TextColumn, reference: Int32Array): Histogram {
  const [missing, other] = [0, 1];
  const sizes = new Int32Array(values.length);
  for (const row of reference) if (codes[row] !== MISSING) sizes[codes[row]]++;
  const binOf = Uint8Array.from(values, (value) => (isMissingValue(value) ? missing : other));
  const common = [...sizes.keys()].filter((code) => sizes[code] && binOf[code] === other);
  // A value seen once in a column of ids or free text says nothing about the next fold.
  const kept = common.length > MOST_CATEGORIES ? common.filter((code) => sizes[code] > 1) : common;
  kept.sort((a, b) => sizes[b] - sizes[a] || a - b);
  for (const [rank, code] of kept.slice(0, MOST_CATEGORIES).entries()) binOf[code] = 2 + rank;
  return (rows) => {
    const counts = new Int32Array(2 + MOST_CATEGORIES);
    for (let i = 0; i < rows.length; i++)
      counts[codes[rows[i]] === MISSING ? missing : binOf[codes[rows[i]]]]++;
    return [...counts];
  };
}
