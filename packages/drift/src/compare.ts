import { gather, hasMissing, indexAll, MISSING, recode, rowsMarked } from '@chronosplit/core/internal';
import { addOutcomes, type Counts, createCounts, MIN_PAIRED_USERS } from '@chronosplit/metrics/internal';
import { positionsWhere } from './positions';
import { markUsers } from './users';

/** What a model did on the comparable windows of one fold. */
export interface Outcomes {
  user: Int32Array;
  truth: Int32Array;
  /** As `addBatch` gives them for `classes`. */
  outcome: Int32Array;
  classes: readonly string[];
  /** Read only when few users are shared. */
  start(): Float64Array;
}

/**
 * Counts two folds over the users in both, for `comparePeriods`; null if there are none. Other users are dropped before
 * counting, so that when few remain, their days are the units and not their rows.
 */
export function countShared(
  fold: Outcomes,
  referenceFold: Outcomes,
  classes: readonly string[],
  allUsers: readonly string[],
): [now: Counts, before: Counts] | null {
  const [current, reference] = [fold, referenceFold].map(labelledOnly);
  const [inCurrent, inReference] = [current, reference].map(({ user }) => markUsers(user, allUsers.length));
  const isShared = inCurrent.map((isIn, user) => isIn & inReference[user]);
  const users: string[] = [];
  const codeOf = new Int32Array(isShared).map((isIn, user) =>
    isIn ? users.push(allUsers[user]) - 1 : MISSING,
  );
  if (users.length === 0) return null;
  const isFew = users.length < MIN_PAIRED_USERS;
  const shared = [current, reference].map(({ user }) => rowsMarked(user, isShared));
  const kept = isFew ? matchUserMix([current, reference], shared) : shared;
  const [now, before] = [current, reference].map((own, side) => {
    const take = (column: Int32Array, newCodeOf: Int32Array) => recode(gather(column, kept[side]), newCodeOf);
    const start = isFew ? gather(own.start(), kept[side]) : undefined;
    const counts = createCounts({ classes, users, unit: isFew ? 'day' : 'user' });
    const truths = { user: take(own.user, codeOf), truth: gather(own.truth, kept[side]), start };
    addOutcomes(counts, truths, take(own.outcome, outcomesAmong(own.classes, classes)));
    return counts;
  });
  return [now, before];
}

function labelledOnly(all: Outcomes): Outcomes {
  if (!hasMissing(all.truth)) return all;
  const kept = positionsWhere(all.truth, (code) => code !== MISSING);
  const [user, truth, outcome] = [all.user, all.truth, all.outcome].map((column) => gather(column, kept));
  return { user, truth, outcome, classes: all.classes, start: () => gather(all.start(), kept) };
}

/** An outcome is twice the predicted class, plus 1 if rejected; one past the last class abstains. */
function outcomesAmong(own: readonly string[], all: readonly string[]): Int32Array {
  return Int32Array.from([...indexAll(own, all), all.length].flatMap((code) => [2 * code, 2 * code + 1]));
}

/**
 * Subsamples both folds until each user has the same share of both. Otherwise a jackknife by day would take a hard
 * user's busy week for a change. Each kind of outcome is subsampled separately, so a user's scores stay the same up
 * to rounding.
 */
function matchUserMix(folds: Outcomes[], positions: Int32Array[]): Int32Array[] {
  const shares = folds.map(({ user }, side) => {
    const counts = new Map<number, number>();
    for (const i of positions[side]) counts.set(user[i], (counts.get(user[i]) ?? 0) + 1);
    return new Map([...counts].map(([code, count]) => [code, count / positions[side].length]));
  });
  return folds.map(({ user, truth, outcome, classes }, side) => {
    const owed = new Map<number, number>();
    return positions[side].filter((i) => {
      const rate = Math.min(1, (shares[1 - side].get(user[i]) ?? 0) / (shares[side].get(user[i]) ?? 1));
      const kind = 2 * (user[i] * classes.length + truth[i]) * (classes.length + 1) + outcome[i];
      const due = (owed.get(kind) ?? 0.5) + rate;
      owed.set(kind, due % 1);
      return due >= 1;
    });
  });
}
