import { expect, test } from 'vitest';
import { applyCurves, tabulateCurves } from '../src/curve-table';

// Three points share one step of the index, and one lies on a step's edge.
const curve = { x: [0.25, 0.5, 0.9996, 0.9998, 1], y: [0.1, 0.3, 0.3, 0.7, 0.9] };
const table = tabulateCurves([{ x: [0], y: [0.4] }, curve, { x: [0.1], y: [0.6] }]);

test.each([
  [-1e-7, 0.1],
  [0.25, 0.1],
  [0.375, 0.2],
  [0.5, 0.3],
  [0.9995, 0.3],
  [0.9997, 0.5],
  [0.9999, 0.8],
  [1 + 1e-7, 0.9],
])('a curve takes %f to %f, and those beside it keep their level', (at, expected) => {
  const values = applyCurves(table, Int32Array.of(0, 1, 2), Float64Array.of(at, at, at));
  expect([...values]).toEqual([0.4, expect.closeTo(expected, 9), 0.6]);
});
