import { closeSync, openSync, readSync, writeSync } from 'node:fs';
import type { Engine } from './engine/engine';

type Values = Int32Array | Uint8Array | Float64Array;

/** A range of positions in a column. */
export interface Extent {
  at: number;
  length: number;
}

/** A column that is too long for memory, in a file in the engine's scratch folder. */
export class SpilledColumn<Column extends Values> {
  private readonly path: string;

  constructor(
    engine: Engine,
    private readonly Type: { new (length: number): Column; BYTES_PER_ELEMENT: number },
  ) {
    this.path = engine.scratchFile('.column');
    closeSync(openSync(this.path, 'w'));
  }

  /** Writes consecutive parts of `values` to the extents. */
  write(extents: readonly Extent[], values: Column): void {
    this.transfer(extents, values, writeSync);
  }

  /** Reads the extents into one array. */
  read(extents: readonly Extent[]): Column {
    const values = new this.Type(extents.reduce((total, { length }) => total + length, 0));
    this.transfer(extents, values, readSync);
    return values;
  }

  private transfer(
    extents: readonly Extent[],
    values: Column,
    move: (file: number, bytes: Column, offset: number, length: number, position: number) => number,
  ): void {
    const width = this.Type.BYTES_PER_ELEMENT;
    const file = openSync(this.path, 'r+');
    try {
      let offset = 0;
      for (const { at, length } of extents) {
        for (let done = 0; done < length * width;) {
          const moved = move(file, values, offset + done, length * width - done, at * width + done);
          if (moved === 0) throw new Error(`IO Error: the temporary file ${this.path} was cut short`);
          done += moved;
        }
        offset += length * width;
      }
    } finally {
      closeSync(file);
    }
  }
}
