import { existsSync, mkdirSync, realpathSync, renameSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError, msg, option } from '@chronosplit/core/internal';
import { flush } from '../flush';
import { makeTemporaryFolder, type TemporaryFolder } from '../temporary';
import { isUnwritable, type OutputFolder } from './output-folder';

type OutputFile = Omit<OutputFolder, 'ownFiles'>;

/** Lets `write` fill a hidden file, then moves it into place, so that `out` appears whole or not at all. */
export async function writeWholeFile<Result>(
  target: OutputFile,
  write: (path: string) => Promise<Result>,
): Promise<Result> {
  const path = existsSync(target.out) ? realpathSync(target.out) : resolve(target.out);
  checkReplaceable(path, target);
  const staging = makeStaging(path, target.out);
  try {
    const staged = join(staging.path, basename(path));
    const result = await write(staged);
    // Otherwise a power cut could lose both the earlier file and this one.
    if (existsSync(path)) await flush(staged);
    // Another run may have written it meanwhile.
    checkReplaceable(path, target);
    renameSync(staged, path);
    return result;
  } finally {
    staging.remove();
  }
}

function checkReplaceable(path: string, { out, force, inputs }: OutputFile): void {
  if (!existsSync(path)) return;
  const refuse = (problem: string, fix = msg`Choose another ${option('out')}.`) =>
    new InputError('output_exists', problem, fix, { file: out });
  if (!statSync(path).isFile()) throw refuse('This exists, and is not a file.');
  if (inputs.includes(path)) throw refuse('This file is an input of this run.');
  if (!force)
    throw refuse(
      'This file exists.',
      msg`Choose another ${option('out')}, or give ${option('force', true)} to replace it.`,
    );
}

function makeStaging(path: string, out: string): TemporaryFolder {
  try {
    mkdirSync(dirname(path), { recursive: true });
    return makeTemporaryFolder(join(dirname(path), '.chronosplit-'));
  } catch (error) {
    if (!isUnwritable(error)) throw error;
    const problem = `This file cannot be written (${(error as NodeJS.ErrnoException).code}).`;
    const fix = msg`Put ${option('out')} inside a folder that you can write to.`;
    throw new InputError('output_unwritable', problem, fix, { file: out });
  }
}
