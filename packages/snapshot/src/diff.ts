import {
  command,
  messageFields,
  msg,
  option,
  perSplit,
  plural,
  quoteList,
  SPLITS,
  type Split,
  TEST,
  taskOf,
  type Warning,
} from '@chronosplit/core/internal';
import { type Change, changesBetween } from './changes';
import type { DigestColumns } from './digest';
import type { Manifest } from './manifest';
import { type WindowMoves, windowMoves } from './moves';

export interface Snapshot {
  manifest: Manifest;
  windows: DigestColumns;
}

export interface NameChanges {
  added: string[];
  removed: string[];
}

export interface SnapshotDiff {
  ids: { from: string; to: string };
  sameAssignments: boolean;
  policy: Change[];
  /** Of the column mapping, how files are read, the imbalance method and the schema versions. */
  settings: Change[];
  inputs: NameChanges & { changed: string[] };
  features: NameChanges;
  classes: NameChanges;
  users: NameChanges & {
    heldOut: NameChanges;
    /** Held out in the first snapshot, and in train or validation in the second. */
    heldOutThenSeen: string[];
    seenThenHeldOut: string[];
  };
  counts: Record<Split, { from: number; to: number }>;
  /** The classes whose count in a partition changed. */
  classDistribution: Record<Split, Change[]>;
  windows: WindowMoves;
  warnings: Warning[];
}

export function diffSnapshots(earlier: Snapshot, later: Snapshot): SnapshotDiff {
  const [a, b] = [earlier.manifest, later.manifest];
  const users = {
    ...nameChanges(earlier.windows.user.values, later.windows.user.values),
    heldOut: nameChanges(a.heldOutUsers, b.heldOutUsers),
    heldOutThenSeen: seenAmong(a.heldOutUsers, later.windows),
    seenThenHeldOut: seenAmong(b.heldOutUsers, earlier.windows),
  };
  return {
    ids: { from: a.id, to: b.id },
    sameAssignments: a.assignmentDigest === b.assignmentDigest,
    policy: changesBetween(a.policy, b.policy),
    settings: changesBetween(otherSettings(a), otherSettings(b)),
    inputs: inputChanges(a, b),
    features: nameChanges(a.features, b.features),
    classes: nameChanges(a.classes, b.classes),
    users,
    counts: bySplit((name) => ({ from: a.counts[name], to: b.counts[name] })),
    classDistribution: bySplit((name) =>
      changesBetween(a.classDistribution[name], b.classDistribution[name]),
    ),
    windows: windowMoves(earlier.windows, later.windows),
    warnings: crossingWarnings([...users.heldOutThenSeen, ...users.seenThenHeldOut]),
  };
}

function nameChanges(from: readonly string[], to: readonly string[]): NameChanges {
  const [before, after] = [new Set(from), new Set(to)];
  return { added: to.filter((name) => !before.has(name)), removed: from.filter((name) => !after.has(name)) };
}

function otherSettings(manifest: Manifest): object {
  const { blockMapping, reading, imbalance, featureSchemaVersion, labelSchemaVersion } = manifest;
  const { features: _, ...mapping } = manifest.mapping;
  return {
    ...mapping,
    task: taskOf(manifest),
    ...reading,
    blockMapping,
    imbalance: imbalance.method,
    featureSchemaVersion,
    labelSchemaVersion,
  };
}

/** A file that was only renamed is no change. */
function inputChanges(a: Manifest, b: Manifest): SnapshotDiff['inputs'] {
  const onlyIn = ({ inputs }: Manifest, other: Manifest) => {
    const hashes = new Set(other.inputs.map(({ sha256 }) => sha256));
    return inputs.filter(({ sha256 }) => !hashes.has(sha256)).map(({ name }) => name);
  };
  const [before, after] = [onlyIn(a, b), onlyIn(b, a)];
  const gone = new Set(before);
  return { ...nameChanges(before, after), changed: after.filter((name) => gone.has(name)) };
}

function seenAmong(names: readonly string[], { user, split }: DigestColumns): string[] {
  const isSeen = new Uint8Array(user.values.length + 1);
  const { codes } = user;
  for (let row = 0; row < codes.length; row++) isSeen[codes[row] + 1] |= +(split[row] < TEST);
  const wanted = new Set(names);
  return user.values.filter((name, code) => isSeen[code + 1] && wanted.has(name));
}

function crossingWarnings(users: string[]): Warning[] {
  if (users.length === 0) return [];
  const message = msg`${plural(users.length, 'user is', 'users are')} held out in one snapshot and trained on in the other: ${quoteList(users)}. Give ${command('split')} ${option('extend')} to keep each user on one side.`;
  return [{ code: 'hold_out_crossed', ...messageFields(message), details: { count: users.length } }];
}

const bySplit = <Value>(value: (name: Split) => Value) => perSplit((code) => value(SPLITS[code]));
