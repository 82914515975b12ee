const WORD = 2 ** 32;
const DELTA_BLOCK = 256;
const MINIBLOCKS = 4;
const MINIBLOCK = DELTA_BLOCK / MINIBLOCKS;

/** Bits needed for a whole number of up to 53. */
const bitWidth = (value: number) => (value < WORD ? 32 - Math.clz32(value) : 64 - Math.clz32(value / WORD));

const packedRunHeader = (count: number) => 2 * Math.ceil(count / 8) + 1;

/** The body of one Parquet page, in the encodings of the Parquet specification's Encodings.md. */
export class PageBuffer {
  private readonly bytes: Uint8Array;
  private readonly view: DataView;
  private readonly deltas = new Float64Array(DELTA_BLOCK);
  private length = 0;

  constructor(mostValues: number) {
    this.bytes = new Uint8Array(9 * (mostValues + DELTA_BLOCK));
    this.view = new DataView(this.bytes.buffer);
  }

  /** A copy of what was written since the last call. */
  take(): Uint8Array {
    const written = this.bytes.slice(0, this.length);
    this.length = 0;
    return written;
  }

  private byte(value: number): void {
    this.bytes[this.length++] = value;
  }

  /** Which of `count` values are not null. Without `present`, all of them. */
  definitionLevels(count: number, present?: Int32Array): void {
    const lengthAt = this.length;
    this.length += 4;
    this.varint(present ? packedRunHeader(count) : 2 * count);
    if (present) this.bits(present, count, 1);
    else this.byte(1);
    this.view.setUint32(lengthAt, this.length - lengthAt - 4, true);
  }

  dictionaryEntries(entries: Int32Array, count: number, dictionarySize: number): void {
    const width = bitWidth((dictionarySize - 1) | 1);
    this.byte(width);
    this.varint(packedRunHeader(count));
    this.bits(entries, count, width);
  }

  /** Dictionary indices for `count` values in runs that begin at `starts`: run `n` repeats entry `n`. */
  numberedRuns(starts: Int32Array, count: number): void {
    const width = bitWidth((starts.length - 1) | 1);
    this.byte(width);
    for (let run = 0; run < starts.length; run++) {
      this.varint(2 * ((run + 1 < starts.length ? starts[run + 1] : count) - starts[run]));
      for (let bits = 0; bits < width; bits += 8) this.byte(run >> bits);
    }
  }

  /** `width` bits of each value, lowest first, padded with zeros to a multiple of eight values. */
  bits(values: Int32Array, count: number, width: number): void {
    const end = this.length + Math.ceil(count / 8) * width;
    this.bytes.fill(0, packBits(values, count, width, this.view, this.length), end);
    this.length = end;
  }

  plainInt64(values: Float64Array, shift: number): void {
    const { view } = this;
    for (let i = 0; i < values.length; i++, this.length += 8) {
      const sum = values[i] + shift;
      if (Number.isSafeInteger(sum)) {
        view.setInt32(this.length, sum | 0, true);
        view.setInt32(this.length + 4, Math.floor(sum / WORD), true);
      } else view.setBigInt64(this.length, BigInt(values[i]) + BigInt(shift), true);
    }
  }

  deltaHeader(count: number, first: bigint): void {
    for (const value of [DELTA_BLOCK, MINIBLOCKS, count]) this.varint(value);
    let zigzag = first < 0n ? -2n * first - 1n : 2n * first;
    for (; zigzag >= 0x80n; zigzag >>= 7n) this.byte(Number(zigzag & 0x7fn) | 0x80);
    this.byte(Number(zigzag));
  }

  /** What `deltaBlocks` would write for `count` consecutive numbers: each step is 1, which takes no bits. */
  countingBlocks(count: number): void {
    for (let from = 1; from < count; from += DELTA_BLOCK) {
      this.varint(2);
      for (let i = 0; i < MINIBLOCKS; i++) this.byte(0);
    }
  }

  /** The blocks of DELTA_BINARY_PACKED. False, with nothing written, if a step is too large to be exact. */
  deltaBlocks(values: Float64Array): boolean {
    const { deltas } = this;
    const before = this.length;
    for (let from = 1; from < values.length; from += DELTA_BLOCK) {
      const count = Math.min(DELTA_BLOCK, values.length - from);
      let least = Number.POSITIVE_INFINITY;
      let most = Number.NEGATIVE_INFINITY;
      for (let i = 0; i < count; i++) {
        const delta = values[from + i] - values[from + i - 1];
        deltas[i] = delta;
        if (delta < least) least = delta;
        if (delta > most) most = delta;
      }
      if (Math.max(most, -least) >= 2 ** 52) {
        this.length = before;
        return false;
      }
      deltas.fill(least, count);
      const width = bitWidth(most - least);
      const miniblocks = Math.ceil(count / MINIBLOCK);
      this.varint(least < 0 ? -2 * least - 1 : 2 * least);
      for (let i = 0; i < MINIBLOCKS; i++) this.byte(i < miniblocks ? width : 0);
      if (width > 0) this.wideBits(miniblocks * MINIBLOCK, least, width);
    }
    return true;
  }

  /** Like `bits`, for the block's deltas, which can be wider than a word. They always fill whole words. */
  private wideBits(count: number, least: number, width: number): void {
    const { view, deltas } = this;
    const lowWidth = Math.min(width, 26);
    const highWidth = width - lowWidth;
    let at = this.length;
    let word = 0;
    let used = 0;
    for (let i = 0; i < count; i++) {
      const value = deltas[i] - least;
      const low = value & 0x3ffffff;
      word |= low << used;
      used += lowWidth;
      if (used >= 32) {
        view.setInt32(at, word, true);
        at += 4;
        used -= 32;
        word = low >>> (lowWidth - used);
      }
      if (highWidth === 0) continue;
      const high = (value * 2 ** -26) | 0;
      word |= high << used;
      used += highWidth;
      if (used >= 32) {
        view.setInt32(at, word, true);
        at += 4;
        used -= 32;
        word = high >>> (highWidth - used);
      }
    }
    this.length = at;
  }

  private varint(value: number): void {
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.byte((rest & 0x7f) | 0x80);
    this.byte(rest);
  }
}

/** Gives the end of what it wrote. Narrow values are taken two at a time, which takes half as long. */
function packBits(values: Int32Array, count: number, width: number, view: DataView, from: number): number {
  const extra = +(width < 16);
  const shift = extra * width;
  const stepWidth = width << extra;
  let at = from;
  let word = 0;
  let used = 0;
  for (let i = 0; i < count; i = (i + extra + 1) | 0) {
    const bits = values[i] | ((i | extra) < count ? values[i | extra] << shift : 0);
    word |= bits << used;
    used = (used + stepWidth) | 0;
    if (used >= 32) {
      view.setInt32(at, word, true);
      at = (at + 4) | 0;
      used &= 31;
      word = bits >> (stepWidth - used);
    }
  }
  view.setInt32(at, word, true);
  return at + 4;
}
