import type { ResultTable } from '@chronosplit/core/internal';
import type { FoldPlan } from './folds';
import { lastFold } from './training';

/** For each row, the folds that train on it and those that evaluate it. */
type FoldRanges = Record<'trainFrom' | 'trainUntil' | 'evaluateFrom' | 'evaluateUntil', Uint32Array>;

/**
 * A row for each window: fold `k` trains on it if `train_from <= k < train_until`, and evaluates it if
 * `evaluate_from <= k < evaluate_until`.
 */
export function foldRangeTable(ranges: FoldRanges): ResultTable {
  return {
    rowCount: ranges.trainFrom.length,
    columns: {
      row_id: { kind: 'integer' },
      train_from: { kind: 'integer', values: ranges.trainFrom },
      train_until: { kind: 'integer', values: ranges.trainUntil },
      evaluate_from: { kind: 'integer', values: ranges.evaluateFrom },
      evaluate_until: { kind: 'integer', values: ranges.evaluateUntil },
    },
  };
}

/** The `foldRangeTable` of rolling folds. */
export function foldTable({ timeline, schedule, folds, arrivals: sortArrivals }: FoldPlan): ResultTable {
  const arrivals = sortArrivals();
  const rowCount = timeline.start.length;
  const [trainFrom, trainUntil, from, until] = [0, 1, 2, 3].map(() => new Uint32Array(rowCount));
  for (const { index, rows } of folds) {
    for (let i = arrivals.offsets[index]; i < arrivals.offsets[index + 1]; i++) {
      const row = arrivals.rows[i];
      trainFrom[row] = index;
      trainUntil[row] = lastFold(schedule, timeline.start[row]) + 1;
    }
    for (let i = 0; i < rows.length; i++) {
      if (until[rows[i]] === 0) from[rows[i]] = index;
      until[rows[i]] = index + 1;
    }
  }
  return foldRangeTable({ trainFrom, trainUntil, evaluateFrom: from, evaluateUntil: until });
}
