import type { DigestColumns } from './digest';

/** One of two splits. `userOf` and `labelOf` turn a code plus 1 into one that both share, 0 for missing. */
export interface Side extends DigestColumns {
  userOf: Int32Array;
  labelOf: Int32Array;
}

export const LATER = 4;
export const LABEL_SHIFT = 3;

/** Both splits' windows grouped by user, the earlier one's first. User `u` starts at `offsets[u]`. */
export interface Unmatched {
  offsets: Int32Array;
  /** Infinite where the time was unreadable, so that such rows equal each other. */
  start: Float64Array;
  /** The label, the side and the partition, packed. */
  outcome: Int32Array;
  /** By partition, the windows that were left out for being the same row in both. */
  same: Int32Array;
}

/** Data mostly grows at its end, so most rows equal the row of the same number in the other split and are skipped. */
export function unmatchedByUser(earlier: Side, later: Side, userCount: number): Unmatched {
  const isSame = new Uint8Array(Math.max(earlier.start.length, later.start.length));
  const same = markSameRows(earlier, later, isSame);
  const offsets = new Int32Array(userCount + 1);
  countUsers(earlier, isSame, offsets.subarray(1));
  countUsers(later, isSame, offsets.subarray(1));
  for (let user = 0; user < userCount; user++) offsets[user + 1] += offsets[user];
  const total = offsets[userCount];
  const rest = { offsets, start: new Float64Array(total), outcome: new Int32Array(total), same };
  const next = offsets.slice();
  scatter(earlier, 0, isSame, next, rest);
  scatter(later, LATER, isSame, next, rest);
  return rest;
}

function markSameRows(a: Side, b: Side, isSame: Uint8Array): Int32Array {
  const same = new Int32Array(4);
  const [usersA, usersB, labelsA, labelsB] = [a.user.codes, b.user.codes, a.label.codes, b.label.codes];
  const shared = Math.min(usersA.length, usersB.length);
  for (let row = 0; row < shared; row++) {
    if (a.start[row] !== b.start[row]) continue;
    const equal =
      +(a.split[row] === b.split[row]) &
      +(a.userOf[usersA[row] + 1] === b.userOf[usersB[row] + 1]) &
      +(a.labelOf[labelsA[row] + 1] === b.labelOf[labelsB[row] + 1]);
    isSame[row] = equal;
    same[a.split[row]] += equal;
  }
  return same;
}

function countUsers({ user: { codes }, userOf }: Side, isSame: Uint8Array, counts: Int32Array): void {
  for (let row = 0; row < codes.length; row++) counts[userOf[codes[row] + 1]] += isSame[row] ^ 1;
}

function scatter(side: Side, sideBit: number, isSame: Uint8Array, next: Int32Array, into: Unmatched): void {
  const { start, split, userOf, labelOf } = side;
  const [users, labels] = [side.user.codes, side.label.codes];
  for (let row = 0; row < users.length; row++) {
    if (isSame[row]) continue;
    const at = next[userOf[users[row] + 1]]++;
    // Adding 0 turns -0 into 0, whose bits are what is hashed.
    into.start[at] = Number.isNaN(start[row]) ? Number.POSITIVE_INFINITY : start[row] + 0;
    into.outcome[at] = (labelOf[labels[row] + 1] << LABEL_SHIFT) | sideBit | split[row];
  }
}
