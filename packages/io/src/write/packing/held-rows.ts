import { type ChunkColumn, forEachNull } from '../../engine/vectors';
import { lookUpKeys } from '../../read/key-table';
import { PackedTexts } from '../packed-texts';
import { type HeldCells, putCells } from './move-cells';
import type { PackedColumn } from './packed-columns';

/** Room for a run of source rows, which come in any order. */
export class HeldRows {
  private firstRow = 0;
  private endRow = 0;
  private awaited = 0;
  private readonly columns: HeldColumn[];

  /** Rows are held in their order, unless `slotOf` gives each another place. */
  constructor(
    columns: readonly PackedColumn[],
    mostRows: number,
    private readonly slotOf?: Int32Array,
  ) {
    this.columns = columns.map((column) => new HeldColumn(column, mostRows));
  }

  /** Drops what it holds, to wait for the rows from `from` up to `to`. */
  expect(from: number, to: number): this {
    [this.firstRow, this.endRow, this.awaited] = [from, to, to - from];
    for (const column of this.columns) column.clear();
    return this;
  }

  /** Keeps those of the chunks' rows that it waits for, and says whether all have now come. */
  add(chunks: readonly ChunkColumn[], firstRow: number): boolean {
    const from = Math.max(0, this.firstRow - firstRow);
    const to = Math.min(chunks[0].length, this.endRow - firstRow);
    const slots = this.slotOf?.subarray(firstRow + from, firstRow + to);
    const span = { from, to, firstRow: firstRow + from, firstSlot: firstRow + from - this.firstRow, slots };
    for (let index = 0; index < chunks.length; index++) this.columns[index].add(chunks[index], span);
    this.awaited -= to - from;
    return this.awaited === 0;
  }

  get cells(): HeldCells[] {
    return this.columns.map(({ cells }) => cells);
  }
}

/** The part of a chunk to keep, and where: in `slots`, or in a run from `firstSlot`. */
interface Span extends Record<'from' | 'to' | 'firstRow' | 'firstSlot', number> {
  slots?: Int32Array;
}

class HeldColumn {
  private readonly texts = new PackedTexts();
  private readonly width: number;
  private readonly words: Int32Array;
  private readonly nulls: Uint8Array;
  private hasNulls = false;
  private found = new Int32Array(0);

  constructor(
    private readonly column: PackedColumn,
    mostRows: number,
  ) {
    this.width = 'words' in column ? column.words : 1;
    this.words = new Int32Array(new SharedArrayBuffer(4 * this.width * mostRows));
    this.nulls = new Uint8Array(new SharedArrayBuffer(Math.ceil(mostRows / 8)));
  }

  get cells(): HeldCells {
    const { words, width, nulls, texts } = this;
    return { words, width, nulls: this.hasNulls ? nulls : undefined, texts: texts.packed };
  }

  add(chunk: ChunkColumn, span: Span): void {
    const { from, to, firstSlot, slots } = span;
    const cells = this.read(chunk, span);
    if (slots) putCells(cells, slots, this.words, this.width);
    else this.words.set(cells, this.width * firstSlot);
    if (this.column.kind === 'listed' || this.column.kind === 'given') return;
    forEachNull(chunk.validity(), (index) => {
      if (index < from || index >= to) return;
      const slot = slots ? slots[index - from] : firstSlot + index - from;
      this.nulls[slot >> 3] |= 1 << (slot & 7);
      this.hasNulls = true;
    });
  }

  clear(): void {
    this.nulls.fill(0);
    this.hasNulls = false;
    this.texts.clear();
  }

  private read(chunk: ChunkColumn, { from, to, firstRow }: Span): Int32Array {
    const { column, width } = this;
    if (column.kind === 'value') return chunk.words(4 * width).subarray(width * from, width * to);
    if (column.kind === 'given') {
      const part = column.all.subarray(firstRow, firstRow + to - from);
      return column.cells
        ? new Int32Array(part)
        : new Int32Array(part.buffer, part.byteOffset, 2 * part.length);
    }
    if (this.found.length !== to - from) this.found = new Int32Array(to - from);
    const { found } = this;
    if (column.kind === 'listed') lookUpKeys(column.table, chunk.words(8).subarray(2 * from), found);
    else
      chunk.forEachText((index, bytes, start, end) => {
        if (index >= from && index < to) found[index - from] = this.texts.addBytes(bytes, start, end);
      });
    return found;
  }
}
