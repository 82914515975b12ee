import { hashJson, hashText, inBlocks, SPLITS, type TextColumn } from '@chronosplit/core/internal';

export interface DigestColumns {
  user: TextColumn;
  /** Microseconds; NaN where the time was unreadable. */
  start: Float64Array;
  /** See `Screening.truth`. */
  label: TextColumn;
  /** For regression; NaN without a truth. */
  target?: Float64Array;
  split: Uint8Array;
}

const KEY_BYTES = 8;

/** A reversible mix of 32 bits: two rounds of multiplying and folding, with MurmurHash3's constants. */
function mix(value: number): number {
  const product = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  return Math.imul(product ^ (product >>> 13), 0xc2b2ae35);
}

/** The first two words of each text's SHA-256. */
function keysOf(texts: readonly string[]): Int32Array {
  const bytes = new Uint8Array(texts.length * KEY_BYTES);
  texts.forEach((text, index) => {
    const hash = hashText(text);
    for (let i = 0; i < KEY_BYTES; i++) bytes[index * KEY_BYTES + i] = hash[i];
  });
  return new Int32Array(bytes.buffer);
}

/**
 * Sums a 128-bit hash of each row, lane by lane. Addition ignores order, so rows need no sorting and the
 * sums of shards add up to the sum of the whole.
 */
export function sumRowHashes({ user, start, label, target, split }: DigestColumns): Int32Array {
  // The empty text stands for a missing user or label, as no real one is empty.
  const userKeys = keysOf(['', ...user.values].map((name) => `user:${name}`));
  const labelNames = label.values.length ? label.values : [''];
  const outcomeKeys = keysOf(
    ['', ...labelNames].flatMap((name) => SPLITS.map((place) => `${place}:${name}`)),
  );
  const exponent = 0x7ff00000;
  const [users, labels] = [user.codes, label.codes];
  // Reading a time's stored bits is several times quicker than dividing it into words.
  const timeWords = new Int32Array(start.buffer, start.byteOffset, 2 * start.length);
  const targetWords = target && new Int32Array(target.buffer, target.byteOffset, 2 * target.length);
  const sums = new Int32Array(4);
  inBlocks(users.length, (from, to) => {
    let a = sums[0];
    let b = sums[1];
    let c = sums[2];
    let d = sums[3];
    for (let row = from; row < to; row++) {
      let low = timeWords[(row << 1) | 0];
      let high = timeWords[(row << 1) | 1];
      // NaN and zero each have more than one pattern of bits.
      if ((high & exponent) === exponent || (high & exponent) === 0) {
        high &= exponent;
        low = 0;
      }
      const u = (users[row] + 1) << 1;
      const o = (((labels[row] + 1) << 2) | split[row]) << 1;
      let outcomeLow = outcomeKeys[o];
      let outcomeHigh = outcomeKeys[o | 1];
      if (targetWords !== undefined && labels[row] >= 0) {
        outcomeLow = mix(outcomeLow ^ targetWords[(row << 1) | 0]);
        outcomeHigh = mix(outcomeHigh ^ targetWords[(row << 1) | 1]);
      }
      const first = mix(userKeys[u] ^ outcomeLow ^ low);
      const second = mix(userKeys[u | 1] ^ outcomeHigh ^ high);
      const third = mix(first ^ (second >>> 15) ^ Math.imul(second, low | 1));
      const fourth = mix(second ^ third);
      a = (a + third) | 0;
      b = (b + fourth) | 0;
      c = (c + Math.imul(first, fourth | 1)) | 0;
      d = (d + Math.imul(second, third | 1)) | 0;
    }
    sums.set([a, b, c, d]);
  });
  return sums;
}

/** A digest of the multiset of (user, start, label, split): the same in any row order or file format. */
export function assignmentDigest(columns: DigestColumns): string {
  return digestOfShards(columns.start.length, [sumRowHashes(columns)]);
}

/** The same from each shard's `sumRowHashes`. */
export function digestOfShards(rowCount: number, sums: readonly Int32Array[]): string {
  return hashJson([rowCount, ...sums.reduce((all, shard) => all.map((sum, lane) => sum + shard[lane]))]);
}
