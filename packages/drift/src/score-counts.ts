import { type AnyEvaluation, type Counts, comparePeriods, summarize } from '@chronosplit/metrics/internal';
import type { FoldResult } from './result';

export type FoldScore = Pick<FoldResult<AnyEvaluation>, 'metrics' | 'change'>;

/** A fold and the reference, over the users in both. */
export type SharedCounts = [now: Counts, before: Counts];

/** All that a fold's counts come to. It takes and gives plain data, so that another thread can do it. */
export function scoreCounts(counts: Counts, shared: SharedCounts | null): FoldScore {
  const { classes, overall, seen, unseen, users } = summarize<AnyEvaluation>(counts, {
    users: counts.perUser,
  });
  return {
    metrics: { classes, overall, seen, unseen, ...(counts.perUser && { users }) },
    change: shared && comparePeriods(...shared),
  };
}
