import { temporalSplit, toRows, tuningFolds } from '@chronosplit/temporal/internal';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { minute, windowsOf } from '../../../test/support/windows';
import { cases, optionsOf, toTable } from './cases';
import { moveBack, referenceSplit } from './slow-reference';

/** The rule as the manual words it. */
function referenceFolds({ rows, blocks, mode, gap, scope }, count) {
  const outcomes = referenceSplit(rows, blocks, { ...mode, gap, scope });
  const windows = rows.map((row, index) => ({ ...row, ...outcomes[index], index }));
  const tuning = windows.filter(({ split }) => split === 'train' || split === 'validation');
  const cutOf = ({ user }, i) => {
    if (i > count) return Number.POSITIVE_INFINITY;
    const starts = tuning
      .filter((w) => !w.reason && (mode.strategy === 'global-time' || w.user === user))
      .map(({ start }) => start)
      .sort((a, b) => a - b);
    const cut = starts[Math.floor((i * starts.length) / (count + 1))];
    return mode.boundary === 'session'
      ? moveBack(
          cut,
          windows.filter((w) => w.user === user),
        )
      : cut;
  };
  const where = (fits) => tuning.filter(fits).map(({ index }) => index);
  return Array.from({ length: count }, (_, k) => ({
    train: where((w) => !w.reason && w.start < cutOf(w, k + 1) && w.end + gap <= cutOf(w, k + 1)),
    evaluate: where((w) => w.start >= cutOf(w, k + 1) && w.start < cutOf(w, k + 2)),
  }));
}

async function forAllFolds(seed, check) {
  let checked = 0;
  const property = fc.property(cases, fc.integer({ min: 1, max: 4 }), (drawn, count) => {
    const expected = referenceFolds(drawn, count);
    fc.pre(expected.some(({ train }) => train.length));
    const split = temporalSplit(toTable(drawn.rows), optionsOf(drawn));
    if (expected.some(({ train, evaluate }) => !train.length || !evaluate.length)) {
      expect(() => tuningFolds(split, { count })).toThrow(/would have nothing to/);
      return;
    }
    checked++;
    check(tuningFolds(split, { count }).folds, split, drawn, expected);
  });
  await fc.assert(property, { seed, numRuns: 300 });
  expect(checked).toBeGreaterThan(150);
}

test('every fold has the rows that a plain reading of the rule gives', async () => {
  await forAllFolds(21, (folds, _split, _drawn, expected) => {
    expect(folds.map((fold) => ({ train: [...fold.trainRows], evaluate: [...fold.evaluateRows] }))).toEqual(
      expected,
    );
  });
});

test('no fold holds a test row or a held-out user, trains on an ineligible row, or trains after it evaluates', async () => {
  await forAllFolds(22, (folds, split, { rows, gap, mode }) => {
    const placed = toRows(split.assignments).map(({ split, reason }, row) => ({
      ...rows[row],
      split,
      reason,
    }));
    for (const fold of folds) {
      const [train, evaluate] = [fold.trainRows, fold.evaluateRows].map((part) =>
        Array.from(part, (row) => placed[row]),
      );
      const isForbidden = (w) =>
        !['train', 'validation'].includes(w.split) || split.heldOutUsers.includes(w.user);
      expect([...train, ...evaluate].filter(isForbidden)).toEqual([]);
      expect(train.filter(({ reason }) => reason)).toEqual([]);
      const leaks = (a, b) =>
        (a.user === b.user || mode.strategy === 'global-time') &&
        (a.start >= b.start ||
          a.end + gap > b.start ||
          (mode.boundary && a.session !== null && a.session === b.session));
      expect(train.filter((a) => evaluate.some((b) => leaks(a, b)))).toEqual([]);
    }
    const evaluated = folds.flatMap(({ evaluateRows }) => [...evaluateRows]);
    expect(new Set(evaluated).size).toBe(evaluated.length);
  });
});

test('a fold has its own counts and class weights, and a class that comes late is a warning', () => {
  const label = (index) => ({ label: index < 8 ? 'a' : 'b' });
  const split = temporalSplit([...windowsOf('ann', 20, label), ...windowsOf('bo', 2)]);
  const { tuningCount, folds, warnings } = tuningFolds(split, { count: 2 });
  expect(tuningCount).toBe(18);
  expect(folds).toMatchObject([
    {
      train: {
        count: 5,
        users: 1,
        timeRange: { start: '2026-01-01T00:00:00Z', end: '2026-01-01T00:05:00Z' },
      },
      evaluate: { count: 6, users: 1, unseenCount: 0 },
      classWeights: { a: 1 },
    },
    // The one training row of bo has nothing before it.
    {
      train: { count: 11 },
      evaluate: { count: 7, users: 2, unseenCount: 1 },
      classWeights: { a: 11 / 16, b: 11 / 6 },
    },
  ]);
  expect(warnings).toMatchObject([
    { code: 'class_absent_from_fold', details: { classes: ['b'], lastFold: 0 } },
  ]);
});

test('folds of very different sizes are a warning', () => {
  const crowded = (index) => ({ bucket_start_ts: minute(index < 11 ? index : Math.max(11, index - 11)) });
  const { warnings } = tuningFolds(temporalSplit(windowsOf('ann', 40, crowded)), { count: 3 });
  expect(warnings).toMatchObject([{ code: 'uneven_folds', details: { least: 3, most: 14 } }]);
});

test.each([
  ['regression', (index) => ({ label: index / 7 })],
  ['none', () => ({ label: null })],
])('the task %s has folds without weights', (task, label) => {
  const { folds } = tuningFolds(temporalSplit(windowsOf('ann', 20, label), { task }), { count: 1 });
  expect(folds).toMatchObject([{ train: { count: 8 }, evaluate: { count: 9 }, classWeights: null }]);
});

test.each([
  [{ count: 0 }, 'from 1 to 100'],
  [{ count: 2.5 }, 'from 1 to 100'],
  [{ count: 101 }, 'from 1 to 100'],
  [{ count: 17 }, /Fold 0 of 17 would have nothing to train on.*lower `count`/s],
  [{ shuffle: true }, /never shuffled.*`count`/s],
])('%j is refused', (options, message) => {
  expect(() => tuningFolds(temporalSplit(windowsOf('ann', 20)), options)).toThrow(message);
});
