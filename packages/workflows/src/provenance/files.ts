import { readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { formatCount, quoteList, type Warning } from '@chronosplit/core/internal';
import { describeFile, hashFiles, type InputFile, listFiles, whileUnchanged } from '@chronosplit/io/internal';
import type { FileRecord } from '@chronosplit/snapshot/internal';
import { type AnyManifest, MANIFEST_FILE } from '../snapshot-folder';

/** One way in which a snapshot or a model is not what was recorded. */
export interface Difference {
  code:
    | 'manifest_changed'
    | 'file_missing'
    | 'file_changed'
    | 'input_missing'
    | 'input_changed'
    | 'rerun_differs'
    | 'record_changed'
    | 'model_changed';
  file: string;
  message: string;
}

function sizeOf(path: string): number | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : undefined;
}

/** Each file's SHA-256. A file whose size matches no record is not read. */
async function hashesOf(paths: string[], records: readonly FileRecord[]): Promise<Map<string, string>> {
  const sizes = new Set<number | undefined>(records.map(({ bytes }) => bytes));
  const likely = paths.filter((path) => sizes.has(sizeOf(path)));
  const files = likely.map((path) => describeFile(path));
  const hashes = await whileUnchanged(files, () => hashFiles(likely));
  return new Map(hashes.map(({ sha256 }, index) => [likely[index], sha256]));
}

function changeOf(path: string, { bytes }: FileRecord): string {
  const size = sizeOf(path) ?? 0;
  return size === bytes
    ? 'Its SHA-256 is not the one recorded.'
    : `It has ${formatCount(size)} bytes, not the ${formatCount(bytes)} recorded.`;
}

export async function checkOutputs(
  folder: string,
  { outputs }: Pick<AnyManifest, 'outputs'>,
): Promise<Difference[]> {
  const paths = outputs.map(({ name }) => join(folder, name));
  const hashes = await hashesOf(paths, outputs);
  return paths.flatMap((file, index): Difference[] => {
    if (hashes.get(file) === outputs[index].sha256) return [];
    if (sizeOf(file) === undefined) return [{ code: 'file_missing', file, message: 'It is missing.' }];
    return [{ code: 'file_changed', file, message: changeOf(file, outputs[index]) }];
  });
}

export function unlistedFiles(folder: string, { outputs }: AnyManifest): Warning[] {
  const listed = new Set([MANIFEST_FILE, ...outputs.map(({ name }) => name)]);
  const files = readdirSync(folder).filter((name) => !listed.has(name) && !name.startsWith('.'));
  if (files.length === 0) return [];
  const message = `Not part of the snapshot, and so not checked: ${quoteList(files.sort())}.`;
  return [{ code: 'unlisted_files', message, details: { files } }];
}

/** Finds each recorded input by its content, whatever it is called now and whatever lies beside it. */
export async function pickInputs(
  inputs: readonly string[],
  records: AnyManifest['inputs'],
): Promise<{ files: InputFile[]; differences: Difference[] }> {
  const listed = (await Promise.all(inputs.map(listFiles))).flat();
  const unused = new Map(listed.map((file) => [resolve(file.path), file]));
  const hashes = await hashesOf([...unused.keys()], records);
  const byHash = new Map<string, string[]>();
  for (const [path, hash] of hashes) if (!byHash.get(hash)?.push(path)) byHash.set(hash, [path]);
  // A file stands for one record only, so that a change to one of two equal files is seen.
  const take = ({ sha256, name }: FileRecord, isRenamed: boolean) => {
    const path = byHash
      .get(sha256)
      ?.find((at) => unused.has(at) && (isRenamed || unused.get(at)?.name === name));
    return path && unused.delete(path) ? path : undefined;
  };
  const picked = records
    .map((record) => take(record, false))
    .map((path, at) => path ?? take(records[at], true));

  const files: InputFile[] = [];
  const differences: Difference[] = [];
  const others = [...unused.values()];
  records.forEach((record, index) => {
    const { name, fromPath } = record;
    const path = picked[index];
    if (path) {
      // The recorded name, not today's, gives the format, the user and the folders' columns.
      const folderColumns = new Map(Object.entries(fromPath?.columns ?? {}));
      files.push({ ...describeFile(path, name), path: name, folderColumns });
      return;
    }
    const namesake =
      others.find((file) => file.name === name) ??
      others.find((file) => basename(file.name) === basename(name));
    differences.push(
      namesake
        ? { code: 'input_changed', file: namesake.path, message: changeOf(namesake.path, record) }
        : {
            code: 'input_missing',
            file: name,
            message: `None of the files given has its SHA-256, ${record.sha256}.`,
          },
    );
  });
  return { files, differences };
}
