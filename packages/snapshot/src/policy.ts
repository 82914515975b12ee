import {
  canonicalJson,
  compareCodePoints,
  formatDuration,
  InputError,
  normalizeText,
  parseDuration,
  quote,
} from '@chronosplit/core';
import { DEFAULT_EXCLUSION, exclusionOptions } from '@chronosplit/exclusion';
import { DEFAULT_SPLIT, type SplitSettings, splitOptions } from '@chronosplit/split';
import * as z from 'zod';

export const policyOptions = z.strictObject({
  policyVersion: z.string().trim().min(1).optional(),
  ...splitOptions.shape,
  ...exclusionOptions.shape,
  /** Evaluations count a prediction of lower confidence as rejected. */
  rejectThreshold: z.number().min(0).max(1).optional(),
});
export type PolicyOptions = z.input<typeof policyOptions>;

/** The settings that a policy version stands for. */
export interface VersionedSettings extends SplitSettings {
  minBlockDuration: string;
  rejectThreshold: number;
}

export interface Policy extends VersionedSettings {
  /** Null when the settings are not a built-in policy and were given no version. */
  version: string | null;
  rejectLabel: string;
}

const STANDARD: VersionedSettings = {
  ...DEFAULT_SPLIT,
  minBlockDuration: DEFAULT_EXCLUSION.minBlockDuration,
  rejectThreshold: 0.55,
};

export const BUILT_IN_POLICIES: ReadonlyMap<string, VersionedSettings> = new Map([
  ['1.0', STANDARD],
  ['1.0-global-time', { ...STANDARD, strategy: 'global-time' }],
  ['1.0-sessions', { ...STANDARD, boundary: 'session' }],
]);

/** Fills in the defaults and gives each setting one spelling, so that `180s` and `3m` are the same policy. */
export function resolvePolicy(options: PolicyOptions): Policy {
  const base = BUILT_IN_POLICIES.get(options.policyVersion ?? '') ?? STANDARD;
  const duration = (text: string) => formatDuration(parseDuration(text));
  const { holdout = base.holdout } = options;
  const settings: VersionedSettings = {
    strategy: options.strategy ?? base.strategy,
    boundary: options.boundary ?? base.boundary,
    ratios: options.ratios ?? base.ratios,
    holdout: Array.isArray(holdout)
      ? [...new Set(holdout.map(normalizeText))].sort(compareCodePoints)
      : holdout,
    seed: options.seed ?? base.seed,
    gap: duration(options.gap ?? base.gap),
    exclusion: options.exclusion ?? base.exclusion,
    minBlockDuration: duration(options.minBlockDuration ?? base.minBlockDuration),
    rejectThreshold: options.rejectThreshold ?? base.rejectThreshold,
  };
  const builtIn = nearestBuiltIn(settings);
  const version = options.policyVersion ?? (changesFrom(builtIn, settings).length ? null : builtIn);
  if (version !== null && changesFrom(version, settings).length) throw versionConflict(version, settings);
  return {
    version,
    ...settings,
    rejectLabel: normalizeText(options.rejectLabel ?? DEFAULT_EXCLUSION.rejectLabel),
  };
}

/** A snapshot must say which policy made it, so changed settings need a version of their own. */
export function requireVersion(policy: Policy): Policy & { version: string } {
  if (policy.version === null) throw versionConflict(nearestBuiltIn(policy), policy);
  return { ...policy, version: policy.version };
}

function nearestBuiltIn({ strategy, boundary }: VersionedSettings): string {
  if (strategy === 'global-time') return '1.0-global-time';
  return boundary === 'session' ? '1.0-sessions' : '1.0';
}

function changesFrom(version: string, settings: VersionedSettings): string[] {
  return Object.entries(BUILT_IN_POLICIES.get(version) ?? {}).flatMap(([name, known]) => {
    const [was, is] = [known, settings[name as keyof VersionedSettings]].map(canonicalJson);
    return was === is ? [] : `${name} ${was}, not ${is}`;
  });
}

function versionConflict(version: string, settings: VersionedSettings): InputError {
  return new InputError(
    'policy_version_conflict',
    `Policy version ${quote(version)} has ${changesFrom(version, settings).join('; ')}.`,
    'Give the changed policy a version of its own, such as --policy-version 1.1.',
  );
}
