import { createHash } from 'node:crypto';
import { open } from 'node:fs/promises';

export interface FileHash {
  bytes: number;
  sha256: string;
}

const BLOCK_BYTES = 1 << 20;

export async function hashFile(path: string): Promise<FileHash> {
  const hash = createHash('sha256');
  const block = Buffer.allocUnsafe(BLOCK_BYTES);
  const file = await open(path);
  try {
    for (let bytes = 0; ; ) {
      const { bytesRead } = await file.read(block, 0, BLOCK_BYTES);
      if (bytesRead === 0) return { bytes, sha256: hash.digest('hex') };
      hash.update(block.subarray(0, bytesRead));
      bytes += bytesRead;
    }
  } finally {
    await file.close();
  }
}

/** One after another, so that a folder of many files holds one of them open. */
export async function hashFiles(paths: readonly string[]): Promise<FileHash[]> {
  const hashes: FileHash[] = [];
  for (const path of paths) hashes.push(await hashFile(path));
  return hashes;
}
