import { dirname, join } from 'node:path';
import { InputError } from '@chronosplit/core/internal';
import {
  BUILT_IN_POLICIES,
  checkVersion,
  dataSettings,
  definitionOf,
  type ManifestParts,
  type PolicyDefinition,
  requireVersion,
  resolvePolicy,
} from '@chronosplit/snapshot/internal';
import { checkCutSettings, checkSplitSettings } from '@chronosplit/split/internal';
import { parsePolicyFile, type TemporalOptions } from '@chronosplit/temporal/internal';
import { readJsonObject } from '../json-file';
import { LOCK_FILE, readLock } from './lock-file';
import { type CheckedSplitOptions, checkSplitOptions, type SplitFilesOptions } from './options';

export interface ChosenPolicy extends Pick<ManifestParts, 'policy' | 'lockedSettings'> {
  /** Those given, laid over the policy file's. */
  options: CheckedSplitOptions;
  /** Set when the version is new, and must be recorded in this lock file. */
  lockFile?: string;
}

/** Settles a run's policy, and refuses one whose version is known with other settings. */
export async function choosePolicy(
  given: SplitFilesOptions,
  knownVersions?: readonly PolicyDefinition[],
): Promise<ChosenPolicy> {
  const { policy: file, ...flags } = checkSplitOptions(given);
  const fromFile = file === undefined ? undefined : await readPolicyFile(file);
  const setFlags = Object.entries(flags).filter(([, value]) => value !== undefined);
  const options = checkSplitOptions({ ...fromFile, ...Object.fromEntries(setFlags) });
  const policy = versionedPolicy(options);
  checkSplitSettings(policy, true);
  // A built-in version fixes no data settings, unless a policy file sets some.
  if (!fromFile && BUILT_IN_POLICIES.has(policy.version)) return { options, policy, lockedSettings: {} };

  const lockFile = join(dirname(file ?? '.'), LOCK_FILE);
  const known = knownVersions ?? (await readLock(lockFile));
  const recorded = known.find(({ version }) => version === policy.version);
  const lockedNames = Object.keys(fromFile ?? recorded ?? {});
  const lockedSettings = dataSettings(lockedNames, options);
  const definition = definitionOf({ policy, lockedSettings });
  if (file && fromFile) {
    const ofFile = { policy: versionedPolicy(fromFile), lockedSettings: dataSettings(lockedNames, fromFile) };
    checkVersion(definition, [definitionOf(ofFile)], file);
  }
  checkVersion(definition, known, knownVersions ? 'the catalogue' : lockFile);
  return { options, policy, lockedSettings, lockFile: knownVersions || recorded ? undefined : lockFile };
}

function versionedPolicy(options: TemporalOptions): ManifestParts['policy'] {
  const policy = resolvePolicy(options);
  checkCutSettings(policy);
  return requireVersion(policy);
}

async function readPolicyFile(file: string): Promise<TemporalOptions> {
  const content = await readJsonObject(file);
  try {
    const options = parsePolicyFile(content);
    versionedPolicy(options);
    return options;
  } catch (error) {
    throw error instanceof InputError ? error.at({ file }) : error;
  }
}
