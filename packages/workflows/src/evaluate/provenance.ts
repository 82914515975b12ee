// The hashes of what was scored have a file of their own: `metrics.json` has the same bytes for the same values,
// in whatever order and format they came.
import { join } from 'node:path';
import { describeFile, type InputFile, whileUnchanged } from '@chronosplit/io/internal';
import type { FileRecord } from '@chronosplit/snapshot/internal';
import { writeJson } from '../json-file';
import { hashInBackground } from '../thread/worker';

export const PROVENANCE_FILE = 'provenance.json';

/** The files that an evaluation scored. */
export interface ScoredFiles {
  predictions: FileRecord[];
  againstPredictions?: FileRecord[];
  /** Those that were applied to the predictions first. */
  calibrators?: FileRecord;
}

/** The content of `provenance.json`. */
export interface Provenance extends ScoredFiles {
  formatVersion: 1;
  /** The evaluation that these files gave. */
  metrics: FileRecord;
}

export async function recordFiles(files: readonly InputFile[]): Promise<FileRecord[]> {
  const hashes = await whileUnchanged(files, () => hashInBackground(files.map(({ realPath }) => realPath)));
  return files.map(({ name }, index) => ({ name, ...hashes[index] }));
}

export async function recordFile(path: string): Promise<FileRecord> {
  return (await recordFiles([describeFile(path)]))[0];
}

export function writeProvenance(folder: string, scored: ScoredFiles, metrics: FileRecord): Promise<void> {
  return writeJson(join(folder, PROVENANCE_FILE), {
    formatVersion: 1,
    ...scored,
    metrics,
  } satisfies Provenance);
}
