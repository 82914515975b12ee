import { accessSync, constants, realpathSync, type Stats, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, posix, resolve } from 'node:path';
import { compareCodePoints, InputError } from '@chronosplit/core/internal';
import { type FolderColumns, findFolderColumns } from './folder-columns';
import { refuseTableFormats } from './table-formats';

export interface InputFile {
  /** As the user wrote it, for messages. */
  path: string;
  realPath: string;
  /** The path below the folder that was named, or else the file's name. It is the same on any machine. */
  name: string;
  bytes: number;
  /** Changes when the file is written or replaced. */
  stamp: string;
  /** From the `key=value` folders in its path. */
  folderColumns: FolderColumns;
}

interface ListedFile extends Pick<InputFile, 'path' | 'name'> {
  /** The folder that was named, the named file's own, or the fixed part of the glob. */
  root: string;
}

/**
 * The files that paths, folders and globs name: in the order given, each folder or glob in code point order.
 * Those of no bytes have no rows and are left out; it is `empty_input` if none is left.
 */
export async function findInputFiles(inputs: readonly string[]): Promise<InputFile[]> {
  const lists: ListedFile[][] = [];
  for (const input of inputs) lists.push(await listFiles(input));
  const listed = lists.flat();
  const columns = findFolderColumns(listed);
  const all = listed.map(({ path, name }, at) => ({
    ...describeFile(path, name),
    folderColumns: columns[at],
  }));
  await refuseTableFormats(
    all.flatMap(({ path, realPath }) => [resolve(path), realPath]),
    (folder) => readdir(folder).catch(() => null),
  );
  const files = all.filter(({ bytes }) => bytes > 0);
  if (files.length === 0 && all.length > 0) throw emptyFile(all[0].path);
  const seen = new Set<string>();
  for (const { path, realPath } of files) {
    if (seen.has(realPath)) {
      throw new InputError(
        'repeated_input',
        'This file is given twice, which would repeat its rows.',
        'Give it once.',
        {
          file: path,
        },
      );
    }
    seen.add(realPath);
  }
  return files;
}

export async function listFiles(input: string): Promise<ListedFile[]> {
  const stats = statOf(input);
  if (stats && !stats.isDirectory()) return [{ path: input, name: basename(input), root: dirname(input) }];

  const { glob, isDynamicPattern } = await import('tinyglobby');
  const isGlob = !stats && isDynamicPattern(input);
  if (!stats && !isGlob) throw notFound(input);
  const found = isGlob
    ? await glob(input, { absolute: posix.isAbsolute(input), expandDirectories: false, ignore: ['**/_*'] })
    : await glob('**', { cwd: input, ignore: ['**/_*', '**/_*/**'] });
  if (found.length === 0) {
    const problem = isGlob ? 'No file matches this pattern.' : 'This folder has no files to read.';
    throw new InputError(
      'file_not_found',
      problem,
      'Check the path; names that start with _ or . are passed over.',
      {
        file: input,
      },
    );
  }
  found.sort(compareCodePoints);
  if (!isGlob) return found.map((name) => ({ path: join(input, name), name, root: input }));
  const segments = input.split('/');
  const fixedCount = segments.findIndex((segment) => segment !== '' && isDynamicPattern(segment));
  const root = [...segments.slice(0, fixedCount), '.'].join('/');
  return found.map((path) => ({ path, name: basename(path), root }));
}

function notFound(file: string): InputError {
  return new InputError('file_not_found', 'There is no such file or folder.', 'Check the path.', { file });
}

function statOf(path: string): Stats | undefined {
  try {
    const stats = statSync(path);
    accessSync(path, constants.R_OK);
    return stats;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EACCES') return undefined;
    throw new InputError('unreadable_file', 'You may not read this.', 'Check its permissions.', {
      file: path,
    });
  }
}

/** One file as it is now. Its path is taken literally, and gives it no columns. */
export function describeFile(path: string, name = basename(path)): InputFile {
  const stats = statOf(path);
  if (!stats) throw notFound(path);
  if (!stats.isFile()) {
    throw new InputError(
      'unreadable_file',
      'This is not a regular file.',
      'Save the data to a file and name that.',
      {
        file: path,
      },
    );
  }
  const realPath = realpathSync(path);
  return { path, realPath, name, bytes: stats.size, stamp: stampOf(stats), folderColumns: new Map() };
}

/** Not `ctime`, which a new hard link changes too. */
const stampOf = ({ ino, size, mtimeMs }: Stats) => `${ino} ${size} ${mtimeMs}`;

export function emptyFile(file: string): InputError {
  return new InputError('empty_input', 'There are no data rows.', 'Give a file that has rows.', { file });
}

/**
 * Throws `input_changed` if a file changed while `work` ran. It checks after a failure too, since a file that changes
 * under a reader can cause any error.
 */
export function whileUnchanged<Result>(
  files: Iterable<InputFile>,
  work: () => Promise<Result>,
): Promise<Result> {
  return work().finally(() => {
    for (const { path, realPath, stamp } of files) {
      const stats = statOf(realPath);
      if (stats && stampOf(stats) === stamp) continue;
      const problem = `This file ${stats ? 'changed' : 'was deleted or moved'} during the run.`;
      throw new InputError('input_changed', problem, 'Run again once it is complete.', { file: path });
    }
  });
}
