import { gather, hasMissing, type ResultColumn } from '@chronosplit/core/internal';
import { PackedTexts, takeTexts } from './packed-texts';
import { PageBuffer } from './page-buffer';
import type { ColumnPages } from './parquet-file';

/** The values of a text column, packed once for all its row groups. */
interface PackedValues {
  texts: Uint8Array;
  /** By code. */
  starts: Int32Array;
  /** By code plus one: `NULL`, or `UNSEEN` between row groups. */
  entryOf: Int32Array;
  whole?: ColumnPages['dictionary'];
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
  private readonly codesMet: Int32Array;
  private readonly packedValues = new Map<unknown, PackedValues>();
  /** An end is usually its start shifted, and then the two share all but their first value or dictionary. */
  private lastTimes?: PackedTimes & { micros: Float64Array; from: number };

  constructor(mostRows: number) {
    this.page = new PageBuffer(mostRows);
    this.integers = new Int32Array(mostRows);
    this.present = new Int32Array(mostRows);
    this.codesMet = new Int32Array(mostRows);
  }

  encode(column: ResultColumn, from: number, to: number): ColumnPages {
    if (column.kind === 'time') return this.times(column, from, to);
    if (column.kind === 'text') return this.texts(column, from, to);
    const { page } = this;
    const count = to - from;
    if (column.kind === 'number') {
      const all = column.values.subarray(from, to);
      if (!column.nullable) page.definitionLevels(count);
      const { buffer, byteOffset, byteLength } = column.nullable ? this.withoutNulls(all) : all;
      return { encoding: 'PLAIN', data: [page.take(), new Uint8Array(buffer, byteOffset, byteLength)] };
    }
    page.definitionLevels(count);
    if (column.kind === 'boolean') {
      this.integers.set(column.values.subarray(from, to));
      page.bits(this.integers, count, 1);
      return { encoding: 'PLAIN', data: [page.take()] };
    }
    page.deltaHeader(count, BigInt(column.values?.[from] ?? (column.first ?? 0) + from));
    if (column.values) page.deltaBlocks(new Float64Array(column.values.subarray(from, to)));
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

  /** Takes NaN for null: writes the definition levels, and gives the other values. */
  private withoutNulls(all: Float64Array): Float64Array {
    const { page, present } = this;
    const values = hasNaN(all) ? all.filter((time) => !Number.isNaN(time)) : all;
    const hasNulls = values.length < all.length;
    if (hasNulls) for (let i = 0; i < all.length; i++) present[i] = Number.isNaN(all[i]) ? 0 : 1;
    page.definitionLevels(all.length, hasNulls ? present : undefined);
    return values;
  }

  private packTimes(all: Float64Array): PackedTimes {
    const { page } = this;
    const values = this.withoutNulls(all);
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
    const packed = this.packedValues.get(values) ?? packValues(values);
    this.packedValues.set(values, packed);
    const { texts, starts, entryOf } = packed;
    let count = entries.length;
    let dictionary: ColumnPages['dictionary'];
    // With a dictionary that is small beside the rows, their codes serve as they are.
    const isSmall = 16 * values.length <= count;
    if (isSmall && !values.includes(null) && !(codes instanceof Int32Array && hasMissing(entries))) {
      dictionary = packed.whole ??= { count: values.length, data: takeTexts(texts, starts) };
    } else {
      const found = toEntries(entries, present, entryOf, this.codesMet);
      const met = this.codesMet.subarray(0, found.distinct);
      for (let entry = 0; entry < met.length; entry++) entryOf[met[entry] + 1] = UNSEEN;
      count = found.count;
      dictionary = { count: met.length, data: takeTexts(texts, gather(starts, met)) };
    }
    page.definitionLevels(entries.length, count < entries.length ? present : undefined);
    const statistics = { null_count: BigInt(entries.length - count) };
    if (count === 0) return { encoding: 'PLAIN', data: [page.take()], statistics };
    page.dictionaryEntries(entries, count, dictionary.count);
    return { encoding: 'RLE_DICTIONARY', data: [page.take()], dictionary, statistics };
  }
}

function packValues(values: Column<'text'>['values']): PackedValues {
  const texts = new PackedTexts();
  const starts = new Int32Array(values.length);
  const entryOf = new Int32Array(values.length + 1).fill(NULL);
  values.forEach((text, code) => {
    if (text === null) return;
    starts[code] = texts.addString(text);
    entryOf[code + 1] = UNSEEN;
  });
  return { texts: texts.packed, starts, entryOf };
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

/** Replaces codes by dictionary entries in place, closing up the nulls, and lists each entry's code. */
function toEntries(codes: Int32Array, present: Int32Array, entryOf: Int32Array, codesMet: Int32Array) {
  const found = { count: 0, distinct: 0 };
  const unseen = UNSEEN;
  let count = 0;
  for (let i = 0; i < codes.length; i++) {
    let entry = entryOf[codes[i] + 1];
    if (entry === unseen) {
      entry = entryOf[codes[i] + 1] = found.distinct++;
      codesMet[entry] = codes[i];
    }
    const isPresent = ~entry >>> 31;
    present[i] = isPresent;
    codes[count] = entry;
    count += isPresent;
  }
  found.count = count;
  return found;
}
