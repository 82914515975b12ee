import {
  type Mapping,
  REASONS,
  type ResultColumn,
  type ResultTable,
  type Screening,
  SPLITS,
  type Spans,
  type Windows,
} from '@chronosplit/core/internal';
import { type Blocks, type ScreenedWindows, screenWindows } from '@chronosplit/exclusion/internal';
import type { DigestColumns, Policy } from '@chronosplit/snapshot/internal';
import {
  type Assignment,
  balancedSample,
  type EarlierSplits,
  type PlacedUsers,
  type Placement,
  splitWindows,
} from '@chronosplit/split/internal';
import type { FeatureChoice } from './choose-features';
import type { TemporalOptions } from './options';

/** Where the rows of some whole users go. */
export interface Placed {
  windows: Windows;
  screening: ScreenedWindows;
  assignment: PlacedUsers;
}

/** Where every row goes. */
export interface Decision extends Placed {
  assignment: Assignment;
  /** `row_id`, `user`, `start`, `end`, `label`, `split`, `reason` and `unseen` for every row. */
  assignments: ResultTable;
  /** With `balanced-sampling`, the rows to train on. */
  balancedSample: Uint32Array | undefined;
}

/** What a split was asked to do. */
export interface SplitPlan {
  mapping: Mapping;
  policy: Policy;
  options: TemporalOptions;
  /** Of the splits that this one extends. */
  history?: EarlierSplits;
  /** An earlier split's choice of features, which is kept. */
  earlierFeatures?: Partial<FeatureChoice>;
}

/**
 * The whole temporal policy on columns. Tables in memory and files both come through here.
 * `onColumns` is given the first columns of the assignments as soon as they are known.
 */
export function decideSplit(
  windows: Windows,
  blocks: Blocks | undefined,
  { mapping, policy, options, history }: SplitPlan,
  onColumns?: (columns: ResultTable) => void,
): Decision {
  const rowCount = windows.count;
  onColumns?.({ rowCount, columns: windowColumns(windows) });
  const screening = screenWindows(windows, { ...policy, blocks, task: mapping.task });
  onColumns?.({ rowCount, columns: { label: labelResult(screening) } });
  const assignment = splitWindows(windows, screening, policy, history);
  const { split } = assignment;
  const columns = { ...windowColumns(windows), ...outcomeColumns(screening, assignment) };
  const assignments = { rowCount, columns };
  const isSampled = options.imbalance === 'balanced-sampling';
  const sample = isSampled ? balancedSample(screening.truth, split, policy.seed) : undefined;
  return { windows, screening, assignment, assignments, balancedSample: sample };
}

/** The columns of the assignments that the input gives. */
export function windowColumns(
  { user, start, end, duration }: Spans & Pick<Windows, 'user'>,
  firstRow = 0,
): ResultTable['columns'] {
  return {
    row_id: { kind: 'integer', first: firstRow },
    user: { kind: 'text', ...user },
    start: { kind: 'time', micros: start },
    end: end ? { kind: 'time', micros: end } : { kind: 'time', micros: start, shift: duration },
  };
}

type Labels = Pick<Screening, 'truth' | 'target'>;

function labelResult({ truth, target }: Labels): ResultColumn {
  if (target) return { kind: 'number', values: target, nullable: true };
  return { kind: 'text', codes: truth.codes, values: truth.values.length ? truth.values : [null] };
}

/** The columns of the assignments that the split decides. */
export function outcomeColumns(
  labels: Labels,
  { split, reason, unseen }: Omit<Placement, 'seenUser'>,
): ResultTable['columns'] {
  return {
    label: labelResult(labels),
    split: { kind: 'text', codes: split, values: SPLITS },
    reason: { kind: 'text', codes: reason, values: REASONS },
    unseen: { kind: 'boolean', values: unseen },
  };
}

/** What `assignmentDigest` takes. */
export function digestColumns({ windows, screening, assignment }: Placed): DigestColumns {
  const { truth: label, target } = screening;
  return { user: windows.user, start: windows.start, label, target, split: assignment.split };
}
