import type { ChunkColumn } from '../../engine/vectors';
import { lookUpKeys } from '../../read/key-table';
import { PackedTexts } from '../packed-texts';
import type { SlotGroup } from './layout';
import type { PackedColumn } from './packed-columns';

/** Those rows of a chunk that begin at `first` in it, and the slot of each. */
export interface Arrival {
  slots: Int32Array;
  first: number;
  firstRow: number;
}

/** One column's cells, each in the slot of its row. Another thread can read them without a copy. */
export interface HeldCells {
  /** For each slot, `width` words: a value's bits, a code, or the start of a text. */
  words: Int32Array;
  width: number;
  /** A bit for each slot, clear if it is null. A code says so itself. */
  validity: Uint8Array;
  texts: Uint8Array;
}

export class HeldColumn {
  private readonly texts = new PackedTexts();
  private readonly width: number;
  private readonly words: Int32Array;
  private readonly validity: Uint8Array;
  private found = new Int32Array(0);

  constructor(
    private readonly column: PackedColumn,
    slotCount: number,
  ) {
    this.width = column.kind === 'value' ? column.words : 1;
    this.words = new Int32Array(new SharedArrayBuffer(4 * this.width * slotCount));
    this.validity = new Uint8Array(new SharedArrayBuffer(Math.ceil(slotCount / 8))).fill(0xff);
  }

  get cells(): HeldCells {
    const { words, width, validity, texts } = this;
    return { words, width, validity, texts: texts.packed };
  }

  add(chunk: ChunkColumn, { slots, first, firstRow }: Arrival): void {
    const { column, words, width } = this;
    if (column.kind === 'value') {
      (width === 2 ? scatterPairs : scatter)(chunk.words(4 * width).subarray(width * first), slots, words);
    } else if (column.kind === 'text') {
      chunk.forEachText((index, bytes, from, to) => {
        if (index >= first && index < first + slots.length)
          words[slots[index - first]] = this.texts.addBytes(bytes, from, to);
      });
    } else {
      if (this.found.length !== slots.length) this.found = new Int32Array(slots.length);
      if (column.kind === 'listed') lookUpKeys(column.table, chunk.words(8).subarray(2 * first), this.found);
      else this.found.set(column.codes.subarray(firstRow, firstRow + slots.length));
      scatter(this.found, slots, words);
      return;
    }
    const validity = chunk.validity();
    if (validity) scatterNulls(validity, first, slots, this.validity);
  }

  /** Makes it ready for other rows. */
  clear(): void {
    this.validity.fill(0xff);
    this.texts.clear();
  }
}

/** The cells of a row group that are not null, and a bit for each row. They are moved, so ask only once. */
export function takeGroup(held: HeldCells, { from, to }: SlotGroup) {
  const { width } = held;
  const words = held.words.subarray(width * from, width * to);
  const validity = held.validity.subarray(from / 8, Math.ceil(to / 8));
  const count = closeUpNulls(words, width, validity);
  return { words: words.subarray(0, width * count), validity, count };
}

function scatter(values: Int32Array, slots: Int32Array, into: Int32Array): void {
  for (let i = 0; i < slots.length; i++) into[slots[i]] = values[i];
}

/** As words, since moving a float may change the bits of a NaN. */
function scatterPairs(values: Int32Array, slots: Int32Array, into: Int32Array): void {
  for (let i = 0; i < slots.length; i++) {
    const at = slots[i] << 1;
    into[at] = values[i << 1];
    into[at | 1] = values[(i << 1) | 1];
  }
}

const lowestBit = (bits: number) => 31 - Math.clz32(bits & -bits);

function scatterNulls(validity: Uint8Array, first: number, slots: Int32Array, into: Uint8Array): void {
  for (let byte = 0; byte < validity.length; byte++) {
    for (let nulls = validity[byte] ^ 0xff; nulls !== 0; nulls &= nulls - 1) {
      const i = 8 * byte + lowestBit(nulls) - first;
      if (i >= 0 && i < slots.length) into[slots[i] >> 3] &= ~(1 << (slots[i] & 7));
    }
  }
}

/** Gives the number of values left. */
function closeUpNulls(words: Int32Array, width: number, validity: Uint8Array): number {
  let kept = 0;
  let next = 0;
  for (let byte = 0; byte < validity.length; byte++) {
    for (let nulls = validity[byte] ^ 0xff; nulls !== 0; nulls &= nulls - 1) {
      const gap = width * (8 * byte + lowestBit(nulls));
      if (gap > next) words.copyWithin(kept, next, gap);
      kept += gap - next;
      next = gap + width;
    }
  }
  if (next > 0) words.copyWithin(kept, next);
  return (kept + words.length - next) / width;
}
