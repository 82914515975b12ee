// Several calibration curves in flat arrays, with an index in place of a binary search, which would mispredict a branch
// at every step.
import type { Curve } from '@chronosplit/calibration/internal';

export interface CurveTable {
  /** The points of each curve in turn, with one more beyond either end. */
  x: Float64Array;
  y: Float64Array;
  /** For each curve and each of `steps` equal steps of probability, the last point before that step. */
  pointBefore: Int32Array;
  steps: number;
}

/** A probability of 1 has a step to itself. */
const stepOf = (probability: number, steps: number) => (probability * (steps - 1)) | 0;

export function tabulateCurves(curves: readonly Curve[], steps = 1025): CurveTable {
  const x = Float64Array.from(curves.flatMap((curve) => [-1, ...curve.x, 2]));
  const y = Float64Array.from(curves.flatMap(({ y }) => [y[0], ...y, y[y.length - 1]]));
  const pointBefore = new Int32Array(curves.length * steps);
  for (let curve = 0, point = 0; curve < curves.length; curve++, point = x.indexOf(-1, point + 1)) {
    for (let step = 0; step < steps; step++) {
      while (step > 0 && stepOf(x[point + 1], steps) < step) point++;
      pointBefore[curve * steps + step] = point;
    }
  }
  return { x, y, pointBefore, steps };
}

/** Takes each probability through the curve that `curveOf` gives for its row. */
export function applyCurves(
  { x, y, pointBefore, steps }: CurveTable,
  curveOf: Int32Array,
  probabilities: Float64Array,
): Float64Array {
  const values = new Float64Array(probabilities.length);
  for (let row = 0; row < values.length; row++) {
    const at = probabilities[row];
    let point = pointBefore[curveOf[row] * steps + stepOf(at, steps)];
    while (x[point + 1] <= at) point++;
    values[row] = y[point] + (y[point + 1] - y[point]) * ((at - x[point]) / (x[point + 1] - x[point]));
  }
  return values;
}
