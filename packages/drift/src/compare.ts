import { gather, MISSING } from '@chronosplit/core';
import {
  addBatch,
  type Batch,
  type Change,
  comparePeriods,
  createCounts,
  FEWEST_USERS,
} from '@chronosplit/metrics';

/** What a model did on the comparable windows of one fold. */
export interface Outcomes {
  user: Int32Array;
  start: Float64Array;
  truth: Int32Array;
  prediction: Int32Array;
  rejected: Uint8Array;
}

/**
 * Compares two folds over the users in both; null if there are none. Other users are dropped before
 * counting, so that when few remain, their days are resampled and not their rows.
 */
export function compareFolds(
  current: Outcomes,
  reference: Outcomes,
  classes: readonly string[],
  allUsers: readonly string[],
): Change | null {
  const presence = new Uint8Array(allUsers.length);
  for (let i = 0; i < reference.user.length; i++) presence[reference.user[i]] = 1;
  for (let i = 0; i < current.user.length; i++) presence[current.user[i]] |= 2;
  const users: string[] = [];
  const codeOf = Int32Array.from(presence, (both, user) =>
    both === 3 ? users.push(allUsers[user]) - 1 : MISSING,
  );
  if (users.length === 0) return null;
  const isFew = users.length < FEWEST_USERS;
  const shared = [current, reference].map((outcomes) => sharedPositions(outcomes.user, codeOf));
  const kept = isFew ? matchUserMix([current, reference], shared, classes.length) : shared;
  const [now, before] = [current, reference].map((outcomes, side) => {
    const counts = createCounts({ classes, users });
    addBatch(counts, toBatch(outcomes, kept[side], codeOf, isFew));
    return counts;
  });
  return comparePeriods(now, before);
}

function sharedPositions(user: Int32Array, codeOf: Int32Array): Int32Array {
  const positions = new Int32Array(user.length);
  let size = 0;
  for (let i = 0; i < user.length; i++) {
    positions[size] = i;
    size += +(codeOf[user[i]] !== MISSING);
  }
  return positions.subarray(0, size);
}

/**
 * Thins both folds until each user has the same share of both. Resampling days cannot tell that a hard
 * user merely had a busy week, as resampling users does. Each kind of outcome is thinned on its own, so
 * a user's scores stay as they were, up to rounding.
 */
function matchUserMix(folds: Outcomes[], positions: Int32Array[], classCount: number): Int32Array[] {
  const shares = folds.map(({ user }, side) => {
    const counts = new Map<number, number>();
    for (const i of positions[side]) counts.set(user[i], (counts.get(user[i]) ?? 0) + 1);
    return new Map([...counts].map(([code, count]) => [code, count / positions[side].length]));
  });
  return folds.map(({ user, truth, prediction, rejected }, side) => {
    const owed = new Map<number, number>();
    return positions[side].filter((i) => {
      const rate = Math.min(1, (shares[1 - side].get(user[i]) ?? 0) / (shares[side].get(user[i]) ?? 1));
      const kind =
        2 * ((user[i] * classCount + truth[i]) * (classCount + 1) + prediction[i] + 1) + rejected[i];
      const due = (owed.get(kind) ?? 0.5) + rate;
      owed.set(kind, due % 1);
      return due >= 1;
    });
  });
}

function toBatch(outcomes: Outcomes, kept: Int32Array, codeOf: Int32Array, withDays: boolean): Batch {
  const { user, rejected } = outcomes;
  // Only whether a window was rejected matters here, so its confidence is all or nothing.
  const confidence = new Float32Array(kept.length);
  for (let i = 0; i < kept.length; i++) confidence[i] = 1 - rejected[kept[i]];
  return {
    user: gather(codeOf, gather(user, kept)),
    truth: gather(outcomes.truth, kept),
    prediction: gather(outcomes.prediction, kept),
    confidence,
    start: withDays ? gather(outcomes.start, kept) : undefined,
  };
}
