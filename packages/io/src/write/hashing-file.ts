import { createHash } from 'node:crypto';
import type { FileHandle } from 'node:fs/promises';
import type { FileHash } from '../file-hash';

/** Hashes what it is given, and writes it in the background while the next row group is packed. */
export class HashingFile {
  bytes = 0;
  private readonly sha256 = createHash('sha256');
  private queued: Uint8Array[] = [];
  private writing?: Promise<void>;

  constructor(private readonly handle: FileHandle) {}

  write(part: Uint8Array): void {
    this.queued.push(part);
    this.sha256.update(part);
    this.bytes += part.length;
  }

  async flush(): Promise<void> {
    await this.writing;
    const parts = this.queued;
    const size = parts.reduce((total, part) => total + part.length, 0);
    this.queued = [];
    this.writing = this.handle.writev(parts).then(async ({ bytesWritten }) => {
      // A disk that fills up first takes a part, and gives its error only when offered the rest.
      if (bytesWritten < size) await this.handle.writeFile(Buffer.concat(parts).subarray(bytesWritten));
    });
    // The error is raised by the next flush.
    this.writing.catch(() => {});
  }

  async finish(): Promise<FileHash> {
    await this.flush();
    await this.writing;
    return { bytes: this.bytes, sha256: this.sha256.digest('hex') };
  }
}
