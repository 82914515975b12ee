import type { ResultColumn } from '@chronosplit/core';
import { bitWidth, PageBuffer } from './page-buffer';

/** One column of one row group. */
export interface ColumnPages {
  encoding: 'PLAIN' | 'RLE_DICTIONARY' | 'DELTA_BINARY_PACKED';
  data: Uint8Array[];
  dictionary?: { count: number; data: Uint8Array };
}

type Column<Kind> = Extract<ResultColumn, { kind: Kind }>;

const [UNSEEN, NULL] = [-2, -1];

/** Encodes result columns a row group at a time, reusing its buffers. */
export class ColumnEncoder {
  private readonly page: PageBuffer;
  private readonly integers: Int32Array;
  private readonly present: Int32Array;
  private readonly floats: Float64Array;
  /** An end is usually its start shifted, and then the two have the same deltas. */
  private lastTimes?: {
    micros: Float64Array;
    from: number;
    levels: Uint8Array;
    values: Float64Array;
    blocks?: Uint8Array;
  };

  constructor(mostRows: number) {
    this.page = new PageBuffer(mostRows);
    this.integers = new Int32Array(mostRows);
    this.present = new Int32Array(mostRows);
    this.floats = new Float64Array(mostRows);
  }

  encode(column: ResultColumn, from: number, to: number): ColumnPages {
    if (column.kind === 'time') return this.times(column, from, to);
    if (column.kind === 'text') return this.texts(column, from, to);
    const { page } = this;
    const count = to - from;
    page.definitionLevels(count);
    if (column.kind === 'number') {
      const { buffer, byteOffset, byteLength } = column.values.subarray(from, to);
      return { encoding: 'PLAIN', data: [page.take(), new Uint8Array(buffer, byteOffset, byteLength)] };
    }
    if (column.kind === 'boolean') {
      this.integers.set(column.values.subarray(from, to));
      page.bits(this.integers, count, 1);
      return { encoding: 'PLAIN', data: [page.take()] };
    }
    const values = this.floats.subarray(0, count);
    this.lastTimes = undefined;
    if (column.values) values.set(column.values.subarray(from, to));
    else for (let i = 0; i < count; i++) values[i] = from + i;
    page.deltaHeader(count, BigInt(values[0]));
    page.deltaBlocks(values);
    return { encoding: 'DELTA_BINARY_PACKED', data: [page.take()] };
  }

  private times({ micros, shift = 0 }: Column<'time'>, from: number, to: number): ColumnPages {
    const { page, present, floats } = this;
    if (this.lastTimes?.micros !== micros || this.lastTimes.from !== from) {
      let count = 0;
      for (let row = from; row < to; row++) {
        const isPresent = !Number.isNaN(micros[row]);
        present[row - from] = isPresent ? 1 : 0;
        if (isPresent) floats[count++] = micros[row];
      }
      page.definitionLevels(to - from, count < to - from ? present : undefined);
      const [levels, values] = [page.take(), floats.subarray(0, count)];
      this.lastTimes = {
        micros,
        from,
        levels,
        values,
        blocks: count > 0 && page.deltaBlocks(values) ? page.take() : undefined,
      };
    }
    const { levels, values, blocks } = this.lastTimes;
    if (!blocks) {
      page.plainInt64(values, shift);
      return { encoding: 'PLAIN', data: [levels, page.take()] };
    }
    page.deltaHeader(values.length, BigInt(values[0]) + BigInt(shift));
    return { encoding: 'DELTA_BINARY_PACKED', data: [levels, page.take(), blocks] };
  }

  /** Each row group has a dictionary of only its own values: that of a million users is not repeated whole. */
  private texts({ codes, values }: Column<'text'>, from: number, to: number): ColumnPages {
    const { page, present, integers } = this;
    const entryOf = new Int32Array(values.length + 1).fill(UNSEEN);
    const entries: string[] = [];
    integers.set(codes.subarray(from, to));
    const count = toEntries(integers.subarray(0, to - from), present, entryOf, (code) => {
      const text = values[code] ?? null;
      return text === null ? NULL : entries.push(text) - 1;
    });
    page.definitionLevels(to - from, count < to - from ? present : undefined);
    if (count === 0) return { encoding: 'PLAIN', data: [page.take()] };
    const width = bitWidth((entries.length - 1) | 1);
    page.byte(width);
    page.bitPackedRun(integers, count, width);
    return {
      encoding: 'RLE_DICTIONARY',
      data: [page.take()],
      dictionary: { count: entries.length, data: plainTexts(entries) },
    };
  }
}

/** Replaces codes by dictionary entries in place, closing up the nulls, and gives the number left. */
function toEntries(
  codes: Int32Array,
  present: Int32Array,
  entryOf: Int32Array,
  addEntry: (code: number) => number,
): number {
  let count = 0;
  for (let i = 0; i < codes.length; i++) {
    let entry = entryOf[codes[i] + 1];
    if (entry === UNSEEN) entry = entryOf[codes[i] + 1] = addEntry(codes[i]);
    const isPresent = ~entry >>> 31;
    present[i] = isPresent;
    codes[count] = entry;
    count += isPresent;
  }
  return count;
}

function plainTexts(texts: readonly string[]): Uint8Array {
  // A UTF-16 unit takes at most three bytes.
  const bytes = Buffer.allocUnsafe(texts.reduce((total, text) => total + 4 + 3 * text.length, 0));
  let at = 0;
  for (const text of texts) {
    const length = bytes.write(text, at + 4);
    at = bytes.writeUInt32LE(length, at) + length;
  }
  return bytes.subarray(0, at);
}
