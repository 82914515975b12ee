// Copies the first `count` of a batch's rows `from` to their positions `to`. Each array type has its own loop,
// because V8 optimizes a polymorphic one far worse.
import type { Floats } from '@chronosplit/metrics/internal';

/** Which rows are kept is unpredictable, so it is settled once, without a branch, for all columns. */
export function listKept(positions: Int32Array, length: number, from: Int32Array, to: Int32Array): number {
  let count = 0;
  for (let i = 0; i < length; i++) {
    from[count] = i;
    to[count] = positions[i];
    count += ~positions[i] >>> 31;
  }
  return count;
}

/** Rows that are in the wanted order already, as most files have them, can be copied at once. */
export function isConsecutive(to: Int32Array, count: number): boolean {
  for (let i = 1; i < count; i++) if (to[i] !== to[0] + i) return false;
  return true;
}

export function scatterRows(
  firstRow: number,
  from: Int32Array,
  into: Int32Array,
  to: Int32Array,
  count: number,
): void {
  for (let i = 0; i < count; i++) into[to[i]] = firstRow + from[i];
}

export function scatterCodes(
  codes: Int32Array,
  from: Int32Array,
  into: Int32Array,
  to: Int32Array,
  count: number,
): void {
  for (let i = 0; i < count; i++) into[to[i]] = codes[from[i]];
}

export function scatterFloats(
  values: Floats,
  from: Int32Array,
  into: Floats,
  to: Int32Array,
  count: number,
): void {
  for (let i = 0; i < count; i++) into[to[i]] = values[from[i]];
}
