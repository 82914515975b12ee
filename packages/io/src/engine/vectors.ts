import duckdb, { type DataChunk, type Vector } from '@duckdb/node-bindings';

/** One column of a result chunk, to be read while the chunk is visited. The bindings copy each array that they give. */
export class ChunkColumn {
  constructor(
    private readonly vector: Vector,
    readonly length: number,
  ) {}

  static allOf(chunk: DataChunk, length: number): ChunkColumn[] {
    const columns: ChunkColumn[] = [];
    for (let index = 0, count = duckdb.data_chunk_get_column_count(chunk); index < count; index++)
      columns.push(new ChunkColumn(duckdb.data_chunk_get_vector(chunk, index), length));
    return columns;
  }

  bytes(width = 1): Uint8Array {
    return duckdb.vector_get_data(this.vector, this.length * width);
  }

  /** `width` is the size of a value: a 64-bit one is two words, the low one first. */
  words(width = 4): Int32Array {
    const { buffer, byteOffset, byteLength } = this.bytes(width);
    return new Int32Array(buffer, byteOffset, byteLength / 4);
  }

  /** Copies four bytes, and not the whole vector. */
  firstWord(): number {
    return asBuffer(duckdb.vector_get_data(this.vector, 4)).readInt32LE();
  }

  doubles(): Float64Array {
    const { buffer, byteOffset } = this.bytes(8);
    return new Float64Array(buffer, byteOffset, this.length);
  }

  /** Floats of either width, with NaN for null. */
  floats(width: 4 | 8): Float32Array | Float64Array {
    const { buffer, byteOffset } = this.bytes(width);
    const stored =
      width === 4
        ? new Float32Array(buffer, byteOffset, this.length)
        : new Float64Array(buffer, byteOffset, this.length);
    forEachNull(this.validity(), (index) => {
      if (index < stored.length) stored[index] = Number.NaN;
    });
    return stored;
  }

  /** For `isNull`. */
  validity(): Uint8Array | null {
    return duckdb.vector_get_validity(this.vector, Math.ceil(this.length / 64) * 8);
  }

  texts(): (string | null)[] {
    const texts: (string | null)[] = new Array(this.length).fill(null);
    this.forEachText((index, bytes, from, to) => {
      texts[index] = bytes.toString('utf8', from, to);
    });
    return texts;
  }

  /** Visits the UTF-8 bytes of each text that is not null, without making strings. */
  forEachText(visit: (index: number, bytes: Buffer, from: number, to: number) => void): void {
    const slots = asBuffer(this.bytes(SLOT_BYTES));
    const words = new Uint32Array(slots.buffer, slots.byteOffset, this.length * SLOT_WORDS);
    const validity = this.validity();
    let heap = slots;
    let heapAddress = 0;
    let heapCoversUpTo = 0;
    for (let index = 0; index < this.length; index++) {
      if (isNull(validity, index)) continue;
      const length = words[index * SLOT_WORDS];
      const slot = index * SLOT_BYTES;
      if (length <= LONGEST_INLINE) {
        visit(index, slots, slot + 4, slot + 4 + length);
        continue;
      }
      if (index >= heapCoversUpTo) {
        const run = adjoiningTexts(words, validity, index, this.length);
        heapAddress = addressAt(words, run.lowest);
        heapCoversUpTo = run.nextIndex;
        const pointerAt = slots.byteOffset + run.lowest * SLOT_BYTES + 8;
        heap = asBuffer(duckdb.get_data_from_pointer(slots.buffer as ArrayBuffer, pointerAt, run.bytes));
      }
      const from = addressAt(words, index) - heapAddress;
      visit(index, heap, from, from + length);
    }
  }
}

export function isNull(validity: Uint8Array | null, index: number): boolean {
  return validity !== null && (validity[index >> 3] & (1 << (index & 7))) === 0;
}

/** Quick where nulls are few. The last byte's spare bits may count too. */
export function forEachNull(validity: Uint8Array | null, visit: (index: number) => void): void {
  for (let byte = 0; validity && byte < validity.length; byte++) {
    for (let nulls = validity[byte] ^ 0xff; nulls !== 0; nulls &= nulls - 1)
      visit(8 * byte + 31 - Math.clz32(nulls & -nulls));
  }
}

/** DuckDB's `duckdb_string_t`: a length, then either the text or four bytes of it and its address. */
const [SLOT_BYTES, SLOT_WORDS, LONGEST_INLINE] = [16, 4, 12];
/** Allocations are aligned to this, so texts that were written one after another can lie this far apart. */
const ALIGNMENT = 8;

const addressAt = (words: Uint32Array, index: number) =>
  words[index * SLOT_WORDS + 3] * 2 ** 32 + words[index * SLOT_WORDS + 2];

/**
 * A native call per text would cost more than parsing it, so texts that adjoin in memory share one. A scan of
 * a file lays them out upwards, and one of a table downwards.
 */
function adjoiningTexts(words: Uint32Array, validity: Uint8Array | null, first: number, count: number) {
  let lowest = first;
  let start = addressAt(words, first);
  let end = start;
  let index = first;
  for (; index < count; index++) {
    const length = words[index * SLOT_WORDS];
    if (isNull(validity, index) || length <= LONGEST_INLINE) continue;
    const address = addressAt(words, index);
    if (address + length < start - ALIGNMENT || address > end + ALIGNMENT) break;
    if (address < start) lowest = index;
    start = Math.min(start, address);
    end = Math.max(end, address + length);
  }
  return { nextIndex: index, lowest, bytes: end - start };
}

const asBuffer = (bytes: Uint8Array) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
