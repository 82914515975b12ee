import { hashJson, type Mapping, type Task, taskOf, type Warning } from '@chronosplit/core/internal';
import type { BlockMapping } from '@chronosplit/exclusion/internal';
import type { EarlierSplits, ImbalanceMethod, SplitSummary } from '@chronosplit/split/internal';
import type { Policy } from './policy';

export const FORMAT_VERSION = 1;

export interface FileRecord {
  /** A relative name with `/` between folders; never an absolute path. */
  name: string;
  bytes: number;
  sha256: string;
}

export interface InputRecord extends FileRecord {
  role: 'windows' | 'blocks';
  rows: number;
  /** What the file's path added to its rows: the user, or the columns of `key=value` folders. */
  fromPath?: { user?: string; columns?: Record<string, string | null> };
}

/** How the bytes of the inputs became rows. */
export interface ReadingRecord {
  /** See `READING_VERSION`. Absent for the first. */
  version?: number;
  encoding: string;
  header: boolean;
  /** These three are null unless they were given. */
  inputFormat: string | null;
  separator: string | null;
  sheet: string | null;
  /** These two are absent unless they were given. */
  escape?: string;
  naValues?: string[];
}

export interface OutputRecord {
  /** Null when only the assignments were written. */
  format: string | null;
  rowIdColumn: string;
}

/** All that deciding a split tells us, with or without files. */
export interface SplitRecord extends SplitSummary {
  assignmentDigest: string;
  heldOutUsers: string[];
  /** Both are null for a task without classes. */
  imbalance: { method: ImbalanceMethod | null; weights: Record<string, number> | null };
  warnings: Warning[];
}

/** All that a snapshot takes from the one it extends, so that it can be made again without that one. */
export interface Extension extends EarlierSplits {
  id: string;
}

export interface ManifestParts {
  policy: Policy & { version: string };
  /** The data settings that the policy's version stands for as well. */
  lockedSettings: Record<string, unknown>;
  extends: Extension | null;
  mapping: Mapping;
  blockMapping: BlockMapping | null;
  reading: ReadingRecord;
  output: OutputRecord;
  /** Columns that are no features because they give the label away. Absent in the first snapshots. */
  leftOutFeatures?: string[];
  featureSchema?: string;
  labelSchema?: string;
  inputs: InputRecord[];
  outputs: FileRecord[];
}

export interface Manifest extends SplitRecord, Omit<ManifestParts, 'featureSchema' | 'labelSchema'> {
  formatVersion: typeof FORMAT_VERSION;
  kind: 'temporal';
  id: string;
  /** Read it with `taskOf`: a snapshot from before there were tasks has none. */
  task?: Task;
  featureSchemaVersion: string;
  labelSchemaVersion: string;
  seed: number;
  features: string[];
  /** Set when the manifest is written: the SHA-256 of the file's bytes above this field. */
  checksum?: string;
}

/** What was asked for: the inputs' content, the policy and the mapping. Renaming an input does not change it. */
export function snapshotId(
  parts: Omit<ManifestParts, 'outputs' | 'output' | 'lockedSettings'>,
  imbalance: ImbalanceMethod | null,
): string {
  const { policy, mapping, blockMapping, reading } = parts;
  const inputs = parts.inputs.map(({ role, sha256, fromPath }) => ({ role, sha256, fromPath }));
  return hashJson({
    inputs,
    policy,
    mapping,
    blockMapping,
    reading,
    imbalance,
    extends: parts.extends ?? undefined,
  });
}

/** It holds no clock time, host or absolute path, so two runs give the same bytes. */
export function buildManifest(
  record: SplitRecord,
  { featureSchema, labelSchema, ...parts }: ManifestParts,
): Manifest {
  const derivedVersion = (names: string[]) => `sha256:${hashJson(names).slice(0, 12)}`;
  const { assignmentDigest, heldOutUsers, warnings, ...summary } = record;
  return {
    formatVersion: FORMAT_VERSION,
    kind: 'temporal',
    id: snapshotId(parts, record.imbalance.method),
    task: taskOf(parts.mapping),
    assignmentDigest,
    featureSchemaVersion: featureSchema ?? derivedVersion(parts.mapping.features),
    labelSchemaVersion:
      labelSchema ?? derivedVersion(parts.mapping.task ? [parts.mapping.task] : record.classes),
    seed: parts.policy.seed,
    ...summary,
    warnings,
    features: parts.mapping.features,
    ...parts,
    heldOutUsers,
  };
}
