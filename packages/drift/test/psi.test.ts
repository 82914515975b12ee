import { expect, test } from 'vitest';
import { psiMarks } from '../simulation/simulate.js';
import { monitorLog, psi } from '../src/internal';
import { at, drift, range, weekly } from './support';

/** Of one user's two weeks, each with 100 windows whose values are dealt over its days. */
async function between(before, after) {
  const rows = [before, after].flatMap((cells, week) =>
    cells.map((x, i) => at(7 * week + (i % 7), { prediction: 'a', x })),
  );
  const { features, marked } = (await monitorLog(rows, { features: ['x'] })).folds[1].psi;
  return [features[0], marked.length];
}
const repeat = (value, count) => Array(count).fill(value);

// From 50:50 to 90:10, with half a count more in each bin: 40 / 101 * ln(90.5 / 10.5).
const HALVES_TO_NINE_TO_ONE = 0.853059245;

test('PSI is 0 for equal counts, finite for an empty bin and null for an empty fold', () => {
  expect(psi([10, 30, 0], [10, 30, 0])).toBe(0);
  expect(psi([50, 50], [90, 10])).toBeCloseTo(HALVES_TO_NINE_TO_ONE, 9);
  // 0.45 ln 19.
  expect(psi([5, 5], [9, 0])).toBeCloseTo(1.3249975, 6);
  expect(psi([5, 5], [0, 0])).toBeNull();
});

test.each([
  ['two numbers', 0, 1],
  ['a number and a gap', 7, Number.NaN],
  ['categories', 'x', 'y'],
  ['a category and a gap', 'x', null],
])('PSI of %s follows their shares', async (_, a, b) => {
  const found = await between([...repeat(a, 50), ...repeat(b, 50)], [...repeat(a, 90), ...repeat(b, 10)]);
  expect(found).toEqual([expect.closeTo(HALVES_TO_NINE_TO_ONE, 9), 1]);
});

test.each([4, 6])('a constant that moves from 5 to %i is noticed', async (moved) => {
  // 200 / 101 * ln 201.
  expect(await between(repeat(5, 100), repeat(moved, 100))).toEqual([expect.closeTo(10.50159, 4), 1]);
});

test('a column of ids does not drift, and a new category does', async () => {
  const ids = range(200).map((n) => `id${n}`);
  expect(await between(ids.slice(0, 100), ids.slice(100))).toEqual([0, 0]);
  expect((await between(repeat('x', 100), [...repeat('x', 86), ...repeat('new', 14)]))[1]).toBe(1);
});

test('a high PSI that one odd day explains is not marked', async () => {
  const [value, marked] = await between(
    repeat('x', 100),
    range(100).map((i) => (i % 7 === 3 ? 'new' : 'x')),
  );
  expect([value > 0.4, marked]).toEqual([true, 0]);
});

test('features and the class mix are marked in the fold where they move', async () => {
  const rows = weekly(range(5), ['ann']).map(({ week, i, ...row }) => ({
    ...row,
    label: week === 4 && i % 10 !== 1 ? 'a' : row.label,
    steady: i,
    level: (i % 20) + (week === 3 ? 10 : 0),
    device: week === 4 ? 'watch' : 'phone',
  }));
  const { features, folds, verdict } = await drift(rows, {}, { features: ['*'] });
  expect(features.map(({ kind }) => kind)).toEqual(['numeric', 'numeric', 'categorical']);
  expect(folds.map(({ psi }) => [psi.marked, psi.classMixMarked])).toEqual([
    [[], false],
    [['level'], false],
    [['device'], true],
  ]);
  expect(verdict).toBeNull();
});

test('a shift shows although no user is in both folds', async () => {
  const rows = range(600).map((i) =>
    at(7 * (i % 2) + (i % 7), { user_id: `u${i}`, prediction: 'a', x: (i % 20) + 8 * (i % 2) }),
  );
  expect((await monitorLog(rows)).folds[1].psi.marked).toEqual(['x']);
});

test('with three users, few features that have not moved are marked, though many pass 0.2', () => {
  const runs = range(20).map((seed) => psiMarks('3 users', seed, 0));
  const mean = (key) => runs.reduce((sum, run) => sum + run[key], 0) / runs.length;
  expect(mean('high')).toBeGreaterThan(0.2);
  expect(mean('marked')).toBeLessThan(0.12);
});
