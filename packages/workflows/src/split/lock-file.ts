import { existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { compareCodePoints, InputError } from '@chronosplit/core/internal';
import { flush } from '@chronosplit/io/internal';
import { checkVersion, type PolicyDefinition } from '@chronosplit/snapshot/internal';
import * as z from 'zod';
import { readJsonObject, writeJson } from '../json-file';

export const LOCK_FILE = 'chronosplit.lock.json';

const lockContent = z.strictObject({
  formatVersion: z.literal(1),
  policies: z.array(z.looseObject({ version: z.string() })),
});

export async function readLock(file: string): Promise<PolicyDefinition[]> {
  if (!existsSync(file)) return [];
  const { data } = lockContent.safeParse(await readJsonObject(file));
  if (data) return data.policies;
  throw new InputError(
    'invalid_lock_file',
    'This lock file is damaged, or from a newer chronosplit.',
    'Restore it from version control, or upgrade chronosplit.',
    { file },
  );
}

/**
 * Adds a version to the lock file if `run` succeeds. `run` calls `claim` just before it publishes its result:
 * that fails if another run has since given the version other settings, and keeps other runs waiting.
 */
export async function recordingVersion<Result>(
  file: string,
  definition: PolicyDefinition,
  run: (claim: () => Promise<void>) => Promise<Result>,
): Promise<Result> {
  const draft = `${file}.draft`;
  let release: (() => Promise<void>) | undefined;
  try {
    const result = await run(async () => {
      release = await waitForTurn(file);
      const known = await readLock(file);
      checkVersion(definition, known, file);
      const policies = [...known.filter(({ version }) => version !== definition.version), definition];
      policies.sort((a, b) => compareCodePoints(a.version, b.version));
      // Written now, so that a full disk stops the run before its result appears.
      await writeJson(draft, { formatVersion: 1, policies });
      await flush(draft);
    });
    await rename(draft, file);
    return result;
  } finally {
    if (release) await rm(draft, { force: true }).finally(release);
  }
}

async function waitForTurn(file: string): Promise<() => Promise<void>> {
  const { lock } = (await import('proper-lockfile')).default;
  // Waits long enough for the lock of a killed run to go stale, which takes 10 seconds.
  const retries = { retries: 60, minTimeout: 10, maxTimeout: 250, randomize: true };
  return lock(file, { realpath: false, retries }).catch(({ code }) => {
    throw new InputError(
      'lock_unwritable',
      `The new policy version cannot be recorded here (${code}).`,
      'Keep the policy file, or without one run the command, in a folder that you can write to.',
      { file },
    );
  });
}
