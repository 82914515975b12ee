/** For each value, the first and last place that it and its equals take when sorted, from 0. None may be NaN. */
export function sortedPlaces(values: readonly number[]): { first: Int32Array; last: Int32Array } {
  const sorted = new Float64Array(values).sort();
  const [first, last] = [new Int32Array(values.length), new Int32Array(values.length)];
  const equals = new Int32Array(values.length);
  for (let index = 0; index < values.length; index++) {
    first[index] = countBelow(sorted, values[index]);
    equals[first[index]]++;
  }
  for (let index = 0; index < values.length; index++) last[index] = first[index] + equals[first[index]] - 1;
  return { first, last };
}

function countBelow(sorted: Float64Array, value: number): number {
  let low = 0;
  for (let high = sorted.length; low < high;) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

export type SortedPlaces = ReturnType<typeof sortedPlaces>;

/** A value's rank from 1. Equal values share the mean of theirs. */
export const midRank = ({ first, last }: SortedPlaces, index: number) => (first[index] + last[index]) / 2 + 1;

/** Spearman's. NaN if either side is constant. */
export function rankCorrelation(xs: readonly number[], ys: readonly number[]): number {
  const middle = (xs.length + 1) / 2;
  const [x, y] = [xs, ys]
    .map(sortedPlaces)
    .map((places) => xs.map((_, index) => midRank(places, index) - middle));
  const dot = (a: number[], b: number[]) => a.reduce((sum, value, index) => sum + value * b[index], 0);
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}
