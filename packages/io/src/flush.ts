import { open, readdir } from 'node:fs/promises';
import { join } from 'node:path';

/** What Windows, and some network and FUSE file systems, answer when they cannot flush such a thing at all. */
const UNSUPPORTED = ['EINVAL', 'ENOTSUP', 'EPERM'];

/** Waits until a file's bytes, or a folder's list of names, are on the disk. */
export async function flush(path: string): Promise<void> {
  const handle = await open(path, 'r');
  try {
    await handle.sync();
  } catch (error) {
    if (!UNSUPPORTED.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
  } finally {
    await handle.close();
  }
}

/** Flushes a folder and all that is in it. */
export async function flushTree(folder: string): Promise<void> {
  const names = await readdir(folder, { recursive: true });
  await Promise.all([folder, ...names.map((name) => join(folder, name))].map(flush));
}
