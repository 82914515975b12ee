import {
  ELIGIBLE,
  EXCLUDED,
  endOf,
  MISSING,
  parseDuration,
  reasonCode,
  type Screening,
  TEST,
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

/** Places every window, given its user's cuts. It looks at no other user, so it can run on shards. */
export function assignWindows(
  windows: Windows,
  screening: Screening,
  cuts: Cuts,
  isHeldOut: Uint8Array,
  settings: SplitSettings,
): Placement {
  const { count, start } = windows;
  const users = windows.user.codes;
  const truth = screening.truth.codes;
  const gap = parseDuration(settings.gap);
  const seenUser = findSeenUsers(windows, screening.reason, cuts.validation, isHeldOut, gap);
  const isGlobal = settings.strategy === 'global-time';
  const scoresIneligible = settings.exclusion.scope === 'train';
  const [purged, beforeTestPeriod] = [reasonCode('purged'), reasonCode('before_test_period')];
  const { validation: validationFrom, test: testFrom } = cuts;

  const split = new Uint8Array(count);
  const unseen = new Uint8Array(count);
  const reason = screening.reason.slice();
  for (let row = 0; row < count; row++) {
    const user = users[row];
    const isUnseen = user !== MISSING && seenUser[user] === 0;
    const isEligible = reason[row] === ELIGIBLE;
    let place = EXCLUDED;
    if (truth[row] !== MISSING && (isEligible || scoresIneligible)) {
      if (start[row] >= testFrom[user] || (isUnseen && !isGlobal)) place = TEST;
      else if (isUnseen) place = EXCLUDED;
      else if (start[row] >= validationFrom[user]) {
        if (endOf(windows, row) + gap <= testFrom[user]) place = VALIDATION;
      } else if (isEligible && clearsCut(windows, row, validationFrom[user], gap)) place = TRAIN;
      if (place === EXCLUDED && isEligible) reason[row] = isUnseen ? beforeTestPeriod : purged;
    }
    split[row] = place;
    if (isUnseen) unseen[row] = 1;
  }
  return { split, reason, unseen, seenUser };
}

function clearsCut(windows: Windows, row: number, cut: number, gap: number): boolean {
  return windows.start[row] < cut && endOf(windows, row) + gap <= cut;
}

function findSeenUsers(
  windows: Windows,
  reason: Uint8Array,
  validationFrom: Float64Array,
  isHeldOut: Uint8Array,
  gap: number,
): Uint8Array {
  const users = windows.user.codes;
  const isSettled = isHeldOut.slice();
  for (let row = 0; row < windows.count; row++) {
    const user = users[row];
    if (reason[row] !== ELIGIBLE || isSettled[user] !== 0) continue;
    if (clearsCut(windows, row, validationFrom[user], gap)) isSettled[user] = 1;
  }
  return isSettled.map((settled, user) => settled - isHeldOut[user]);
}
