/** Texts as Parquet stores them, each after its length, and known by where they start. */
export class PackedTexts {
  private bytes = sharedBytes(1 << 12);
  private view = viewOf(this.bytes);
  private length = 0;

  /** Gives the start of the text. */
  addString(text: string): number {
    // A UTF-16 unit takes at most three bytes.
    const start = this.reserve(3 * text.length);
    return this.end(start, this.bytes.write(text, start + 4));
  }

  addBytes(source: Buffer, from: number, to: number): number {
    const start = this.reserve(to - from);
    const { bytes } = this;
    if (to - from > LONGEST_LOOPED) source.copy(bytes, start + 4, from, to);
    else for (let i = from, at = start + 4; i < to; i++) bytes[at++] = source[i];
    return this.end(start, to - from);
  }

  /** For `takeTexts`, until more is added. */
  get packed(): Uint8Array {
    return this.bytes.subarray(0, this.length + SLACK);
  }

  clear(): void {
    this.length = 0;
  }

  private reserve(mostBytes: number): number {
    const needed = this.length + 4 + mostBytes + SLACK;
    if (needed > this.bytes.length) {
      const larger = sharedBytes(2 * needed);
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

/** Beyond this many bytes, a native copy is worth its call. */
const LONGEST_LOOPED = 64;
/** Copying whole words reads and writes this far past a text. */
const SLACK = 3;

/** Another thread can read them without a copy. */
const sharedBytes = (length: number) => Buffer.from(new SharedArrayBuffer(length));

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
