import {
  type FeatureSample,
  findLeakingFeatures,
  type Mapping,
  quote,
  REASONS,
  type ResultTable,
  SPLITS,
  type TextColumn,
  type Warning,
  type Windows,
} from '@chronosplit/core';
import { type Blocks, screenWindows } from '@chronosplit/exclusion';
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

export interface Decision {
  windows: Windows;
  truth: TextColumn;
  assignment: Assignment;
  /** `row_id`, `user`, `start`, `end`, `label`, `split`, `reason` and `unseen` for every row. */
  assignments: ResultTable;
  /** With `balanced-sampling`, the rows to train on. */
  balancedSample: Uint32Array | undefined;
  record: SplitRecord;
}

export interface DecisionInputs {
  windows: Windows;
  blocks: Blocks | undefined;
  sample: FeatureSample;
  mapping: Mapping;
  policy: Policy;
  options: TemporalOptions;
}

/** The whole temporal policy on columns. Tables in memory and files both come through here. */
export function decideSplit({ windows, blocks, sample, mapping, policy, options }: DecisionInputs): Decision {
  const screening = screenWindows(windows, { ...policy, blocks });
  const assignment = splitWindows(windows, screening, policy);
  const summary = summarizeSplit(windows, screening, assignment);
  const { truth } = screening;
  const { split, reason, unseen, heldOutUsers } = assignment;
  const { user, start, end, duration } = windows;
  const warnings = [
    ...windows.warnings,
    ...unusedWindowWarnings(mapping, options),
    ...screening.warnings,
    ...assignment.warnings,
    ...reviewSplit(summary, policy),
    ...findLeakingFeatures(sample, truth, mapping.label),
  ];

  const { imbalance: method = 'class-weights' } = options;
  const weights = method === 'class-weights' ? classWeights(summary.classDistribution.train) : null;
  return {
    windows,
    truth,
    assignment,
    assignments: {
      rowCount: windows.count,
      columns: {
        row_id: { kind: 'integer' },
        user: { kind: 'text', ...user },
        start: { kind: 'time', micros: start },
        end: end ? { kind: 'time', micros: end } : { kind: 'time', micros: start, shift: duration },
        label: { kind: 'text', ...truth },
        split: { kind: 'text', codes: split, values: SPLITS },
        reason: { kind: 'text', codes: reason, values: REASONS },
        unseen: { kind: 'boolean', values: unseen },
      },
    },
    balancedSample: weights ? undefined : balancedSample(truth, split, policy.seed),
    record: {
      assignmentDigest: assignmentDigest({ user, start, label: truth, split }),
      ...summary,
      imbalance: { method, weights },
      heldOutUsers,
      warnings,
    },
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
