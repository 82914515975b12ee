import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { isRunning, processScope } from './process-scope';

/** A folder of unfinished work. Its name says which process it belongs to. */
export interface TemporaryFolder {
  path: string;
  remove(): void;
}

const folders = new Set<string>();

/** Makes a folder whose path starts with `prefix`, and removes those that killed runs left beside it. */
export function makeTemporaryFolder(prefix: string, mode?: number): TemporaryFolder {
  for (const { path, suffix } of leftovers(dirname(prefix))) if (!suffix) removeLeftover(path);
  const path = `${prefix}${processScope()}-${process.pid}-${randomBytes(4).toString('hex')}`;
  mkdirSync(path, { mode });
  folders.add(path);
  return { path, remove: () => removeFolder(path) };
}

/** A private folder, by default in the system's temporary one. */
export function makeScratchFolder(prefix = join(tmpdir(), 'chronosplit-')): TemporaryFolder {
  try {
    return makeTemporaryFolder(prefix, 0o700);
  } catch (cause) {
    const problem = `The temporary folder ${dirname(prefix)} cannot be used (${(cause as NodeJS.ErrnoException).code}).`;
    throw new Error(`${problem} Set TMPDIR to a folder that you can write to.`, { cause });
  }
}

/** For a signal handler: deletes the unfinished work of every run in this process. */
export function removeTemporaryFiles(): void {
  for (const path of folders) removeFolder(path);
}

function removeFolder(path: string): void {
  rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  folders.delete(path);
}

/** The temporary folders in `parent` whose process is known to have ended, with any suffix that it added. */
export function leftovers(parent: string): { path: string; prefix: string; suffix?: string }[] {
  const pattern = new RegExp(`^(.*)${processScope()}-(\\d+)-[0-9a-f]{8}(\\.\\w+)?$`, 's');
  return namesIn(parent).flatMap((name) => {
    const [, prefix, pid, suffix] = pattern.exec(name) ?? [];
    return pid && !isRunning(Number(pid)) ? { path: join(parent, name), prefix, suffix } : [];
  });
}

// A failure to clean up after another run must not fail this one.

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function removeLeftover(path: string): void {
  try {
    removeFolder(path);
  } catch {}
}
