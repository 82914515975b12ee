import { findLeaks } from '@chronosplit/audit/internal';
import {
  type Mapping,
  messageFields,
  msg,
  option,
  quote,
  taskOf,
  type Warning,
} from '@chronosplit/core/internal';
import type { SplitRecord } from '@chronosplit/snapshot/internal';
import { classWeights, reviewSplit, type SplitSummary, summarizeSplit } from '@chronosplit/split/internal';
import type { Decision, Placed, SplitPlan } from './decide';
import type { TemporalOptions } from './options';
import { manyNumbersWarnings, refuseQuantities } from './task';

export type Recorded = Omit<SplitRecord, 'assignmentDigest'>;

/** Summarizes and audits a split, and refuses an unusable one. Its files can be written meanwhile. */
export function recordSplit(decision: Decision, plan: SplitPlan): Recorded {
  const { windows, screening, assignment } = decision;
  const record = recordSummary(
    summarizeSplit(windows, screening, assignment),
    assignment.heldOutUsers,
    plan,
    {
      input: windows.warnings,
      rules: [...screening.warnings, ...assignment.warnings],
    },
  );
  refuseLeaks(decision);
  return record;
}

export function recordSummary(
  summary: SplitSummary,
  heldOutUsers: string[],
  { mapping, policy, options, history }: SplitPlan,
  { input, rules }: Record<'input' | 'rules', readonly Warning[]>,
): Recorded {
  if (options.task === undefined) refuseQuantities(summary.classes, mapping);
  const warnings = [
    ...input,
    ...unusedWindowWarnings(mapping, options),
    ...(options.task === undefined && mapping.labelFrom === 'column'
      ? manyNumbersWarnings(summary.classes)
      : []),
    ...rules,
    ...reviewSplit(summary, policy, Boolean(history?.cuts)),
  ];
  const method = taskOf(mapping) === 'classification' ? (options.imbalance ?? 'class-weights') : null;
  const weights = method === 'class-weights' ? classWeights(summary.classDistribution.train) : null;
  return { ...summary, imbalance: { method, weights }, heldOutUsers, warnings };
}

/** Audits the split. The audit shares no logic with it, so a bug in the split fails here and never reaches a model. */
export function refuseLeaks({ windows, assignment }: Placed, { isShard = false } = {}): void {
  const errors = findLeaks(windows, assignment.split, assignment.heldOutUsers)
    // A shard may well lack a partition.
    .filter(({ severity, code }) => severity === 'error' && !(isShard && code === 'empty_partition'))
    .map(({ message }) => message);
  if (errors.length)
    throw new Error(`The split failed its own audit. ${errors.join(' ')} Please report this.`);
}

function unusedWindowWarnings({ end }: Mapping, { window }: TemporalOptions): Warning[] {
  if (!end || !window) return [];
  const message = msg`${option('window')} is not used: the column ${quote(end)} says when each window ends.`;
  return [{ code: 'window_unused', ...messageFields(message) }];
}
