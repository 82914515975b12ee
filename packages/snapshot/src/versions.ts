import {
  compareCodePoints,
  formatDuration,
  normalizeText,
  parseDuration,
  quote,
  taskOf,
  type Warning,
} from '@chronosplit/core/internal';
import { changesBetween, describeChanges } from './changes';
import type { ManifestParts } from './manifest';
import { VERSIONED_SETTINGS, versionConflict } from './policy';

/** What a version stands for: every versioned setting, and the data settings that its policy file sets. */
export interface PolicyDefinition {
  version: string;
  [setting: string]: unknown;
}

/** The definition of the policy that made a snapshot, for a catalogue of known versions. */
export function definitionOf({
  policy: { rejectLabel: _label, cuts: _cuts, ...versioned },
  lockedSettings,
}: Pick<ManifestParts, 'policy' | 'lockedSettings'>): PolicyDefinition {
  return { ...versioned, ...lockedSettings };
}

/** The values in `options` of the data settings among `names`, each in its one spelling. */
export function dataSettings(names: readonly string[], options: object): Record<string, unknown> {
  const isData = (name: string) => names.includes(name) && !VERSIONED_SETTINGS.includes(name);
  return Object.fromEntries(
    Object.entries(options)
      .filter(([name, value]) => isData(name) && value !== undefined)
      .sort(([a], [b]) => compareCodePoints(a, b))
      .map(([name, value]) => [name, oneSpelling(name, value)]),
  );
}

function oneSpelling(name: string, value: unknown): unknown {
  if (Array.isArray(value)) return [...new Set(value)].sort(compareCodePoints);
  if (name === 'window' || name === 'sessionGap') return formatDuration(parseDuration(String(value)));
  return name === 'rejectLabel' ? normalizeText(String(value)) : value;
}

/** Refuses a definition whose version is known with other settings. `source` says where it is known from. */
export function checkVersion(
  definition: PolicyDefinition,
  known: readonly PolicyDefinition[],
  source: string,
): void {
  for (const other of known.filter(({ version }) => version === definition.version)) {
    const changes = changesBetween(other, definition);
    if (changes.length) throw versionConflict(definition.version, changes, source);
  }
}

type Settings = Pick<ManifestParts, 'policy' | 'mapping' | 'blockMapping'>;

/** All that decides a window's partition. Features, spellings of time, the time range and given cuts may move. */
function decidingSettings({ policy: { cuts: _, ...policy }, mapping, blockMapping }: Settings) {
  const { userFrom, user, time, end, labelFrom, label, session, rejected } = mapping;
  const { window, sessionGap, timezone } = mapping;
  return {
    ...policy,
    task: taskOf(mapping),
    ...{ userFrom, user, time, end, labelFrom, label, session, rejected, window, sessionGap, timezone },
    critical: [...mapping.critical].sort(compareCodePoints),
    blockUser: blockMapping?.user,
    blockStart: blockMapping?.start,
    blockEnd: blockMapping?.end,
    blockLabel: blockMapping?.label,
  };
}

/** An extension may change a setting only under another version, and is then told what changed. */
export function checkExtension(earlier: Settings, later: Settings): Warning[] {
  const changes = changesBetween(decidingSettings(earlier), decidingSettings(later));
  if (changes.length === 0) return [];
  const { version } = earlier.policy;
  if (version === later.policy.version) throw versionConflict(version, changes, 'the earlier snapshot');
  const message = `The policy is not that of the earlier snapshot, ${quote(version)}, which has ${describeChanges(changes)}.`;
  return [{ code: 'policy_changed', message, details: { changes } }];
}
