import { encodeText } from '@chronosplit/core';
import { expect, test } from 'vitest';
import { featureDrift, psi } from '../src';
import { drift, range, weekly } from './support';

function between(before, after) {
  const cells = [...before, ...after];
  const column = typeof cells[0] === 'number' ? Float64Array.from(cells) : encodeText(cells);
  const rows = Int32Array.from(cells.keys());
  return featureDrift('x', column, [rows.subarray(0, before.length), rows.subarray(before.length)], 0).psi[1];
}
const repeat = (value, count) => Array(count).fill(value);

// From halves to 9:1, PSI is 0.4 ln 1.8 + 0.4 ln 5 = 0.4 ln 9.
const HALVES_TO_NINE_TO_ONE = 0.8788898309;

test('PSI is 0 for equal shares, finite for an empty bin and null for an empty fold', () => {
  expect(psi([1, 3], [10, 30])).toBe(0);
  expect(psi([5, 5], [9, 1])).toBeCloseTo(HALVES_TO_NINE_TO_ONE, 9);
  expect(psi([5, 5], [9, 0])).toBeCloseTo(4.6043, 4);
  expect(psi([5, 5], [0, 0])).toBeNull();
});

test.each([
  ['two numbers', 0, 1],
  ['a number and a gap', 7, Number.NaN],
  ['categories', 'x', 'y'],
  ['a category and a gap', 'x', null],
])('PSI of %s follows their shares', (_, a, b) => {
  const value = between([...repeat(a, 50), ...repeat(b, 50)], [...repeat(a, 90), ...repeat(b, 10)]);
  expect(value).toBeCloseTo(HALVES_TO_NINE_TO_ONE, 9);
});

test('a constant that moves either way is noticed', () => {
  for (const moved of [4, 6]) expect(between(repeat(5, 100), repeat(moved, 100))).toBeGreaterThan(18);
});

test('a column of ids does not drift, and a new category does', () => {
  const ids = range(200).map((n) => `id${n}`);
  expect(between(ids.slice(0, 100), ids.slice(100))).toBe(0);
  expect(between(repeat('x', 100), [...repeat('x', 90), ...repeat('new', 10)])).toBeGreaterThan(0.2);
});

test('features and the class mix are marked in the fold where they move', async () => {
  const rows = weekly(range(5), ['ann']).map(({ week, i, ...row }) => ({
    ...row,
    label: week === 4 && i % 10 !== 1 ? 'a' : row.label,
    steady: i,
    level: week === 3 ? i + 70 : i,
    device: week === 4 ? 'watch' : 'phone',
  }));
  const { features, folds } = await drift(rows, {}, { features: ['*'] });
  expect(features.map(({ kind }) => kind)).toEqual(['numeric', 'numeric', 'categorical']);
  expect(folds.map((fold) => fold.psi.marked)).toEqual([[], ['level'], ['device']]);
  expect(folds[2].psi.classMix).toBeCloseTo(HALVES_TO_NINE_TO_ONE, 9);
});
