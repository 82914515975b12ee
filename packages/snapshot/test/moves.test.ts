import { encodeText, SPLITS } from '@chronosplit/core/internal';
import { windowMoves } from '@chronosplit/snapshot/internal';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';

/** Rows are [user, start, split, label]. */
const columns = (rows) => ({
  user: encodeText(rows.map((row) => row[0])),
  start: Float64Array.from(rows, (row) => row[1]),
  split: Uint8Array.from(rows, (row) => SPLITS.indexOf(row[2])),
  label: encodeText(rows.map((row) => row[3])),
});
const diff = (earlier, later) => windowMoves(columns(earlier), columns(later));
const none = { train: 0, validation: 0, test: 0, excluded: 0 };

test('windows are matched by user and start, not by row', () => {
  const found = diff(
    [
      ['ann', 0, 'train', 'a'],
      ['ann', 1e6, 'test', 'a'],
      ['bob', 1e6, 'test', 'a'],
      ['cy', 0, 'train', 'a'],
    ],
    [
      ['bob', 1e6, 'test', 'b'],
      ['ann', 2e6, 'test', 'a'],
      ['ann', 1e6, 'train', 'a'],
      ['ann', 0, 'train', 'a'],
    ],
  );
  expect(found).toEqual({
    moves: {
      train: { ...none, train: 1 },
      validation: none,
      test: { ...none, train: 1, test: 1 },
      excluded: none,
    },
    added: { ...none, test: 1 },
    removed: { ...none, train: 1 },
    relabelled: 1,
    testToTrain: { users: 1, examples: [{ user: 'ann', start: '1970-01-01T00:00:01Z' }] },
    trainToTest: { users: 0, examples: [] },
  });
});

test('a move from train to test is named too, and a tie cannot hide it', () => {
  const found = diff(
    [
      ['ann', 2e6, 'train', 'a'],
      ['ann', 1e6, 'train', 'a'],
      ['bob', 0, 'train', 'a'],
      ['bob', 0, 'validation', 'a'],
    ],
    [
      ['bob', 0, 'test', 'a'],
      ['ann', 1e6, 'test', 'a'],
      ['ann', 2e6, 'test', 'a'],
    ],
  );
  expect(found.moves.train).toEqual({ ...none, test: 3 });
  expect(found.trainToTest).toEqual({
    users: 2,
    examples: [
      { user: 'ann', start: '1970-01-01T00:00:01Z' },
      { user: 'bob', start: '1970-01-01T00:00:00Z' },
    ],
  });
});

test('three tied windows against two are two pairs and one removal, not six pairs', () => {
  const tied = (...splits) => splits.map((split) => ['ann', 5, split, 'a']);
  const found = diff(tied('test', 'excluded', 'test'), tied('excluded', 'train'));
  expect(found.moves.excluded.excluded).toBe(1);
  expect(found.moves.test).toEqual({ ...none, train: 1 });
  expect(found.removed).toEqual({ ...none, test: 1 });
});

test('a window that comes into range, and so gains its label, has moved and is not relabelled', () => {
  const found = diff([['ann', 5, 'excluded', null]], [['ann', 5, 'test', 'a']]);
  expect([found.moves.excluded.test, found.relabelled]).toEqual([1, 0]);
});

test('rows with no user or no readable time match each other', () => {
  const rows = [
    [null, 1, 'excluded', null],
    ['ann', Number.NaN, 'excluded', null],
  ];
  expect(diff(rows, rows.toReversed())).toMatchObject({
    added: none,
    removed: none,
    moves: { excluded: { excluded: 2 } },
  });
});

const row = fc.tuple(
  fc.constantFrom('a', 'b', '__proto__'),
  fc.integer({ min: -3, max: 12 }),
  fc.constantFrom(...SPLITS),
  fc.constantFrom('x', 'y', null),
);
const rows = fc.array(row, { maxLength: 150, size: 'max' });
const sum = (counts) => Object.values(counts).reduce((total, count) => total + count, 0);

/** The size of the multiset intersection on some fields, found by crossing out. */
function shared(earlier, later, fields) {
  const key = (row) => JSON.stringify(fields.map((field) => row[field]));
  const left = later.map(key);
  return earlier.filter((row) => left.includes(key(row)) && left.splice(left.indexOf(key(row)), 1)).length;
}

test('the counts are those of multisets, and account for every row in any order', async () => {
  await fc.assert(
    fc.property(rows, rows, rows, (common, onlyEarlier, onlyLater) => {
      const [earlier, later] = [
        [...common, ...onlyEarlier],
        [...common, ...onlyLater],
      ];
      const found = diff(earlier, later);
      const paired = shared(earlier, later, [0, 1]);
      expect(sum(found.removed)).toBe(earlier.length - paired);
      const labelled = [earlier, later].map((all) => all.filter((row) => row[3] !== null));
      expect(found.relabelled).toBe(shared(...labelled, [0, 1]) - shared(...labelled, [0, 1, 3]));
      for (const split of SPLITS) {
        const [before, after] = [earlier, later].map((all) => all.filter((row) => row[2] === split));
        expect(found.moves[split][split]).toBe(shared(before, after, [0, 1]));
        expect(sum(found.moves[split]) + found.removed[split]).toBe(before.length);
        expect(sum(SPLITS.map((from) => found.moves[from][split])) + found.added[split]).toBe(after.length);
      }
      expect(diff(earlier.toReversed(), later)).toEqual(found);
    }),
  );
});
