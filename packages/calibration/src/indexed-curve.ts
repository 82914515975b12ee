// A binary search of a curve mispredicts a branch at every step. An index says where to look, so that it seldom needs one.
import { type Curve, interpolate } from './isotonic';

const INDEX_STEPS = 1024;

export interface IndexedCurve extends Curve {
  /** For each of some equal steps from 0 to 1, how many points lie before it. */
  pointsBefore: Int32Array;
}

export function indexCurve({ x, y }: Curve): IndexedCurve {
  const pointsBefore = new Int32Array(INDEX_STEPS + 2);
  for (let step = 0, count = 0; step < pointsBefore.length; step++) {
    while (count < x.length && x[count] < step / INDEX_STEPS) count++;
    pointsBefore[step] = count;
  }
  return { x, y, pointsBefore };
}

/** The same as `interpolate`, for a probability. */
export function interpolateIndexed(curve: IndexedCurve, at: number): number {
  const step = (at * INDEX_STEPS) | 0;
  const { x, pointsBefore } = curve;
  return interpolate(
    curve,
    at,
    Math.max(0, pointsBefore[step] - 1),
    Math.min(x.length - 1, pointsBefore[step + 1]),
  );
}
