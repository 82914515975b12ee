import {
  compareCodePoints,
  conflictingOptions,
  formatDuration,
  formatTime,
  InputError,
  msg,
  normalizeText,
  option,
  parseDuration,
  parseTime,
  quote,
} from '@chronosplit/core/internal';
import { DEFAULT_EXCLUSION, exclusionOptions } from '@chronosplit/exclusion/internal';
import { DEFAULT_SPLIT, type SplitSettings, splitOptions } from '@chronosplit/split/internal';
import * as z from 'zod';
import { type Change, changesBetween, describeChanges } from './changes';

export const policyOptions = z.strictObject({
  policyVersion: z.string().trim().min(1).optional(),
  ...splitOptions.shape,
  ...exclusionOptions.shape,
  /** Evaluations count a prediction of lower confidence as rejected. */
  rejectThreshold: z.number().min(0).max(1).optional(),
});
export type PolicyOptions = z.input<typeof policyOptions>;

/** The settings that a policy version stands for. */
export interface VersionedSettings extends Omit<SplitSettings, 'cuts'> {
  minBlockDuration: string;
  rejectThreshold: number;
}

export interface Policy extends VersionedSettings {
  /** Null when the settings are not a built-in policy and were given no version. */
  version: string | null;
  rejectLabel: string;
  /** Given cuts, in UTC. Like a time range they belong to one run, so no version stands for them. */
  cuts?: string[];
}

const STANDARD: VersionedSettings = {
  ...DEFAULT_SPLIT,
  minBlockDuration: DEFAULT_EXCLUSION.minBlockDuration,
  rejectThreshold: 0.55,
};

export const VERSIONED_SETTINGS = ['version', 'policyVersion', ...Object.keys(STANDARD)];

export const BUILT_IN_POLICIES: ReadonlyMap<string, VersionedSettings> = new Map([
  ['1.0', STANDARD],
  ['1.0-global-time', { ...STANDARD, strategy: 'global-time' }],
  ['1.0-cuts', { ...STANDARD, strategy: 'global-time', ratios: null }],
  ['1.0-sessions', { ...STANDARD, boundary: 'session' }],
]);

/** Fills in the defaults and gives each setting one spelling, so that `180s` and `3m` are the same policy. */
export function resolvePolicy(options: PolicyOptions & { timezone?: string }): Policy {
  const base = BUILT_IN_POLICIES.get(options.policyVersion ?? '') ?? STANDARD;
  const duration = (text: string) => formatDuration(parseDuration(text));
  const { holdout = base.holdout, cuts, ratios = cuts ? null : base.ratios } = options;
  const settings: VersionedSettings = {
    strategy: options.strategy ?? (cuts || !ratios ? 'global-time' : base.strategy),
    boundary: options.boundary ?? base.boundary,
    ratios,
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
  const changes = changesFrom(version ?? '', settings);
  if (version !== null && changes.length) throw versionConflict(version, changes);
  return {
    version,
    ...settings,
    rejectLabel: normalizeText(options.rejectLabel ?? DEFAULT_EXCLUSION.rejectLabel),
    ...(cuts && { cuts: resolveCuts(cuts, options.timezone) }),
  };
}

function resolveCuts(cuts: readonly (string | Date)[], timezone?: string): string[] {
  const times = cuts.map((time) => parseTime(time, 'cuts', timezone));
  if (times[0] <= times[1]) return times.map(formatTime);
  throw conflictingOptions(
    msg`The first of ${option('cuts')} is after the second.`,
    'Give when validation begins, and then when test begins.',
  );
}

/** A snapshot must say which policy made it, so changed settings need a version of their own. */
export function requireVersion(policy: Policy): Policy & { version: string } {
  const { version, rejectLabel: _label, cuts: _cuts, ...settings } = policy;
  if (version !== null) return { ...policy, version };
  const builtIn = nearestBuiltIn(settings);
  throw versionConflict(builtIn, changesFrom(builtIn, settings));
}

function nearestBuiltIn({ strategy, boundary, ratios }: VersionedSettings): string {
  if (ratios === null) return '1.0-cuts';
  if (strategy === 'global-time') return '1.0-global-time';
  return boundary === 'session' ? '1.0-sessions' : '1.0';
}

function changesFrom(version: string, settings: VersionedSettings): Change[] {
  return changesBetween(BUILT_IN_POLICIES.get(version) ?? settings, settings);
}

export function versionConflict(version: string, changes: readonly Change[], source?: string): InputError {
  const next = version.replace(/\d+(?=\D*$)/, (last) => String(Number(last) + 1));
  const example = /^[\w.-]+$/.test(next) && next !== version ? next : '1.1';
  return new InputError(
    'policy_version_conflict',
    `Policy version ${quote(version)}${source ? ` in ${source}` : ''} has ${describeChanges(changes)}.`,
    msg`Give the changed policy a version of its own, such as ${option('policyVersion', example)} or "version" in a policy file.`,
  );
}
