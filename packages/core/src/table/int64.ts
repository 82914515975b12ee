const WORD = 2 ** 32;

/** The little-endian 64-bit integer at `index`, exact up to 2^53, without making a BigInt. */
export function int64At(words: Int32Array, index: number): number {
  return words[2 * index + 1] * WORD + (words[2 * index] >>> 0);
}

/** The same integer divided by 1,000 and rounded down, exactly: nanoseconds exceed 2^53. */
export function int64ThousandsAt(words: Int32Array, index: number): number {
  const high = words[2 * index + 1];
  const highThousands = Math.floor(high / 1000);
  const rest = (high - highThousands * 1000) * WORD + (words[2 * index] >>> 0);
  return highThousands * WORD + Math.floor(rest / 1000);
}
