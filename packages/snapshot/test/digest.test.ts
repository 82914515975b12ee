import { encodeText } from '@chronosplit/core/internal';
import { assignmentDigest } from '@chronosplit/snapshot/internal';
import { expect, test } from 'vitest';

const digest = (rows) =>
  assignmentDigest({
    user: encodeText(rows.map(([user]) => user)),
    start: Float64Array.from(rows, ([, start]) => start),
    label: encodeText(rows.map(([, , label]) => label)),
    split: Uint8Array.from(rows, ([, , , split]) => split),
  });

const T = 1_767_225_600_000_000;

test('the digest ignores row order, and how NaN and zero are stored', () => {
  const otherNaN = new Float64Array(Int32Array.of(1, -1).buffer)[0];
  expect(
    digest([
      ['u', T, 'a', 0],
      [null, Number.NaN, null, 3],
      ['v', 0, 'b', 2],
    ]),
  ).toBe(
    digest([
      ['v', -0, 'b', 2],
      ['u', T, 'a', 0],
      [null, otherNaN, null, 3],
    ]),
  );
});

test('every different multiset of two rows has a different digest', () => {
  const rows = ['u', 'v', null].flatMap((user) =>
    [T, T + 1, T + 2 ** 30, 0, Number.NaN].flatMap((start) =>
      ['u', 'b', null].flatMap((label) => [0, 1, 2, 3].map((split) => [user, start, label, split])),
    ),
  );
  const pairs = rows.flatMap((first, index) => rows.slice(index).map((second) => [first, second]));
  expect(new Set(pairs.map(digest)).size).toBe(16_290);
});
