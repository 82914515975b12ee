import { createHash } from 'node:crypto';
import { closeSync, openSync, writeSync, writev } from 'node:fs';
import type { FileHash } from '../file-hash';

/** With more than this waiting for the disk, `write` blocks. */
const MAX_BACKLOG_BYTES = 16 << 20;

export const totalLength = (parts: readonly Uint8Array[]) =>
  parts.reduce((total, part) => total + part.length, 0);

/** Hashes what it is given, and writes it in the background. The caller closes it, finished or not. */
export class HashingFile {
  bytes = 0;
  private readonly descriptor: number;
  private readonly sha256 = createHash('sha256');
  private readonly writes: Promise<void>[] = [];
  private backlog = 0;
  private failure?: unknown;

  constructor(path: string) {
    this.descriptor = openSync(path, 'w');
  }

  /** The parts must not change afterwards. */
  write(parts: Uint8Array[]): void {
    if (this.failure) throw this.failure;
    const [position, size] = [this.bytes, totalLength(parts)];
    for (const part of parts) this.sha256.update(part);
    this.bytes += size;
    if (this.backlog > MAX_BACKLOG_BYTES) {
      this.writeRest(parts, position, 0);
      return;
    }
    this.backlog += size;
    const writing = new Promise<number>((resolve, reject) =>
      writev(this.descriptor, parts, position, (error, done) => (error ? reject(error) : resolve(done))),
    );
    this.writes.push(
      writing
        .then((done) => {
          this.backlog -= size;
          // A full disk accepts part of a write, and reports the error only on the next.
          if (done < size) this.writeRest(parts, position, done);
        })
        .catch((error) => {
          this.failure ??= error;
        }),
    );
  }

  async finish(): Promise<FileHash> {
    await Promise.all(this.writes);
    if (this.failure) throw this.failure;
    return { bytes: this.bytes, sha256: this.sha256.digest('hex') };
  }

  async close(): Promise<void> {
    await Promise.all(this.writes);
    closeSync(this.descriptor);
  }

  private writeRest(parts: Uint8Array[], position: number, done: number): void {
    const all = Buffer.concat(parts);
    for (let at = done; at < all.length;)
      at += writeSync(this.descriptor, all, at, all.length - at, position + at);
  }
}
