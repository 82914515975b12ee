import {
  ELIGIBLE,
  EXCLUDED,
  endOf,
  MISSING,
  parseDuration,
  reasonCode,
  type Screening,
  shareable,
  TRAIN,
  VALIDATION,
  type Windows,
} from '@chronosplit/core';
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

const BOUNDS = 3;

/** Places every window, given its user's cuts. It looks at no other user, so it can run on shards. */
export function assignWindows(
  windows: Windows,
  screening: Screening,
  cuts: Cuts,
  seenUser: Uint8Array,
  settings: SplitSettings,
): Placement {
  const users = windows.user.codes;
  const truth = screening.truth.codes;
  const gap = parseDuration(settings.gap);
  const scoresIneligible = settings.exclusion.scope === 'train';
  const [purged, beforeTestPeriod] = [reasonCode('purged'), reasonCode('before_test_period')];
  const bounds = partitionBounds(cuts, seenUser, settings);

  const [split, reason, unseen] = [0, 1, 2].map(() => shareable(Uint8Array, users.length));
  split.fill(EXCLUDED);
  reason.set(screening.reason);
  for (let row = 0; row < users.length; row++) {
    const user = users[row];
    if (user === MISSING) continue;
    unseen[row] = seenUser[user] ^ 1;
    if (truth[row] === MISSING) continue;
    const at = user * BOUNDS;
    const start = windows.start[row];
    // Counted and not branched on: from one row to the next, the partition is unpredictable.
    const place = +(start >= bounds[at + TRAIN]) + +(start >= bounds[at + VALIDATION]);
    const endsInTime = endOf(windows, row) + gap <= bounds[at + place];
    if (reason[row] !== ELIGIBLE) {
      if (endsInTime && scoresIneligible && place !== TRAIN) split[row] = place;
    } else if ((place | seenUser[user]) === TRAIN) {
      // Only an unseen user's window can be early enough to train and yet not be allowed to.
      reason[row] = beforeTestPeriod;
    } else if (endsInTime) split[row] = place;
    else reason[row] = purged;
  }
  return { split, reason, unseen, seenUser };
}

/** For each user, when train, validation and test end. An unseen user has no validation period. */
function partitionBounds(cuts: Cuts, seenUser: Uint8Array, { strategy }: SplitSettings): Float64Array {
  const bounds = new Float64Array(seenUser.length * BOUNDS).fill(Number.POSITIVE_INFINITY);
  seenUser.forEach((isSeen, user) => {
    const testFrom = isSeen || strategy === 'global-time' ? cuts.test[user] : Number.NEGATIVE_INFINITY;
    bounds[user * BOUNDS + TRAIN] = isSeen ? cuts.validation[user] : testFrom;
    bounds[user * BOUNDS + VALIDATION] = testFrom;
  });
  return bounds;
}
