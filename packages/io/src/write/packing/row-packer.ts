import { allFinished } from '../../all-finished';
import type { ChunkColumn } from '../../engine/vectors';
import type { FileWorker } from '../../thread/file-worker';
import type { ParquetFile } from '../parquet-file';
import { HeldColumn } from './held-column';
import { type Layout, mostSlots } from './layout';
import type { PackedColumn } from './packed-columns';
import type { PackedGroup, StretchEncoder } from './stretch-encoder';

export interface Packing {
  columns: readonly PackedColumn[];
  /** The source is cut into stretches of this many rows. Each is held until all its rows have come. */
  stretchRows: number;
  layOut(from: number, to: number): Layout;
}

interface OpenStretch {
  layout: Layout;
  held: HeldColumn[];
  rowsAwaited: number;
}

/** One to work on and one to go on with. Any further stretch is encoded here, so neither thread waits. */
const MOST_LENT = 2;

/** Takes a table's rows in any order, and writes their row groups in the source's. */
export class RowPacker {
  private readonly open = new Map<number, OpenStretch>();
  /** Stretches that are encoded, and wait for an earlier one. */
  private readonly waiting = new Map<number, Iterable<PackedGroup>>();
  private readonly lent = new Set<Promise<void>>();
  /** Fresh memory costs more to touch than rows do to copy. */
  private readonly spare: HeldColumn[][] = [];
  private written = 0;
  /** The first failure to encode or write. It is none of the input's. */
  fault?: unknown;

  constructor(
    private readonly packing: Packing,
    private readonly rowCount: number,
    private readonly files: readonly ParquetFile[],
    private readonly encoder: StretchEncoder,
    private readonly worker?: FileWorker,
  ) {}

  add(chunks: ChunkColumn[], firstRow: number): void {
    if (this.fault) throw this.fault;
    try {
      for (let first = 0; first < chunks[0].length; )
        first += this.addToStretch(chunks, first, firstRow + first);
    } catch (error) {
      this.fault = error;
      throw error;
    }
  }

  /** Waits for the other thread. After it, no more is written. */
  async settle(): Promise<void> {
    await allFinished([...this.lent]);
    if (this.fault) throw this.fault;
  }

  /** Gives the number of rows that belong to the stretch of `firstRow`. */
  private addToStretch(chunks: ChunkColumn[], first: number, firstRow: number): number {
    const { stretchRows } = this.packing;
    const index = Math.floor(firstRow / stretchRows);
    const stretch = this.open.get(index) ?? this.begin(index);
    const offset = firstRow - index * stretchRows;
    const slots = stretch.layout.slotOf.subarray(offset, offset + chunks[0].length - first);
    const arrival = { slots, first, firstRow };
    for (let column = 0; column < chunks.length; column++) stretch.held[column].add(chunks[column], arrival);
    stretch.rowsAwaited -= slots.length;
    if (stretch.rowsAwaited === 0) this.encode(index, stretch);
    return slots.length;
  }

  private begin(index: number): OpenStretch {
    const { columns, stretchRows, layOut } = this.packing;
    const layout = layOut(index * stretchRows, Math.min((index + 1) * stretchRows, this.rowCount));
    const slotCount = mostSlots(Math.min(stretchRows, this.rowCount), this.files.length);
    const held = this.spare.pop() ?? columns.map((column) => new HeldColumn(column, slotCount));
    const stretch = { layout, held, rowsAwaited: layout.slotOf.length };
    this.open.set(index, stretch);
    return stretch;
  }

  private encode(index: number, { layout, held }: OpenStretch): void {
    this.open.delete(index);
    const firstRow = index * this.packing.stretchRows;
    const stretch = { firstRow, layout, columns: held.map(({ cells }) => cells) };
    if (!this.worker || this.lent.size >= MOST_LENT) {
      const groups = this.encoder.encode(stretch);
      this.write(index, index === this.written ? groups : [...groups], held);
      return;
    }
    const lent = this.worker
      .run('encodeStretch', stretch)
      .then((groups) => this.write(index, groups, held))
      .catch((error) => {
        this.fault ??= error;
      })
      .finally(() => this.lent.delete(lent));
    this.lent.add(lent);
  }

  private write(index: number, groups: Iterable<PackedGroup>, held: HeldColumn[]): void {
    this.waiting.set(index, groups);
    for (let next = this.waiting.get(this.written); next; next = this.waiting.get(this.written)) {
      for (const { file, rowCount, chunks } of next) this.files[file].addGroup(rowCount, chunks);
      this.waiting.delete(this.written++);
    }
    for (const column of held) column.clear();
    this.spare.push(held);
  }
}
