import { createHash } from 'node:crypto';
import { readdirSync, realpathSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { compareCodePoints, InputError } from '@chronosplit/core/internal';
import { describeFile, type InputFile } from '@chronosplit/io/internal';
import type { ModelFiles } from '@chronosplit/snapshot/internal';
import { recordFiles } from '../evaluate/provenance';
import { isFolder } from './read-record';

/** Hashes a model's file, or every file of its folder. A folder's hash is that of the list that `sha256sum` prints. */
export async function hashModel(path: string): Promise<ModelFiles> {
  const found = isFolder(path) ? filesBelow(path, '', []) : [describeFile(path)];
  found.sort((a, b) => compareCodePoints(a.name, b.name));
  const files = await recordFiles(found);
  if (!isFolder(path)) return files[0];
  const list = files.map(({ name, sha256 }) => `${sha256}  ${name}\n`).join('');
  return {
    name: basename(resolve(path)),
    bytes: files.reduce((total, { bytes }) => total + bytes, 0),
    sha256: createHash('sha256').update(list).digest('hex'),
    files,
  };
}

/** Hidden files count too, and links are followed, as a model's loader would follow them. */
function filesBelow(folder: string, prefix: string, above: readonly string[]): InputFile[] {
  const realPath = realpathSync(folder);
  const refuse = (problem: string, fix: string) =>
    new InputError('unreadable_file', problem, fix, { file: folder });
  if (above.includes(realPath)) throw refuse('This link leads back to a folder that holds it.', 'Remove it.');
  let names: string[];
  try {
    names = readdirSync(folder);
  } catch (error) {
    throw refuse(
      `This folder cannot be read (${(error as NodeJS.ErrnoException).code}).`,
      'Check its permissions.',
    );
  }
  return names.flatMap((name) => {
    const path = join(folder, name);
    return isFolder(path)
      ? filesBelow(path, `${prefix}${name}/`, [...above, realPath])
      : describeFile(path, prefix + name);
  });
}
