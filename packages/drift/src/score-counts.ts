import { type Counts, comparePeriods, summarize } from '@chronosplit/metrics';
import { findAlerts } from './alerts';
import type { FoldResult } from './result';

/** A fold and one of its references, over the users in both. The first reference has no name. */
export interface Comparison {
  name?: string;
  counts: [now: Counts, before: Counts] | null;
}

export type FoldScore = Pick<FoldResult, 'metrics' | 'change' | 'alerts'>;

/** All that a fold's counts come to. It takes and gives plain data, so that another thread can do it. */
export function scoreCounts(counts: Counts, comparisons: readonly Comparison[]): FoldScore {
  const { classes, overall, seen, unseen, users } = summarize(counts, { users: counts.perUser });
  const changes = comparisons.map((comparison) => comparison.counts && comparePeriods(...comparison.counts));
  const alerts = changes.map((change, index) => findAlerts(change, comparisons[index].name));
  return {
    metrics: { classes, overall, seen, unseen, ...(counts.perUser && { users }) },
    change: changes[0] ?? null,
    alerts: alerts.find((found) => found.length > 0) ?? [],
  };
}
