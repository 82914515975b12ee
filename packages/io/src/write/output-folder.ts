import { createHash, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError, quoteList } from '@chronosplit/core';
import { trackTemporary } from '../temporary';

export interface OutputFolder {
  out: string;
  force?: boolean;
  /** Real paths of what this run reads. */
  inputs: readonly string[];
  /** The files in an existing folder that chronosplit is known to have written, as relative paths with `/`. */
  ownFiles(folder: string): Promise<string[]>;
}

/** Lets `write` fill a hidden folder, then moves it into place, so that `out` appears whole or not at all. */
export async function writeFolder<Result>(
  target: OutputFolder,
  write: (folder: string) => Promise<Result>,
): Promise<Result> {
  const path = existsSync(target.out) ? realpathSync(target.out) : resolve(target.out);
  const prefix = `.${basename(path)}.chronosplit-${createHash('sha256').update(hostname()).digest('hex').slice(0, 8)}-`;
  const staging = join(dirname(path), `${prefix}${process.pid}-${randomBytes(4).toString('hex')}`);
  recoverFromKilledRuns(path, prefix);
  const replaced = await checkReplaceable(path, target);
  try {
    mkdirSync(staging, { recursive: true });
  } catch (error) {
    throw unusable(target.out, error);
  }
  const removeStaging = trackTemporary(staging);
  try {
    const result = await write(staging);
    // The folder may have been changed, or replaced by another run, while this one worked.
    const isAsChecked = replaced !== undefined && replaced === fingerprint(path);
    moveIntoPlace(
      staging,
      path,
      isAsChecked || (await checkReplaceable(path, target)) !== undefined,
      target.out,
    );
    return result;
  } finally {
    removeStaging();
  }
}

const SET_ASIDE = '.replaced';
const DISCARDED = '.discarded';

function moveIntoPlace(staging: string, path: string, replace: boolean, out: string): void {
  const setAside = staging + SET_ASIDE;
  try {
    if (replace) renameSync(path, setAside);
    renameSync(staging, path);
  } catch (error) {
    if (existsSync(setAside) && !existsSync(path)) renameSync(setAside, path);
    throw unusable(out, error);
  } finally {
    if (existsSync(path) && existsSync(setAside)) {
      // Renamed first, or a kill while deleting would leave half a folder for the next run to put back.
      renameSync(setAside, staging + DISCARDED);
      rmSync(staging + DISCARDED, { recursive: true, force: true });
    }
  }
}

/** Clears away what dead runs on this machine left, first putting back a folder that one was replacing. */
function recoverFromKilledRuns(path: string, prefix: string): void {
  const parent = dirname(path);
  if (!existsSync(parent) || !statSync(parent).isDirectory()) return;
  for (const name of readdirSync(parent)) {
    if (!name.startsWith(prefix) || isRunning(Number.parseInt(name.slice(prefix.length), 10))) continue;
    if (name.endsWith(SET_ASIDE) && !existsSync(path)) renameSync(join(parent, name), path);
    else rmSync(join(parent, name), { recursive: true, force: true });
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH';
  }
}

/** Refuses a folder that must be kept. Gives the fingerprint of one that will be replaced. */
async function checkReplaceable(
  path: string,
  { out, force, inputs, ownFiles }: OutputFolder,
): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const refuse = (problem: string, fix = 'Choose another --out.') =>
    new InputError('output_exists', problem, fix, { file: out });
  if (!statSync(path).isDirectory()) throw refuse('This is a file, not a folder.');
  if (readdirSync(path).length === 0) return undefined;
  if (!force)
    throw refuse(
      'This folder is not empty.',
      'Choose another --out, or give --force to replace an earlier result.',
    );
  if (inputs.some((input) => input === path || input.startsWith(path + sep)))
    throw refuse('This folder holds an input of this run.');
  const before = fingerprint(path);
  const own = new Set(await ownFiles(path));
  const foreign = filesIn(path).filter((name) => !own.has(name));
  if (foreign.length === 0) return before;
  throw refuse(
    `--force replaces only what chronosplit wrote, and this folder also holds ${quoteList(foreign)}.`,
    'Move that away or choose another --out.',
  );
}

function filesIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .sort();
}

function fingerprint(folder: string): string {
  if (!existsSync(folder)) return '';
  const stamp = (name: string) => statSync(join(folder, name), { throwIfNoEntry: false })?.ctimeMs;
  return JSON.stringify(filesIn(folder).map((name) => [name, stamp(name)]));
}

function unusable(out: string, error: unknown): unknown {
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  if (syscall === 'rename' && ['ENOTEMPTY', 'EEXIST', 'ENOENT'].includes(code)) {
    return new InputError(
      'output_exists',
      'Another run wrote this folder first.',
      'Use its result, or choose another --out.',
      { file: out },
    );
  }
  if (
    !['EACCES', 'EPERM', 'EROFS', 'ENOTDIR', 'EEXIST', 'ENOENT', 'EBUSY', 'EXDEV', 'ENAMETOOLONG'].includes(
      code,
    )
  )
    return error;
  return new InputError(
    'output_unwritable',
    `This folder cannot be put in place (${code}).`,
    'Choose an --out inside a folder that you can write to, and not a mount point itself.',
    { file: out },
  );
}
