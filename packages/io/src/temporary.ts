import { rmSync } from 'node:fs';

const folders = new Set<string>();

/** Registers a folder of unfinished work, and returns the function that deletes it. */
export function trackTemporary(folder: string): () => void {
  folders.add(folder);
  return () => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    folders.delete(folder);
  };
}

/** For a signal handler: deletes the unfinished work of every run in this process. */
export function removeTemporaryFiles(): void {
  for (const folder of folders) trackTemporary(folder)();
}
