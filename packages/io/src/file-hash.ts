import { createHash } from 'node:crypto';
import { closeSync, openSync, readSync } from 'node:fs';

export interface FileHash {
  bytes: number;
  sha256: string;
}

export function hashFilesSync(paths: readonly string[]): FileHash[] {
  const block = new Uint8Array(1 << 18);
  return paths.map((path) => {
    const hash = createHash('sha256');
    const file = openSync(path, 'r');
    try {
      let bytes = 0;
      for (let read = readSync(file, block); read > 0; read = readSync(file, block)) {
        hash.update(block.subarray(0, read));
        bytes += read;
      }
      return { bytes, sha256: hash.digest('hex') };
    } finally {
      closeSync(file);
    }
  });
}
