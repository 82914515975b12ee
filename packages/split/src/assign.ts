import {
  ELIGIBLE,
  EXCLUDED,
  endsOf,
  inBlocks,
  parseDuration,
  type Reason,
  reasonCode,
  type Screening,
  shareable,
  TRAIN,
  VALIDATION,
  type Windows,
} from '@chronosplit/core/internal';
import type { Cuts } from './cuts';
import type { SplitSettings } from './settings';

export interface Placement {
  /** For each row, a code into `SPLITS`. */
  split: Uint8Array;
  /** For each row, a code into `REASONS`. */
  reason: Uint8Array;
  /** For each row, 1 if its user has no training window. */
  unseen: Uint8Array;
  /** For each user, 1 if they have a training window. */
  seenUser: Uint8Array;
}

/** When a user's train, validation and test end, then 1 if they are seen. */
const [IS_SEEN, USER_SIZE] = [3, 4];
/** Bit flags that, with the period in which a window starts, decide its outcome. */
const [ENDS_IN_TIME, IS_ELIGIBLE, OF_SEEN_USER, CASES] = [4, 8, 16, 32];

/** Where a window with a truth goes, and any reason that the split itself gives it. */
function outcomeOf(facts: number, { exclusion }: SplitSettings): [split: number, reason?: Reason] {
  const period = facts & 3;
  if (!(facts & IS_ELIGIBLE))
    return [facts & ENDS_IN_TIME && exclusion.scope === 'train' && period !== TRAIN ? period : EXCLUDED];
  // Only an unseen user's window can be early enough to train and yet not be allowed to.
  if (period === TRAIN && !(facts & OF_SEEN_USER)) return [EXCLUDED, 'before_test_period'];
  return facts & ENDS_IN_TIME ? [period] : [EXCLUDED, 'purged'];
}

/**
 * Places every window, given its user's cuts. It looks at no other user, so it can run on shards.
 * An unseen user is tested from their `earliestTest` on.
 */
export function assignWindows(
  windows: Windows,
  screening: Screening,
  cuts: Cuts,
  seenUser: Uint8Array,
  settings: SplitSettings,
  earliestTest?: Float64Array,
): Placement {
  // A lookup table, because branches on the outcome would be mispredicted.
  const outcomes = new Uint8Array(CASES).map((_, facts) => {
    const [split, reason] = outcomeOf(facts, settings);
    return split | ((reason ? reasonCode(reason) : ELIGIBLE) << 2);
  });
  const bounds = partitionBounds(cuts, seenUser, settings, earliestTest);
  const [split, reason, unseen] = [0, 1, 2].map(() => shareable(Uint8Array, windows.count));
  const gap = parseDuration(settings.gap);
  const [users, starts, truth, screened] = [
    windows.user.codes,
    windows.start,
    screening.truth.codes,
    screening.reason,
  ];
  const { ends, length } = endsOf(windows);
  const [userSize, isSeenAt, inTime, eligible, ofSeen] = [
    USER_SIZE,
    IS_SEEN,
    ENDS_IN_TIME,
    IS_ELIGIBLE,
    OF_SEEN_USER,
  ];
  inBlocks(windows.count, (from, to) => {
    for (let row = from; row < to; row++) {
      const at = users[row] * userSize;
      const isSeen = at < 0 ? 1 : bounds[at + isSeenAt] | 0;
      let outcome = EXCLUDED;
      if (truth[row] >= 0) {
        const period = +(starts[row] >= bounds[at + TRAIN]) + +(starts[row] >= bounds[at + VALIDATION]);
        const endsInTime = +(ends[row] + length + gap <= bounds[at + period]);
        outcome = outcomes[period + endsInTime * inTime + +!screened[row] * eligible + isSeen * ofSeen];
      }
      split[row] = outcome & 3;
      reason[row] = screened[row] | (outcome >> 2);
      unseen[row] = isSeen ^ 1;
    }
  });
  return { split, reason, unseen, seenUser };
}

/** An unseen user has no validation period. */
function partitionBounds(
  cuts: Cuts,
  seenUser: Uint8Array,
  { strategy }: SplitSettings,
  earliestTest?: Float64Array,
): Float64Array {
  const bounds = new Float64Array(seenUser.length * USER_SIZE).fill(Number.POSITIVE_INFINITY);
  seenUser.forEach((isSeen, user) => {
    const testFrom =
      isSeen || strategy === 'global-time'
        ? cuts.test[user]
        : (earliestTest?.[user] ?? Number.NEGATIVE_INFINITY);
    bounds[user * USER_SIZE + TRAIN] = isSeen ? cuts.validation[user] : testFrom;
    bounds[user * USER_SIZE + VALIDATION] = testFrom;
    bounds[user * USER_SIZE + IS_SEEN] = isSeen;
  });
  return bounds;
}
