import { PairNumbering } from '@chronosplit/core';
import { ColumnEncoder } from '../column-pages';
import { totalLength } from '../hashing-file';
import { takeTexts } from '../packed-texts';
import { PageBuffer } from '../page-buffer';
import {
  type ColumnChunk,
  type ColumnPages,
  PARQUET_TYPES,
  type ParquetColumn,
  toChunk,
} from '../parquet-file';
import { type HeldCells, takeCells } from './move-cells';

export interface EncodedColumn {
  type: ParquetColumn['type'];
  /** What its codes stand for, if it is held as codes. */
  cells?: readonly (string | null)[];
}

/** Some row groups to make, and held rows that include theirs. */
export interface GroupOrder {
  columns: HeldCells[];
  /** Each has from one to `MOST_GROUP_ROWS` slots and, if they are to be written, their row numbers. */
  groups: { file: number; slots: Int32Array; rows?: Int32Array }[];
}

export const MOST_GROUP_ROWS = 1 << 19;

export interface PackedGroup {
  file: number;
  rowCount: number;
  /** The columns, then any row numbers. */
  chunks: ColumnChunk[];
}

/** Beyond this a dictionary no longer fits the processor's cache. */
const MOST_DICTIONARY_VALUES = 30_000;

/** Turns held rows into row groups, reusing its buffers. Their bytes depend on those rows alone. */
export class GroupEncoder {
  private readonly page: PageBuffer;
  private readonly coded: ColumnEncoder;
  private readonly entries: Int32Array;
  private readonly numbering = new PairNumbering();
  private readonly words: Int32Array;
  private readonly validity: Uint8Array;

  private constructor(
    private readonly columns: readonly EncodedColumn[],
    mostGroupRows: number,
    private readonly snappy: (parts: Uint8Array[]) => Uint8Array,
  ) {
    this.page = new PageBuffer(mostGroupRows);
    // One partition's file must hold nothing of another's.
    this.coded = new ColumnEncoder(mostGroupRows, false);
    this.entries = new Int32Array(mostGroupRows);
    this.words = new Int32Array(2 * mostGroupRows);
    this.validity = new Uint8Array(Math.ceil(mostGroupRows / 8));
  }

  static async open(columns: readonly EncodedColumn[], mostGroupRows: number): Promise<GroupEncoder> {
    const { compressSync } = await import('snappy');
    return new GroupEncoder(columns, mostGroupRows, joining(compressSync));
  }

  encode({ columns, groups }: GroupOrder): PackedGroup[] {
    return groups.map(({ file, rows, slots }) => {
      const chunkOf = (pages: ColumnPages) => toChunk(pages, slots.length, this.snappy);
      const chunks = columns.map((held, index) => chunkOf(this.pages(this.columns[index], held, slots)));
      if (rows) chunks.push(chunkOf(this.rowIds(rows)));
      return { file, rowCount: slots.length, chunks };
    });
  }

  private rowIds(ids: Int32Array): ColumnPages {
    const values = new Uint32Array(ids.buffer, ids.byteOffset, ids.length);
    const statistics = { null_count: 0n, ...rangeOf(ids, 1) };
    return { ...this.coded.encode({ kind: 'integer', values }, 0, ids.length), statistics };
  }

  private pages(column: EncodedColumn, held: HeldCells, slots: Int32Array): ColumnPages {
    const { page } = this;
    const rowCount = slots.length;
    const validity = this.validity.subarray(0, Math.ceil(rowCount / 8)).fill(0xff);
    const count = takeCells(held, slots, this.words, validity);
    const words = this.words.subarray(0, held.width * count);
    if (column.cells)
      return this.coded.encode({ kind: 'text', codes: words, values: column.cells }, 0, rowCount);

    page.definitionLevels(rowCount, count < rowCount ? validity : undefined);
    const statistics = { null_count: BigInt(rowCount - count) };
    if (column.type === 'VARCHAR')
      return { encoding: 'PLAIN', data: [page.take(), takeTexts(held.texts, words)], statistics };
    if (column.type === 'BOOLEAN') page.bits(words, count, 1);
    if (column.type === 'BOOLEAN' || count === 0)
      return { encoding: 'PLAIN', data: [page.take()], statistics };

    const distinct = this.listDistinct(words, count);
    const isSignedWhole = /^INT/.test(PARQUET_TYPES[column.type].type) && !/^U/.test(column.type);
    if (isSignedWhole) Object.assign(statistics, rangeOf(distinct ?? words, held.width));
    if (!distinct) return { encoding: 'PLAIN', data: [page.take(), bytesOf(words)], statistics };
    const dictionary = { count: distinct.length / held.width, data: bytesOf(distinct) };
    page.dictionaryEntries(this.entries, count, dictionary.count);
    return { encoding: 'RLE_DICTIONARY', data: [page.take()], dictionary, statistics };
  }

  /** Fills `entries` and gives the words of their dictionary, unless too few values repeat. */
  private listDistinct(words: Int32Array, count: number): Int32Array | undefined {
    const { numbering } = this;
    numbering.clear();
    const most = Math.min(count / 2, MOST_DICTIONARY_VALUES);
    if (!numbering.numberAll(words, this.entries.subarray(0, count), most)) return undefined;
    const pairs = numbering.pairs();
    return words.length > count ? pairs : new Int32Array(numbering.count).map((_, entry) => pairs[2 * entry]);
  }
}

const bytesOf = ({ buffer, byteOffset, byteLength }: Int32Array) =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** The least and greatest of some signed whole numbers of `width` words, by which readers skip row groups. */
function rangeOf(words: Int32Array, width: number) {
  const high = width - 1;
  const isLess = (a: number, b: number) =>
    words[a + high] < words[b + high] ||
    (words[a + high] === words[b + high] && words[a] >>> 0 < words[b] >>> 0);
  let least = 0;
  let most = 0;
  for (let at = width; at < words.length; at += width) {
    if (isLess(at, least)) least = at;
    else if (isLess(most, at)) most = at;
  }
  const valueAt = (at: number) =>
    high ? (BigInt(words[at + 1]) << 32n) + BigInt(words[at] >>> 0) : words[at];
  return { min_value: valueAt(least), max_value: valueAt(most) };
}

function joining(compress: (bytes: Uint8Array) => Uint8Array): (parts: Uint8Array[]) => Uint8Array {
  let joined = new Uint8Array(0);
  return (parts) => {
    if (parts.length === 1) return compress(parts[0]);
    if (joined.length < totalLength(parts)) joined = new Uint8Array(2 * totalLength(parts));
    let length = 0;
    for (const part of parts) {
      joined.set(part, length);
      length += part.length;
    }
    return compress(joined.subarray(0, length));
  };
}
