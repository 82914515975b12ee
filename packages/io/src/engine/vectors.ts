import duckdb, { type DataChunk, type Vector } from '@duckdb/node-bindings';

/** One column of a result chunk, to be read while the chunk is visited. The bindings copy each array that they give. */
export class ChunkColumn {
  constructor(
    private readonly vector: Vector,
    readonly length: number,
    private readonly pieces: readonly ChunkColumn[] = [],
  ) {}

  /** Gives a function from each chunk of one result to its columns. Types are looked up once, as each takes two native calls. */
  static reader(): (chunk: DataChunk, length: number) => ChunkColumn[] {
    const isStruct: boolean[] = [];
    return (chunk, length) =>
      Array.from({ length: duckdb.data_chunk_get_column_count(chunk) }, (_, index) => {
        const vector = duckdb.data_chunk_get_vector(chunk, index);
        isStruct[index] ??= duckdb.get_type_id(duckdb.vector_get_column_type(vector)) === duckdb.Type.STRUCT;
        return isStruct[index] ? ChunkColumn.ofPieces(vector, length) : new ChunkColumn(vector, length);
      });
  }

  /** The only structs that are read are those of `inPieces`. */
  private static ofPieces(vector: Vector, length: number): ChunkColumn {
    const pieces = PIECE_STARTS.map(
      (_, index) => new ChunkColumn(duckdb.struct_vector_get_child(vector, index + 1), length),
    );
    return new ChunkColumn(duckdb.struct_vector_get_child(vector, 0), length, pieces);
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

  /** Visits the UTF-8 bytes of each non-null text, without making strings. The bytes are valid only during the call. */
  forEachText(visit: (index: number, bytes: Buffer, from: number, to: number) => void): void {
    const slots = this.words(SLOT_BYTES);
    const slotBytes = asBuffer(slots);
    const validity = this.validity();
    const longestJoined = PREFIX_BYTES + this.pieces.length * MAX_INLINE_BYTES;
    const joined = new Int32Array(longestJoined / 4);
    const joinedBytes = asBuffer(joined);
    const pieceSlots: Int32Array[] = [];
    for (let index = 0; index < this.length; index++) {
      if (isNull(validity, index)) continue;
      const slot = index * SLOT_WORDS;
      const length = slots[slot];
      if (length <= MAX_INLINE_BYTES) visit(index, slotBytes, 4 * slot + 4, 4 * slot + 4 + length);
      else if (length <= longestJoined) {
        joined[0] = slots[slot + 1];
        for (let piece = 0, at = 1; 4 * at < length; piece++) {
          pieceSlots[piece] ??= this.pieces[piece].words(SLOT_BYTES);
          for (let word = 1; word < SLOT_WORDS; word++) joined[at++] = pieceSlots[piece][slot + word];
        }
        visit(index, joinedBytes, 0, length);
      } else
        visit(index, asBuffer(duckdb.vector_get_string_data(this.vector, index) as Uint8Array), 0, length);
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
const [SLOT_BYTES, SLOT_WORDS, MAX_INLINE_BYTES, PREFIX_BYTES] = [16, 4, 12, 4];
/** Enough for 40 bytes, which hold any ISO time or UUID. */
const PIECE_STARTS = [0, 1, 2].map((piece) => PREFIX_BYTES + piece * MAX_INLINE_BYTES);

/**
 * SQL that splits a text into pieces short enough to be inlined in DuckDB's vectors. The bindings make a native call
 * for each longer string, which costs more than parsing it.
 */
export function inPieces(text: string): string {
  const pieces = PIECE_STARTS.map((start) => `encode(${text})[${start + 1}:${start + MAX_INLINE_BYTES}]`);
  return `row(${text}, ${pieces})`;
}

const asBuffer = (view: ArrayBufferView) => Buffer.from(view.buffer, view.byteOffset, view.byteLength);
