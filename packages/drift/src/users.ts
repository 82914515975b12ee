import { gather } from '@chronosplit/core/internal';
import type { FoldPlan } from './folds';
import { positionsWhere } from './positions';
import type { UserMix } from './result';

/** For each of so many users, 1 if they occur. */
export function markUsers(user: Int32Array, userCount: number): Uint8Array {
  const occurs = new Uint8Array(userCount);
  for (let i = 0; i < user.length; i++) occurs[user[i]] = 1;
  return occurs;
}

export function countFlags(flags: Uint8Array): number {
  let count = 0;
  for (let i = 0; i < flags.length; i++) count += flags[i];
  return count;
}

/** Who is active in each fold, beside who was in the reference. */
export function userMixes({ timeline, folds }: FoldPlan, reference: number | null): UserMix[] {
  const { codes, values } = timeline.user;
  const usersIn = (rows: Int32Array) => markUsers(gather(codes, rows), values.length);
  const inReference = reference === null ? undefined : usersIn(folds[reference].windows);
  return folds.map(({ windows, rows, unseen: isUnseen }) => {
    const active = usersIn(windows);
    const total = countFlags(active);
    const unseen = isUnseen ? countFlags(usersIn(gather(rows, positionsWhere(isUnseen, Boolean)))) : 0;
    if (!inReference) return { total, unseen, shared: null, joined: null, left: null };
    const shared = countFlags(active.map((isIn, user) => isIn & inReference[user]));
    return { total, unseen, shared, joined: total - shared, left: countFlags(inReference) - shared };
  });
}
