import { expect, test } from 'vitest';
import { indexCurve, interpolateIndexed } from '../src/indexed-curve';

// Three points share one step of the index, and one lies on a step's edge.
const curve = indexCurve({ x: [0.25, 0.5, 0.9996, 0.9998, 1], y: [0.1, 0.3, 0.3, 0.7, 0.9] });

test.each([
  [-1e-7, 0.1],
  [0.25, 0.1],
  [0.375, 0.2],
  [0.5, 0.3],
  [0.9995, 0.3],
  [0.9997, 0.5],
  [0.9999, 0.8],
  [1 + 1e-7, 0.9],
])('an indexed curve takes %f to %f', (at, expected) => {
  expect(interpolateIndexed(curve, at)).toBeCloseTo(expected, 9);
});
