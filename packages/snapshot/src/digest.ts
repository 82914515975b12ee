import { hashJson, hashText, SPLITS, type TextColumn } from '@chronosplit/core';

export interface DigestColumns {
  user: TextColumn;
  /** Microseconds; NaN where the time was unreadable. */
  start: Float64Array;
  label: TextColumn;
  split: Uint8Array;
}

const LANES = 4;

/** A reversible mix of 32 bits: two rounds of multiplying and folding, with MurmurHash3's constants. */
function mix(value: number): number {
  const product = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return Math.imul(product ^ (product >>> 13), 0xc2b2ae35);
}

/** The first four words of each text's SHA-256. */
function keysOf(texts: readonly string[]): Int32Array {
  const bytes = new Uint8Array(texts.length * 4 * LANES);
  texts.forEach((text, index) => {
    bytes.set(hashText(text).subarray(0, 4 * LANES), index * 4 * LANES);
  });
  return new Int32Array(bytes.buffer);
}

/**
 * Sums a 128-bit hash of each row, lane by lane. Addition ignores order, so rows need no sorting and the
 * sums of shards add up to the sum of the whole.
 */
function sumRowHashes({ user, start, label, split }: DigestColumns): Int32Array {
  // The empty text stands for a missing user or label, as no real one is empty.
  const userKeys = keysOf(['', ...user.values].map((name) => `user:${name}`));
  const outcomeKeys = keysOf(
    ['', ...label.values].flatMap((name) => SPLITS.map((place) => `${place}:${name}`)),
  );
  const [users, labels] = [user.codes, label.codes];
  // Reading a time's stored bits is several times quicker than dividing it into words.
  const timeWords = new Int32Array(start.buffer, start.byteOffset, 2 * start.length);
  let [a, b, c, d] = [0, 0, 0, 0];
  for (let row = 0; row < start.length; row++) {
    // NaN and zero each have more than one pattern of bits.
    const isPlain = start[row] > 0 || start[row] < 0;
    const low = isPlain ? timeWords[2 * row] : +(start[row] === 0);
    const high = isPlain ? timeWords[2 * row + 1] : 0;
    const u = (users[row] + 1) * LANES;
    const l = ((labels[row] + 1) * SPLITS.length + split[row]) * LANES;
    const first = mix(userKeys[u] ^ outcomeKeys[l] ^ low);
    const second = mix((userKeys[u + 1] ^ outcomeKeys[l + 1] ^ high) + first);
    const third = mix((userKeys[u + 2] ^ outcomeKeys[l + 2] ^ first) + second);
    const fourth = mix((userKeys[u + 3] ^ outcomeKeys[l + 3] ^ second) + third);
    a = (a + Math.imul(first, fourth | 1)) | 0;
    b = (b + second) | 0;
    c = (c + third) | 0;
    d = (d + fourth) | 0;
  }
  return Int32Array.of(a, b, c, d);
}

/** A digest of the multiset of (user, start, label, split): the same in any row order or file format. */
export function assignmentDigest(columns: DigestColumns): string {
  return hashJson([columns.start.length, ...sumRowHashes(columns)]);
}
