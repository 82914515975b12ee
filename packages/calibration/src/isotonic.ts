import { type Sample, type ScoredRows, windowsIn } from './sample';

/** Straight lines through the points `(x[i], y[i])`, level beyond the first and the last. */
export interface Curve {
  x: number[];
  y: number[];
}

export interface Isotonic {
  /** One per class, against the rest. */
  curves: Curve[];
  /** The share of probability that is spread evenly over the classes, so that none is zero. */
  smoothing: number;
}

interface Block {
  lowest: number;
  highest: number;
  hits: number;
  count: number;
}

export function fitIsotonic(...parts: Sample[]): Isotonic {
  const [{ classCount }] = parts;
  const curves = Array.from({ length: classCount }, (_, k) => fitClasses(parts, k, k + 1));
  return { curves, smoothing: laplace(classCount, windowsIn(parts)) };
}

/** One curve for all classes. It never ranks a less probable class above a more probable one. */
export function fitSharedIsotonic(...parts: Sample[]): Isotonic {
  const [{ classCount }] = parts;
  const curve = fitClasses(parts, 0, classCount);
  return { curves: Array(classCount).fill(curve), smoothing: laplace(classCount, windowsIn(parts)) };
}

/** One curve for the classes from `first` up to `end`. */
function fitClasses(parts: readonly Sample[], first: number, end: number): Curve {
  const scores = new Float64Array(windowsIn(parts) * (end - first));
  let hits = 0;
  let misses = scores.length;
  for (const { classCount, probabilities, truth } of parts) {
    for (let i = 0; i < truth.length; i++) {
      // Adding 0 turns -0, which sorts apart, into 0.
      for (let k = first; k < end; k++)
        scores[truth[i] === k ? hits++ : --misses] = probabilities[i * classCount + k] + 0;
    }
  }
  return fitCurve(scores, hits);
}

/** Laplace's rule: as if each class had been seen once more. */
const laplace = (classCount: number, rowCount: number) => classCount / (rowCount + classCount);

/** The first `hits` of `scores` are of the true class. Two numeric sorts and a merge are faster than sorting indices. */
export function fitCurve(scores: Float64Array, hits: number): Curve {
  return toCurve(poolViolators(scores.subarray(0, hits).sort(), scores.subarray(hits).sort()));
}

function poolViolators(hits: Float64Array, misses: Float64Array): Block[] {
  const blocks: Block[] = [];
  let hit = 0;
  let miss = 0;
  while (hit < hits.length || miss < misses.length) {
    const highest = Math.min(hit < hits.length ? hits[hit] : 1, miss < misses.length ? misses[miss] : 1);
    const firstHit = hit;
    const firstMiss = miss;
    while (hit < hits.length && hits[hit] === highest) hit++;
    while (miss < misses.length && misses[miss] === highest) miss++;
    let pooledHits = hit - firstHit;
    let count = pooledHits + miss - firstMiss;
    let top = blocks.length;
    while (top > 0 && blocks[top - 1].hits * count >= pooledHits * blocks[top - 1].count) {
      top--;
      pooledHits += blocks[top].hits;
      count += blocks[top].count;
    }
    if (top === blocks.length) blocks.push({ lowest: highest, highest, hits: pooledHits, count });
    else {
      while (blocks.length > top + 1) blocks.pop();
      blocks[top].highest = highest;
      blocks[top].hits = pooledHits;
      blocks[top].count = count;
    }
  }
  return blocks;
}

function toCurve(blocks: readonly Block[]): Curve {
  const curve: Curve = { x: [], y: [] };
  for (const { lowest, highest, hits, count } of blocks) {
    for (const x of lowest < highest ? [lowest, highest] : [lowest]) {
      curve.x.push(x);
      curve.y.push(hits / count);
    }
  }
  return curve;
}

/** Calibrates the row that starts at `from`. */
export function applyIsotonic(
  { curves, smoothing }: Isotonic,
  { probabilities }: ScoredRows,
  from: number,
  into: Float64Array,
): void {
  let total = 0;
  for (let k = 0; k < into.length; k++) {
    into[k] = interpolate(curves[k], probabilities[from + k]);
    total += into[k];
  }
  const even = 1 / into.length;
  for (let k = 0; k < into.length; k++) {
    into[k] = (1 - smoothing) * (total > 0 ? into[k] / total : even) + smoothing * even;
  }
}

/** It looks only among the points from `first` to `last`. */
export function interpolate({ x, y }: Curve, at: number, first = 0, last = x.length - 1): number {
  let low = first;
  let high = last;
  if (at <= x[low]) return y[low];
  if (at >= x[high]) return y[high];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    if (x[middle] <= at) low = middle;
    else high = middle;
  }
  return y[low] + (y[high] - y[low]) * ((at - x[low]) / (x[high] - x[low]));
}
