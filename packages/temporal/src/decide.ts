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
import { assignmentDigest, type Policy, type SplitRecord } from '@chronosplit/snapshot';
import {
  type Assignment,
  balancedSample,
  classWeights,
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
}

/** The columns of the assignments that are known before anything is decided. */
export function windowColumns({ count, user, start, end, duration }: Windows): ResultTable {
  return {
    rowCount: count,
    columns: {
      row_id: { kind: 'integer' },
      user: { kind: 'text', ...user },
      start: { kind: 'time', micros: start },
      end: end ? { kind: 'time', micros: end } : { kind: 'time', micros: start, shift: duration },
    },
  };
}

/** The whole temporal policy on columns. Tables in memory and files both come through here. */
export function decideSplit(
  windows: Windows,
  blocks: Blocks | undefined,
  { policy, options }: SplitPlan,
): Decision {
  const screening = screenWindows(windows, { ...policy, blocks });
  const assignment = splitWindows(windows, screening, policy);
  const { split, reason, unseen } = assignment;
  const assignments = windowColumns(windows);
  assignments.columns.label = { kind: 'text', ...screening.truth };
  assignments.columns.split = { kind: 'text', codes: split, values: SPLITS };
  assignments.columns.reason = { kind: 'text', codes: reason, values: REASONS };
  assignments.columns.unseen = { kind: 'boolean', values: unseen };
  const isSampled = options.imbalance === 'balanced-sampling';
  const sample = isSampled ? balancedSample(screening.truth, split, policy.seed) : undefined;
  return { windows, screening, assignment, assignments, balancedSample: sample };
}

/** Counts and checks a decision, and refuses one that is of no use. Its files can be written meanwhile. */
export function recordSplit(
  decision: Decision,
  sample: FeatureSample,
  { mapping, policy, options }: SplitPlan,
): SplitRecord {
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
  const { imbalance: method = 'class-weights' } = options;
  const { user, start } = windows;
  return {
    assignmentDigest: assignmentDigest({ user, start, label: screening.truth, split: assignment.split }),
    ...summary,
    imbalance: {
      method,
      weights: method === 'class-weights' ? classWeights(summary.classDistribution.train) : null,
    },
    heldOutUsers: assignment.heldOutUsers,
    warnings,
  };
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
