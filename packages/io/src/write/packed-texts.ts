/** Texts as Parquet stores them, each after its length, and known by where they start. */
export class PackedTexts {
  private bytes = Buffer.alloc(1 << 12);
  private view = viewOf(this.bytes);
  private length = 0;

  /** Gives the start of the text. */
  addString(text: string): number {
    // A UTF-16 unit takes at most three bytes.
    const start = this.reserve(3 * text.length);
    return this.end(start, this.bytes.write(text, start + 4));
  }

  /** For `takeTexts`, until more is added. */
  get packed(): Uint8Array {
    return this.bytes.subarray(0, this.length + SLACK);
  }

  private reserve(mostBytes: number): number {
    const needed = this.length + 4 + mostBytes + SLACK;
    if (needed > this.bytes.length) {
      const larger = Buffer.alloc(2 * needed);
      this.bytes.copy(larger, 0, 0, this.length);
      this.bytes = larger;
      this.view = viewOf(larger);
    }
    return this.length;
  }

  private end(start: number, size: number): number {
    this.view.setInt32(start, size, true);
    this.length = start + 4 + size;
    return start;
  }
}

/** Copying whole words reads and writes this far past a text. */
const SLACK = 3;

const viewOf = ({ buffer, byteOffset, byteLength }: Uint8Array) =>
  new DataView(buffer, byteOffset, byteLength);

/** A copy of the texts at `starts`, in that order. */
export function takeTexts(packed: Uint8Array, starts: Int32Array): Uint8Array {
  const view = viewOf(packed);
  let size = 0;
  for (let i = 0; i < starts.length; i++) size += 4 + view.getInt32(starts[i], true);
  const taken = Buffer.allocUnsafe(size + SLACK);
  copyWords(view, starts, viewOf(taken));
  return taken.subarray(0, size);
}

function copyWords(source: DataView, starts: Int32Array, target: DataView): void {
  for (let i = 0, at = 0; i < starts.length; i++) {
    const start = starts[i];
    const size = 4 + source.getInt32(start, true);
    for (let done = 0; done < size; done += 4)
      target.setInt32(at + done, source.getInt32(start + done, true), true);
    at += size;
  }
}
