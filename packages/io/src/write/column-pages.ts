import { gather, hasMissing, type ResultColumn } from '@chronosplit/core';
import { bitWidth, PageBuffer } from './page-buffer';

/** One column of one row group. */
export interface ColumnPages {
  encoding: 'PLAIN' | 'RLE_DICTIONARY' | 'DELTA_BINARY_PACKED';
  data: Uint8Array[];
  dictionary?: Dictionary;
}

interface Dictionary {
  count: number;
  data: Uint8Array;
}

interface PackedTimes {
  levels: Uint8Array;
  encoding: ColumnPages['encoding'];
  /** The times that are not null or, for a dictionary, one from each run. */
  values: Float64Array;
  body: Uint8Array;
}

/** In a file in time order many users share each start. From this length on, runs are smaller than deltas. */
const SHORTEST_MEAN_RUN = 6;

type Column<Kind> = Extract<ResultColumn, { kind: Kind }>;

const [UNSEEN, NULL] = [-2, -1];

/** Encodes result columns a row group at a time, reusing its buffers. */
export class ColumnEncoder {
  private readonly page: PageBuffer;
  private readonly integers: Int32Array;
  private readonly present: Int32Array;
  private readonly dictionaries = new Map<unknown, Dictionary>();
  /** An end is usually its start shifted, and then the two share all but their first value or dictionary. */
  private lastTimes?: PackedTimes & { micros: Float64Array; from: number };

  constructor(mostRows: number) {
    this.page = new PageBuffer(mostRows);
    this.integers = new Int32Array(mostRows);
    this.present = new Int32Array(mostRows);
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
    page.deltaHeader(count, BigInt(column.values?.[from] ?? (column.first ?? 0) + from));
    if (column.values) page.deltaBlocks(Float64Array.from(column.values.subarray(from, to)));
    else page.countingBlocks(count);
    return { encoding: 'DELTA_BINARY_PACKED', data: [page.take()] };
  }

  private times({ micros, shift = 0 }: Column<'time'>, from: number, to: number): ColumnPages {
    const { page } = this;
    if (this.lastTimes?.micros !== micros || this.lastTimes.from !== from) {
      this.lastTimes = { micros, from, ...this.packTimes(micros.subarray(from, to)) };
    }
    const { levels, values, encoding, body } = this.lastTimes;
    if (encoding === 'DELTA_BINARY_PACKED') {
      page.deltaHeader(values.length, BigInt(values[0]) + BigInt(shift));
      return { encoding, data: [levels, page.take(), body] };
    }
    page.plainInt64(values, shift);
    if (encoding === 'PLAIN') return { encoding, data: [levels, page.take()] };
    return { encoding, data: [levels, body], dictionary: { count: values.length, data: page.take() } };
  }

  private packTimes(all: Float64Array): PackedTimes {
    const { page, present } = this;
    const values = hasNaN(all) ? all.filter((time) => !Number.isNaN(time)) : all;
    const hasNulls = values.length < all.length;
    if (hasNulls) for (let i = 0; i < all.length; i++) present[i] = Number.isNaN(all[i]) ? 0 : 1;
    page.definitionLevels(all.length, hasNulls ? present : undefined);
    const levels = page.take();

    const starts = runStarts(values, this.integers.subarray(0, values.length / SHORTEST_MEAN_RUN));
    if (starts) {
      page.numberedRuns(starts, values.length);
      return { levels, values: gather(values, starts), encoding: 'RLE_DICTIONARY', body: page.take() };
    }
    const encoding = values.length > 0 && page.deltaBlocks(values) ? 'DELTA_BINARY_PACKED' : 'PLAIN';
    return { levels, values, encoding, body: page.take() };
  }

  private texts({ codes, values }: Column<'text'>, from: number, to: number): ColumnPages {
    const { page, present } = this;
    const entries = this.integers.subarray(0, to - from);
    entries.set(codes.subarray(from, to));
    let count = entries.length;
    let dictionary =
      codes instanceof Int32Array && hasMissing(entries) ? undefined : this.wholeDictionary(values, count);
    if (!dictionary) {
      // Only this row group's own values: the dictionary of a million users is not repeated whole.
      const texts: string[] = [];
      count = toEntries(entries, present, new Int32Array(values.length + 1).fill(UNSEEN), (code) => {
        const text = values[code] ?? null;
        return text === null ? NULL : texts.push(text) - 1;
      });
      dictionary = plainDictionary(texts);
    }
    page.definitionLevels(entries.length, count < entries.length ? present : undefined);
    if (count === 0) return { encoding: 'PLAIN', data: [page.take()] };
    const width = bitWidth((dictionary.count - 1) | 1);
    page.byte(width);
    page.bitPackedRun(entries, count, width);
    return { encoding: 'RLE_DICTIONARY', data: [page.take()], dictionary };
  }

  /** A dictionary that is small beside the rows is packed once, and their codes are used as they are. */
  private wholeDictionary(values: Column<'text'>['values'], rowCount: number): Dictionary | undefined {
    if (16 * values.length > rowCount || values.includes(null)) return undefined;
    if (!this.dictionaries.has(values)) this.dictionaries.set(values, plainDictionary(values as string[]));
    return this.dictionaries.get(values);
  }
}

/** Where each run of equal values begins, if there are few enough runs to fit in `starts`. */
function runStarts(values: Float64Array, starts: Int32Array): Int32Array | undefined {
  let count = 0;
  let previous = Number.NaN;
  for (let i = 0; i < values.length; i++) {
    if (values[i] === previous) continue;
    if (count === starts.length) return undefined;
    previous = values[i];
    starts[count++] = i;
  }
  return count ? starts.subarray(0, count) : undefined;
}

function hasNaN(values: Float64Array): boolean {
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) return true;
  return false;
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

function plainDictionary(texts: readonly string[]): Dictionary {
  // A UTF-16 unit takes at most three bytes.
  const bytes = Buffer.allocUnsafe(texts.reduce((total, text) => total + 4 + 3 * text.length, 0));
  let at = 0;
  for (const text of texts) {
    const length = bytes.write(text, at + 4);
    at = bytes.writeUInt32LE(length, at) + length;
  }
  return { count: texts.length, data: bytes.subarray(0, at) };
}
