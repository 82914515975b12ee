import { checkRowCount, Int64Interner } from '@chronosplit/core/internal';
import { expect, test } from 'vitest';

test('pairs keep the number of their first meeting while the table grows', () => {
  const numbering = new Int64Interner();
  const words = new Int32Array(400_000).map((_, at) => (at % 2 ? -1 : ((at / 2) % 70_000) << 8));
  const numbers = new Int32Array(200_000);
  expect(numbering.numberAll(words, numbers)).toBe(true);
  expect(numbers.every((number, i) => number === i % 70_000)).toBe(true);
  expect([numbering.numberOf(256, -1), numbering.numberOf(256, 0), numbering.count]).toEqual([
    1, 70_000, 70_001,
  ]);
});

test('numbering stops only beyond the most that is asked, and starts afresh when cleared', () => {
  const numbering = new Int64Interner();
  const numbers = new Int32Array(4);
  expect(numbering.numberAll(Int32Array.of(7, 8, 7, 9), numbers, 2.5)).toBe(false);
  numbering.clear();
  expect(numbering.numberAll(Int32Array.of(9, 8, 9, 7), numbers, 3)).toBe(true);
  expect([...numbers, ...numbering.pairs()]).toEqual([0, 1, 0, 2, 9, 9, 8, 8, 7, 7]);
});

test('more rows than can be numbered are refused', () => {
  expect(() => checkRowCount(2_000_000_000)).not.toThrow();
  expect(() => checkRowCount(2_000_000_001)).toThrow('There are 2,000,000,001 rows');
});
