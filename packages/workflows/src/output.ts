import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { hashFiles, writeFolder } from '@chronosplit/io';
import type { FileRecord } from '@chronosplit/snapshot';
import * as z from 'zod';
import { readJsonObject } from './json-file';
import { MANIFEST_FILE, REPORT_FILE } from './snapshot-folder';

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
  return writeFolder({ out, force, inputs, ownFiles }, write);
}

/** Each command writes one of these, with a `formatVersion` and, for any files beyond its report, `outputs`. */
const RESULT_FILES = [
  MANIFEST_FILE,
  ...['metrics', 'calibrators', 'comparison', 'audit', 'drift', 'demo'].map((name) => `${name}.json`),
];

/** The files below `folder` that a result file vouches for. One that has changed since is no longer ours. */
async function ownFiles(folder: string): Promise<string[]> {
  const own: string[] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) own.push(...(await ownFiles(path)).map((name) => `${entry.name}/${name}`));
    if (!RESULT_FILES.includes(entry.name)) continue;
    const result = await readJsonObject(path).catch(() => undefined);
    if (!result?.formatVersion) continue;
    own.push(entry.name, REPORT_FILE);
    for (const { name, sha256 } of (Array.isArray(result.outputs) ? result.outputs : []) as FileRecord[]) {
      const [found] = await hashFiles([join(folder, String(name))]).catch(() => []);
      if (found?.sha256 === sha256) own.push(name);
    }
  }
  return own;
}
