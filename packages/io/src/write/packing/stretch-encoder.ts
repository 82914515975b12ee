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
import { type HeldCells, takeGroup } from './held-column';
import type { Layout, SlotGroup } from './layout';

export interface EncodedColumn {
  type: ParquetColumn['type'];
  /** What its codes stand for, if it is held as codes. */
  cells?: readonly (string | null)[];
}

/** Some consecutive source rows, all of which have come. */
export interface HeldStretch {
  firstRow: number;
  layout: Layout;
  columns: HeldCells[];
}

export interface PackedGroup {
  file: number;
  rowCount: number;
  /** The columns, then the row numbers. */
  chunks: ColumnChunk[];
}

/** Beyond this a dictionary no longer fits the processor's cache. */
const MOST_DICTIONARY_VALUES = 30_000;

/** Turns held rows into row groups, reusing its buffers. Their bytes depend on those rows alone. */
export class StretchEncoder {
  private readonly page: PageBuffer;
  private readonly coded: ColumnEncoder;
  private readonly entries: Int32Array;
  private readonly numbering = new PairNumbering();
  private rowOfSlot = new Int32Array(0);

  private constructor(
    private readonly columns: readonly EncodedColumn[],
    mostGroupRows: number,
    private readonly snappy: (parts: Uint8Array[]) => Uint8Array,
  ) {
    this.page = new PageBuffer(mostGroupRows);
    // One partition's file must hold nothing of another's.
    this.coded = new ColumnEncoder(mostGroupRows, false);
    this.entries = new Int32Array(mostGroupRows);
  }

  static async open(columns: readonly EncodedColumn[], mostGroupRows: number): Promise<StretchEncoder> {
    const { compressSync } = await import('snappy');
    return new StretchEncoder(columns, mostGroupRows, joining(compressSync));
  }

  *encode({ firstRow, layout, columns }: HeldStretch): Generator<PackedGroup> {
    if (this.rowOfSlot.length < layout.slotCount) this.rowOfSlot = new Int32Array(layout.slotCount);
    const { rowOfSlot, snappy } = this;
    listRows(layout.slotOf, firstRow, rowOfSlot);
    for (const group of layout.groups) {
      const rowCount = group.to - group.from;
      const chunks = columns.map((held, index) =>
        toChunk(this.pages(this.columns[index], held, group), rowCount, snappy),
      );
      chunks.push(toChunk(this.rowIds(rowOfSlot.subarray(group.from, group.to)), rowCount, snappy));
      yield { file: group.file, rowCount, chunks };
    }
  }

  private rowIds(ids: Int32Array): ColumnPages {
    const values = new Uint32Array(ids.buffer, ids.byteOffset, ids.length);
    const statistics = { null_count: 0n, ...rangeOf(ids, 1) };
    return { ...this.coded.encode({ kind: 'integer', values }, 0, ids.length), statistics };
  }

  private pages(column: EncodedColumn, held: HeldCells, group: SlotGroup): ColumnPages {
    const { page } = this;
    const rowCount = group.to - group.from;
    const { words, validity, count } = takeGroup(held, group);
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

function listRows(slotOf: Int32Array, firstRow: number, rowOfSlot: Int32Array): void {
  for (let i = 0; i < slotOf.length; i++) rowOfSlot[slotOf[i]] = firstRow + i;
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
