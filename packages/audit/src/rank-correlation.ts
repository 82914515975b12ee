/** Ranks from 1. Equal values share the mean of theirs. */
export function midRanks(values: readonly number[]): number[] {
  const sorted = Float64Array.from(values).sort();
  const rankOf = new Map<number, number>();
  for (let from = 0, to = 1; from < sorted.length; from = to++) {
    while (to < sorted.length && sorted[to] === sorted[from]) to++;
    rankOf.set(sorted[from], (from + 1 + to) / 2);
  }
  return values.map((value) => rankOf.get(value) as number);
}

/** Spearman's. NaN if either side is constant. */
export function rankCorrelation(xs: readonly number[], ys: readonly number[]): number {
  const middle = (xs.length + 1) / 2;
  const [x, y] = [xs, ys].map((values) => midRanks(values).map((rank) => rank - middle));
  const dot = (a: number[], b: number[]) => a.reduce((sum, value, index) => sum + value * b[index], 0);
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}
