import { seededRandom } from './random';

const RANGES = 4;
const ROWS_PER_RANGE = 512;
const MAX_RANGE_ROWS = 32_768;

/** A fixed sample of at most 2,048 rows. In a large file they lie in a few ranges, which are cheap to read. */
export function sampleRows(rowCount: number): number[] {
  const rows = new Set<number>();
  const length = Math.min(rowCount / RANGES, MAX_RANGE_ROWS);
  for (let range = 0; range < RANGES && rowCount > 0; range++) {
    for (let i = 0; i < ROWS_PER_RANGE; i++) {
      rows.add(Math.floor((range * rowCount) / RANGES + (i * length) / ROWS_PER_RANGE));
    }
  }
  return [...rows];
}

export const SPREAD_ROWS = 16_384;

/** A larger fixed sample, with one row from each equal part of the table. Reading it takes a whole scan. */
export function spreadRows(rowCount: number): number[] {
  const count = Math.min(rowCount, SPREAD_ROWS);
  // Random, because every n-th row could always hit the same one of several interleaved users.
  const random = seededRandom('spread-rows');
  const startOf = (part: number) => Math.floor((part * rowCount) / count);
  return Array.from(
    { length: count },
    (_, part) => startOf(part) + Math.floor(random() * (startOf(part + 1) - startOf(part))),
  );
}
