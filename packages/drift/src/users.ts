import { gather, rowsMarked, type TextColumn } from '@chronosplit/core/internal';
import { markCodes } from '@chronosplit/metrics/internal';
import type { Fold, FoldPlan } from './folds';
import { groupByUnit, type Panel } from './panel';
import type { UserMix } from './result';

/** Who is active in each fold, beside who was in the reference. */
export function userMixes({ timeline, folds }: FoldPlan, panel: Panel): UserMix[] {
  const { codes, values } = timeline.user;
  const usersIn = (rows: Int32Array) => groupByUnit(gather(codes, rows), values.length).units;
  const activeIn = ({ index, windows }: Fold) =>
    panel.hasUsers && panel.folds[index].rows === windows ? panel.folds[index].units : usersIn(windows);
  const before = panel.reference === null ? undefined : activeIn(folds[panel.reference]);
  const wasActive = before && markCodes(before, values.length);
  return folds.map((fold) => {
    const active = activeIn(fold);
    const total = active.length;
    const unseen = fold.unseen ? countUnseenUsers(timeline.user, fold.rows, fold.unseen) : 0;
    if (!before || !wasActive) return { total, unseen, shared: null, joined: null, left: null };
    const shared = rowsMarked(active, wasActive).length;
    return { total, unseen, shared, joined: total - shared, left: before.length - shared };
  });
}

function countUnseenUsers({ codes, values }: TextColumn, rows: Int32Array, unseen: Uint8Array): number {
  const isCounted = new Uint8Array(values.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) {
    const user = codes[rows[i]];
    count += unseen[i] & ~isCounted[user];
    isCounted[user] |= unseen[i];
  }
  return count;
}
