import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';

export interface FileHash {
  bytes: number;
  sha256: string;
}

const BLOCK_BYTES = 1 << 20;

/** The SHA-256 of each file. The event loop turns between blocks, since DuckDB's threads may be waiting for it. */
export async function hashFiles(paths: readonly string[]): Promise<FileHash[]> {
  const block = new Uint8Array(BLOCK_BYTES);
  const hashes: FileHash[] = [];
  for (const path of paths) {
    const hash = createHash('sha256');
    const file = openSync(path, 'r');
    try {
      let bytes = 0;
      for (let read = readSync(file, block); read > 0; read = readSync(file, block)) {
        hash.update(block.subarray(0, read));
        bytes += read;
        await setImmediate();
      }
      hashes.push({ bytes, sha256: hash.digest('hex') });
    } finally {
      closeSync(file);
    }
  }
  return hashes;
}
