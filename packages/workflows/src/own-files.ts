import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { hashFiles } from '@chronosplit/io/internal';
import type { FileRecord } from '@chronosplit/snapshot/internal';
import { readJsonObject } from './json-file';
import { RECORD_FILE } from './record/read-record';
import { outputsOfReport } from './report-file';
import { MANIFEST_FILE, REPORT_FILE } from './snapshot-folder';

/** Each command writes one of these, with a `formatVersion` and, for any files beyond its report, `outputs`. */
const RESULT_FILES = [
  MANIFEST_FILE,
  ...['metrics', 'calibrators', 'comparison', 'audit', 'drift', 'demo', 'provenance'].map(
    (name) => `${name}.json`,
  ),
];

/**
 * The files below `folder` that chronosplit wrote: result files, reports, and what either lists, since a tool
 * such as DVC deletes some before it runs a command again. A listed file that has changed is no longer ours.
 */
export async function ownFiles(folder: string): Promise<string[]> {
  const own = new Set<string>();
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) for (const name of await ownFiles(path)) own.add(`${entry.name}/${name}`);
    const outputs = await listedOutputs(path, entry.name).catch(() => undefined);
    if (!outputs) continue;
    own.add(entry.name);
    for (const { name, sha256 } of outputs) {
      if (own.has(name)) continue;
      const [found] = await hashFiles([join(folder, String(name))]).catch(() => []);
      if (found?.sha256 === sha256) own.add(name);
    }
  }
  return [...own];
}

/** Undefined unless the file is a result file or a report. */
async function listedOutputs(
  path: string,
  name: string,
): Promise<Pick<FileRecord, 'name' | 'sha256'>[] | undefined> {
  if (name === REPORT_FILE) return outputsOfReport(await readFile(path, 'utf8'));
  // It must stay a flat object of numbers, so it is known by the one that it always has.
  if (name === 'summary.json') return 'overall.count' in (await readJsonObject(path)) ? [] : undefined;
  if (!RESULT_FILES.includes(name) && name !== RECORD_FILE) return undefined;
  const { formatVersion, kind, outputs } = await readJsonObject(path);
  // Other tools save a model itself as model.json.
  if (!formatVersion || (name === RECORD_FILE && kind !== 'record')) return undefined;
  return Array.isArray(outputs) ? outputs : [];
}
