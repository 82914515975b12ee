import { vectorText } from '@chronosplit/core/internal';
import type { Vector } from 'apache-arrow';
import { kindOf, vectorNumbers } from './arrow-types';
import type { TargetColumn } from './target';

const NULL = -1;

/** A 64-bit hash of each row's cells. Among ten million rows, a false match has odds near one in a million. */
export class RowHashes {
  readonly keys: BigUint64Array;
  private readonly words: Int32Array;

  constructor(rowCount: number) {
    this.keys = new BigUint64Array(rowCount);
    this.words = new Int32Array(this.keys.buffer);
  }

  addVector(vector: Vector): void {
    const kind = vector.type.dictionary ? undefined : kindOf(vector);
    if (kind === 'float') this.addColumn(vectorNumbers(vector));
    else if (kind === undefined || kind === 'other scalar') this.addColumn(vectorText(vector));
    else this.addBytes(vector);
  }

  addColumn(column: TargetColumn): void {
    if (!(column instanceof Float64Array)) {
      for (let row = 0; row < column.codes.length; row++) this.add(row, column.codes[row]);
      return;
    }
    const float = new Float64Array(1);
    const bits = new Int32Array(float.buffer);
    for (let row = 0; row < column.length; row++) {
      // NaN has many bit patterns, and adding 0 turns -0 into 0.
      const isNull = Number.isNaN(column[row]);
      float[0] = column[row] + 0;
      this.add(row, isNull ? NULL : bits[0]);
      this.add(row, isNull ? NULL : bits[1]);
    }
  }

  /** Hashes the stored bytes, so that no cell becomes a string or loses digits. */
  private addBytes(vector: Vector): void {
    let row = 0;
    for (const batch of vector.data) {
      const { values, valueOffsets } = batch;
      const bytes = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
      const width = batch.stride * values.BYTES_PER_ELEMENT;
      for (let i = 0; i < batch.length; i++, row++) {
        if (batch.getValid(i)) {
          const from = valueOffsets ? Number(valueOffsets[i]) : i * width;
          const to = valueOffsets ? Number(valueOffsets[i + 1]) : from + width;
          this.add(row, to - from);
          for (let at = from; at < to; at++) this.add(row, bytes[at]);
        } else this.add(row, NULL);
      }
    }
  }

  /** Two Feistel rounds: the step is reversible, so rows that differ in one word never collide. */
  private add(row: number, word: number): void {
    const { words } = this;
    const low = words[2 * row] ^ word;
    const high = words[2 * row + 1] ^ scramble(low + 0x9e3779b9);
    words[2 * row] = low ^ scramble(high + 0x7f4a7c15);
    words[2 * row + 1] = high;
  }
}

/** MurmurHash3's finaliser. */
function scramble(word: number): number {
  const once = Math.imul(word ^ (word >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}
