import { gather, MISSING } from '@chronosplit/core';
import { addBatch, type Batch, type Change, comparePeriods, createCounts } from '@chronosplit/metrics';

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
  const [now, before] = [current, reference].map((outcomes) => {
    const counts = createCounts({ classes, users });
    addBatch(counts, sharedRows(outcomes, codeOf, users.length < FEW_USERS));
    return counts;
  });
  return comparePeriods(now, before);
}

/** Under this many users, the metrics resample days. */
const FEW_USERS = 5;

function sharedRows(outcomes: Outcomes, codeOf: Int32Array, withDays: boolean): Batch {
  const { user, rejected } = outcomes;
  const positions = new Int32Array(user.length);
  let size = 0;
  for (let i = 0; i < user.length; i++) {
    positions[size] = i;
    size += +(codeOf[user[i]] !== MISSING);
  }
  const kept = positions.subarray(0, size);
  // Only whether a window was rejected matters here, so its confidence is all or nothing.
  const confidence = new Float32Array(size);
  for (let i = 0; i < size; i++) confidence[i] = 1 - rejected[kept[i]];
  return {
    user: gather(codeOf, gather(user, kept)),
    truth: gather(outcomes.truth, kept),
    prediction: gather(outcomes.prediction, kept),
    confidence,
    start: withDays ? gather(outcomes.start, kept) : undefined,
  };
}
