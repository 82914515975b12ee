import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { conflictingOptions, InputError, msg, option, parseOptions } from '@chronosplit/core/internal';
import * as z from 'zod';
import type { RunContext } from '../progress';
import { isFolder, RECORD_FILE } from '../record/read-record';
import { type RecordVerification, verifyRecord } from '../record/verify-record';
import { MANIFEST_FILE } from '../snapshot-folder';
import { type Verification, verifyOptions, verifySnapshot } from './verify';

const path = z.string().min(1).optional();

export const verifyFilesOptions = verifyOptions.extend({ snapshot: path, record: path, model: path });
export type VerifyFilesOptions = z.input<typeof verifyFilesOptions>;

const holdsRecord = (path: string) =>
  isFolder(path)
    ? existsSync(join(path, RECORD_FILE)) && !existsSync(join(path, MANIFEST_FILE))
    : path.endsWith('.json') && !path.endsWith(MANIFEST_FILE);

export function checkVerifyOptions(given: unknown): z.output<typeof verifyFilesOptions> {
  const options = parseOptions(verifyFilesOptions, given);
  if (options.record && options.snapshot)
    throw conflictingOptions('Both a snapshot and a record are given.', 'Verify one at a time.');
  if (options.record || options.snapshot) return options;
  throw new InputError('invalid_options', 'There is nothing to verify.', 'Name a snapshot or a record.');
}

/** Verifies a snapshot or a record. As on the command line, `snapshot` and `inputs` may name a record and its model. */
export async function verifyFiles(
  given: VerifyFilesOptions,
  context: RunContext = {},
): Promise<Verification | RecordVerification> {
  const { record, model, ...options } = checkVerifyOptions(given);
  const { snapshot, inputs, out, force } = options;
  const recordPath = record ?? (snapshot && holdsRecord(snapshot) ? snapshot : undefined);
  if (!recordPath) {
    if (model)
      throw conflictingOptions('A model is checked against a record, and none is given.', 'Name its record.');
    return verifySnapshot({ ...options, snapshot: snapshot as string }, context);
  }
  const models = [...(model ? [model] : []), ...inputs];
  if (models.length > 1) throw conflictingOptions('A record has one model.', 'Name its file, or its folder.');
  if (out || force)
    throw conflictingOptions(
      'Only a snapshot can be rebuilt.',
      msg`Leave out ${option('out')} and ${option('force')}.`,
    );
  return verifyRecord(recordPath, models[0]);
}
