import { gather } from '@chronosplit/core';
import type { FoldPlan } from './folds';
import type { UserMix } from './result';

/** For each of so many users, 1 if they occur. */
export function markUsers(user: Int32Array, userCount: number): Uint8Array {
  const occurs = new Uint8Array(userCount);
  for (let i = 0; i < user.length; i++) occurs[user[i]] = 1;
  return occurs;
}

/** Numbers only the users who occur, in their order, so that a fold's counts are no larger than the fold. */
export function renumberUsers(user: Int32Array, names: readonly string[]) {
  const values: string[] = [];
  const codeOf = new Int32Array(markUsers(user, names.length)).map(
    (occurs, code) => occurs && values.push(names[code]) - 1,
  );
  return { codes: gather(codeOf, user), values };
}

export function countFlags(flags: Uint8Array): number {
  let count = 0;
  for (let i = 0; i < flags.length; i++) count += flags[i];
  return count;
}

/** Who is active in each fold, beside who was in the reference. */
export function userMixes({ timeline, folds }: FoldPlan, reference: number | null): UserMix[] {
  const { codes, values } = timeline.user;
  const inReference = markUsers(
    gather(codes, reference === null ? new Int32Array(0) : folds[reference].rows),
    values.length,
  );
  const referenceTotal = countFlags(inReference);
  const lastFoldOf = new Int32Array(values.length).fill(-1);
  return folds.map(({ rows, index, unseen: isUnseen }) => {
    let [total, unseen, shared] = [0, 0, 0];
    for (let i = 0; i < rows.length; i++) {
      const user = codes[rows[i]];
      if (lastFoldOf[user] === index) continue;
      lastFoldOf[user] = index;
      total++;
      unseen += isUnseen[i];
      shared += inReference[user];
    }
    if (reference === null) return { total, unseen, shared: null, joined: null, left: null };
    return { total, unseen, shared, joined: total - shared, left: referenceTotal - shared };
  });
}
