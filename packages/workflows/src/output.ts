import { join } from 'node:path';
import { hashFiles, writeFolder } from '@chronosplit/io';
import type { FileRecord } from '@chronosplit/snapshot';
import * as z from 'zod';
import { readJsonObject } from './json-file';

export const MANIFEST_FILE = 'manifest.json';

export const outputOptions = z.strictObject({
  out: z.string({ error: 'expected the folder to write; give --out' }).min(1),
  force: z.boolean().optional(),
});

/** Writes a command's `--out` folder whole or not at all. `inputs` are the real paths of what it reads. */
export function writeOutput<Result>(
  { out, force }: z.output<typeof outputOptions>,
  inputs: readonly string[],
  write: (folder: string) => Promise<Result>,
): Promise<Result> {
  return writeFolder({ out, force, inputs, ownFiles: snapshotFiles }, write);
}

/** The files that a snapshot's manifest lists and that nobody has changed since. */
async function snapshotFiles(folder: string): Promise<string[]> {
  const manifest = await readJsonObject(join(folder, MANIFEST_FILE)).catch(() => undefined);
  if (!manifest?.formatVersion || !Array.isArray(manifest.outputs)) return [];
  const own = [MANIFEST_FILE];
  for (const { name, sha256 } of manifest.outputs as FileRecord[]) {
    const [found] = await hashFiles([join(folder, String(name))]).catch(() => []);
    if (found?.sha256 === sha256) own.push(name);
  }
  return own;
}
