import { gather, parseTime, SPLITS, type Split, type TextColumn } from '@chronosplit/core/internal';
import { type GroupedRows, type LabelledRows, takeLabels } from '@chronosplit/metrics/internal';
import type { Manifest } from '@chronosplit/snapshot/internal';
import type { About } from './write-evaluation';

/** The `row_id`s of one partition. */
export function rowsOfSplit({ split }: { split: Uint8Array }, name: Split): Int32Array {
  const code = SPLITS.indexOf(name);
  const rows = new Int32Array(split.length);
  let count = 0;
  for (let row = 0; row < split.length; row++) if (split[row] === code) rows[count++] = row;
  return rows.subarray(0, count);
}

interface AssignedRows {
  truth: TextColumn | Float64Array;
  user: TextColumn;
  unseen: Uint8Array;
  start: Float64Array;
}

export const AFTER_TRAINING = { column: null, groups: [{ value: null }] };

/** Some of a snapshot's rows, with the slice of those that start after every training window. */
export function labelledRows(
  { truth, user, unseen, start: starts }: AssignedRows,
  rows: Int32Array,
  manifest: Manifest,
  /** A recorded model may have trained for longer than the snapshot's training set lasts. */
  endOfTraining = Number.NEGATIVE_INFINITY,
) {
  const start = gather(starts, rows);
  const { timeRange } = manifest.partitions.train;
  // A window's end is exclusive, but an instant's is inclusive.
  const firstAfter = Math.max(
    parseTime(timeRange?.end ?? '', 'snapshot') + +(manifest.mapping.window === '0s'),
    endOfTraining,
  );
  const codes = new Int32Array(rows.length);
  for (let row = 0; row < codes.length; row++) codes[row] = +(start[row] >= firstAfter) - 1;
  return {
    label: takeLabels(truth, rows),
    user: { ...user, codes: gather(user.codes, rows) },
    unseen: gather(unseen, rows),
    start,
    groups: [{ ...AFTER_TRAINING, codes }] satisfies GroupedRows[],
  } satisfies LabelledRows;
}

export const aboutSnapshot = ({ id, policy }: Manifest, split: Split): About => ({
  snapshot: { id, policyVersion: policy.version, split },
});
