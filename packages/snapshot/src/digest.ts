import { hashJson, hashText, scramble, type TextColumn } from '@chronosplit/core';

export interface DigestColumns {
  user: TextColumn;
  /** Microseconds; NaN where the time was unreadable. */
  start: Float64Array;
  label: TextColumn;
  split: Uint8Array;
}

const LANES = 4;
const WORD = 2 ** 32;
/** No readable time has this high word. */
const NO_TIME = 2 ** 28;
const GOLDEN_RATIO = 0x9e3779b9 | 0;

/** Four words of each value's SHA-256, after four zeros for the missing value. */
function keysOf(role: string, values: readonly string[]): Int32Array {
  const keys = new Int32Array((values.length + 1) * LANES);
  const bytes = new Uint8Array(keys.buffer);
  values.forEach((value, code) => {
    bytes.set(hashText(`${role}:${value}`).subarray(0, 4 * LANES), (code + 1) * 4 * LANES);
  });
  return keys;
}

/**
 * Sums a 128-bit hash of each row, lane by lane. Addition ignores order, so rows need no sorting and the
 * sums of shards add up to the sum of the whole.
 */
function sumRowHashes({ user, start, label, split }: DigestColumns): Int32Array {
  const userKeys = keysOf('user', user.values);
  const labelKeys = keysOf('label', label.values);
  const [users, labels] = [user.codes, label.codes];
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let row = 0; row < start.length; row++) {
    const time = start[row];
    const low = time | 0;
    const high = Number.isNaN(time) ? NO_TIME : Math.floor(time / WORD) | 0;
    const rest = Math.imul(high * 4 + split[row], GOLDEN_RATIO);
    const u = (users[row] + 1) * LANES;
    const l = (labels[row] + 1) * LANES;
    a = (a + scramble((scramble(userKeys[u] ^ low) + (labelKeys[l] ^ rest)) | 0)) | 0;
    b = (b + scramble((scramble(userKeys[u + 1] ^ low) + (labelKeys[l + 1] ^ rest)) | 0)) | 0;
    c = (c + scramble((scramble(userKeys[u + 2] ^ rest) + (labelKeys[l + 2] ^ low)) | 0)) | 0;
    d = (d + scramble((scramble(userKeys[u + 3] ^ rest) + (labelKeys[l + 3] ^ low)) | 0)) | 0;
  }
  return Int32Array.of(a, b, c, d);
}

/** A digest of the multiset of (user, start, label, split): the same in any row order or file format. */
export function assignmentDigest(columns: DigestColumns): string {
  return hashJson([columns.start.length, ...sumRowHashes(columns)]);
}
