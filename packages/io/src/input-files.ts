import { accessSync, constants, realpathSync, type Stats, statSync } from 'node:fs';
import { basename, dirname, join, posix, sep } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { compareCodePoints, InputError } from '@chronosplit/core';

export interface InputFile {
  /** As the user wrote it, for messages. */
  path: string;
  realPath: string;
  /** The path below the folder that was named, or else the file's name. It is the same on any machine. */
  name: string;
  bytes: number;
  modified: number;
  /** From the `key=value` folders in its path. */
  folderColumns: Map<string, string | null>;
}

/** The files that paths, folders and globs name: in the order given, each folder or glob in code point order. */
export async function findInputFiles(inputs: readonly string[]): Promise<InputFile[]> {
  const files: InputFile[] = [];
  for (const input of inputs)
    for (const { path, name } of await listFiles(input)) files.push(describeFile(path, name));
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

export async function listFiles(input: string): Promise<Pick<InputFile, 'path' | 'name'>[]> {
  const stats = statOf(input);
  if (stats && !stats.isDirectory()) return [{ path: input, name: basename(input) }];

  const { glob, isDynamicPattern } = await import('tinyglobby');
  const isGlob = !stats && isDynamicPattern(input);
  if (!stats && !isGlob) {
    throw new InputError('file_not_found', 'There is no such file or folder.', 'Check the path.', {
      file: input,
    });
  }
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
  return found
    .sort(compareCodePoints)
    .map((name) => (isGlob ? { path: name, name: basename(name) } : { path: join(input, name), name }));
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

export function describeFile(path: string, name: string): InputFile {
  const stats = statOf(path);
  if (!stats?.isFile()) {
    throw new InputError(
      'unreadable_file',
      'This is not a regular file.',
      'Save the data to a file and name that.',
      {
        file: path,
      },
    );
  }
  if (stats.size === 0) throw emptyFile(path);
  const realPath = realpathSync(path);
  return {
    path,
    realPath,
    name,
    bytes: stats.size,
    modified: stats.mtimeMs,
    folderColumns: folderColumns(path),
  };
}

export function emptyFile(file: string): InputError {
  return new InputError('empty_input', 'There are no data rows.', 'Give a file that has rows.', { file });
}

function folderColumns(path: string): Map<string, string | null> {
  const columns = new Map<string, string | null>();
  for (const folder of dirname(path).split(sep)) {
    const [, key, value] = /^([^=]+)=(.*)$/s.exec(folder) ?? [];
    // Hive, Spark and Arrow percent-encode these names, and have this word for null.
    if (key)
      columns.set(percentDecode(key), value === '__HIVE_DEFAULT_PARTITION__' ? null : percentDecode(value));
  }
  return columns;
}

/** The hashes of a run must be those of the bytes it read. */
export function checkUnchanged(files: readonly InputFile[]): void {
  for (const { path, realPath, bytes, modified } of files) {
    const stats = statOf(realPath);
    if (stats?.size !== bytes || stats.mtimeMs !== modified) {
      throw new InputError(
        'input_changed',
        'This file changed while it was read.',
        'Run again once it is complete.',
        {
          file: path,
        },
      );
    }
  }
}
