import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { InputError, type Message, msg, option, quoteList } from '@chronosplit/core/internal';
import { flush, flushTree } from '../flush';
import { leftovers, makeTemporaryFolder, removeLeftover, type TemporaryFolder } from '../temporary';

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
  const prefix = `.${basename(path)}.chronosplit-`;
  recoverFromKilledRuns(path, prefix);
  const replaced = await checkReplaceable(path, target);
  const staging = makeStaging(join(dirname(path), prefix), target.out);
  try {
    const result = await write(staging.path);
    if (target.force && statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      for (const name of filesIn(path).filter(isCarriedOver))
        cpSync(join(path, name), join(staging.path, name));
      // Otherwise a power cut could lose both the earlier result and this one.
      await flushTree(staging.path);
    }
    // The folder may have been changed, or replaced by another run, while this one worked.
    const isAsChecked = replaced !== undefined && replaced === fingerprint(path);
    const replace = isAsChecked || (await checkReplaceable(path, target)) !== undefined;
    await moveIntoPlace(staging.path, path, replace, target.out);
    return result;
  } finally {
    staging.remove();
  }
}

/** DVC writes one beside each output that it caches. It is kept when the result is replaced. */
const isCarriedOver = (name: string) => basename(name) === '.gitignore';

function makeStaging(prefix: string, out: string): TemporaryFolder {
  try {
    mkdirSync(dirname(prefix), { recursive: true });
    return makeTemporaryFolder(prefix);
  } catch (error) {
    throw unusable(out, error);
  }
}

const SET_ASIDE = '.replaced';

/** Leaves the earlier result at `staging`, to be removed as any unfinished work is. */
async function moveIntoPlace(staging: string, path: string, replace: boolean, out: string): Promise<void> {
  const setAside = staging + SET_ASIDE;
  try {
    if (replace) renameSync(path, setAside);
    renameSync(staging, path);
  } catch (error) {
    if (existsSync(setAside)) restoreOrDiscard(setAside, path);
    throw unusable(out, error);
  }
  if (!replace) return;
  await flush(dirname(path));
  renameSync(setAside, staging);
}

/** Puts back a folder that a killed run was replacing. */
function recoverFromKilledRuns(path: string, prefix: string): void {
  for (const leftover of leftovers(dirname(path))) {
    if (leftover.prefix !== prefix) continue;
    if (leftover.suffix === SET_ASIDE) restoreOrDiscard(leftover.path, path);
    else removeLeftover(leftover.path);
  }
}

function restoreOrDiscard(setAside: string, path: string): void {
  if (!existsSync(path)) {
    renameSync(setAside, path);
    return;
  }
  // Renamed first, or a kill while deleting would leave half a folder for the next run to put back.
  const discarded = setAside.slice(0, -SET_ASIDE.length);
  removeLeftover(discarded);
  renameSync(setAside, discarded);
  removeLeftover(discarded);
}

/** Refuses a folder that must be kept. Gives the fingerprint of one that will be replaced. */
async function checkReplaceable(
  path: string,
  { out, force, inputs, ownFiles }: OutputFolder,
): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const refuse = (problem: Message, fix = msg`Choose another ${option('out')}.`) =>
    new InputError('output_exists', problem, fix, { file: out });
  if (!statSync(path).isDirectory()) throw refuse('This is a file, not a folder.');
  if (readdirSync(path).length === 0) return undefined;
  if (!force)
    throw refuse(
      'This folder is not empty.',
      msg`Choose another ${option('out')}, or give ${option('force', true)} to replace an earlier result.`,
    );
  if (inputs.some((input) => input === path || input.startsWith(path + sep)))
    throw refuse('This folder holds an input of this run.');
  const before = fingerprint(path);
  const own = new Set(await ownFiles(path));
  const foreign = filesIn(path).filter((name) => !own.has(name) && !isCarriedOver(name));
  if (foreign.length === 0) return before;
  throw refuse(
    msg`${option('force')} replaces only what chronosplit wrote, and this folder also holds ${quoteList(foreign)}.`,
    msg`Move that away or choose another ${option('out')}.`,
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

const UNWRITABLE = [
  'EACCES',
  'EPERM',
  'EROFS',
  'ENOTDIR',
  'EEXIST',
  'ENOENT',
  'EBUSY',
  'EXDEV',
  'ENAMETOOLONG',
];

/** Whether the error comes from the choice of `out`, unlike a full disk. */
export const isUnwritable = (error: unknown) =>
  UNWRITABLE.includes((error as NodeJS.ErrnoException).code ?? '');

function unusable(out: string, error: unknown): unknown {
  const { code = '', syscall } = error as NodeJS.ErrnoException;
  if (syscall === 'rename' && ['ENOTEMPTY', 'EEXIST', 'ENOENT'].includes(code)) {
    return new InputError(
      'output_exists',
      'Another run wrote this folder first.',
      msg`Use its result, or choose another ${option('out')}.`,
      { file: out },
    );
  }
  if (!isUnwritable(error)) return error;
  return new InputError(
    'output_unwritable',
    `This folder cannot be put in place (${code}).`,
    msg`Put ${option('out')} inside a folder that you can write to; it cannot be a mount point itself.`,
    { file: out },
  );
}
