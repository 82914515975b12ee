import { findLeaks } from '@chronosplit/audit';
import {
  type FeatureSample,
  findLeakingFeatures,
  type Mapping,
  quote,
  REASONS,
  type ResultTable,
  SPLITS,
  type Warning,
  type Windows,
} from '@chronosplit/core';
import { type Blocks, type ScreenedWindows, screenWindows } from '@chronosplit/exclusion';
import type { DigestColumns, Policy, SplitRecord } from '@chronosplit/snapshot';
import {
  type Assignment,
  balancedSample,
  classWeights,
  type HoldOutHistory,
  reviewSplit,
  splitWindows,
  summarizeSplit,
} from '@chronosplit/split';
import type { TemporalOptions } from './options';

/** Where every row goes. */
export interface Decision {
  windows: Windows;
  screening: ScreenedWindows;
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
  history?: HoldOutHistory;
}

/**
 * The whole temporal policy on columns. Tables in memory and files both come through here.
 * `onColumns` is given the first columns of the assignments as soon as they are known.
 */
export function decideSplit(
  windows: Windows,
  blocks: Blocks | undefined,
  { policy, options, history }: SplitPlan,
  onColumns?: (columns: ResultTable) => void,
): Decision {
  const { count: rowCount, user, start, end, duration } = windows;
  const given: ResultTable['columns'] = {
    row_id: { kind: 'integer' },
    user: { kind: 'text', ...user },
    start: { kind: 'time', micros: start },
    end: end ? { kind: 'time', micros: end } : { kind: 'time', micros: start, shift: duration },
  };
  onColumns?.({ rowCount, columns: given });
  const screening = screenWindows(windows, { ...policy, blocks });
  const label = { kind: 'text', ...screening.truth } as const;
  onColumns?.({ rowCount, columns: { label } });
  const assignment = splitWindows(windows, screening, policy, history);
  const { split, reason, unseen } = assignment;
  const assignments: ResultTable = {
    rowCount,
    columns: {
      ...given,
      label,
      split: { kind: 'text', codes: split, values: SPLITS },
      reason: { kind: 'text', codes: reason, values: REASONS },
      unseen: { kind: 'boolean', values: unseen },
    },
  };
  const isSampled = options.imbalance === 'balanced-sampling';
  const sample = isSampled ? balancedSample(screening.truth, split, policy.seed) : undefined;
  return { windows, screening, assignment, assignments, balancedSample: sample };
}

/** Counts and checks a decision, and refuses one that is of no use. Its files can be written meanwhile. */
export function recordSplit(
  decision: Decision,
  sample: FeatureSample,
  { mapping, policy, options }: SplitPlan,
): Omit<SplitRecord, 'assignmentDigest'> {
  const { windows, screening, assignment } = decision;
  const summary = summarizeSplit(windows, screening, assignment);
  const warnings = [
    ...windows.warnings,
    ...unusedWindowWarnings(mapping, options),
    ...screening.warnings,
    ...assignment.warnings,
    ...reviewSplit(summary, policy),
    ...findLeakingFeatures(sample, screening.truth, mapping.label),
  ];
  refuseLeaks(decision);
  const { imbalance: method = 'class-weights' } = options;
  return {
    ...summary,
    imbalance: {
      method,
      weights: method === 'class-weights' ? classWeights(summary.classDistribution.train) : null,
    },
    heldOutUsers: assignment.heldOutUsers,
    warnings,
  };
}

/** What `assignmentDigest` takes. */
export function digestColumns({ windows, screening, assignment }: Decision): DigestColumns {
  return { user: windows.user, start: windows.start, label: screening.truth, split: assignment.split };
}

/** The audit shares no logic with the split, so a fault in the split stops here and not in a model. */
function refuseLeaks({ windows, assignment }: Decision): void {
  const findings = findLeaks(windows, assignment.split, assignment.heldOutUsers);
  const errors = findings.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  if (errors.length)
    throw new Error(`The split failed its own audit. ${errors.join(' ')} Please report this.`);
}

function unusedWindowWarnings({ end }: Mapping, { window }: TemporalOptions): Warning[] {
  if (!end || !window) return [];
  return [
    {
      code: 'window_unused',
      message: `--window is not used: the column ${quote(end)} says when each window ends.`,
    },
  ];
}
