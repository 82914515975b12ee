import type { Reason, Windows } from '@chronosplit/core';
import { type Blocks, screenWindows } from '@chronosplit/exclusion';
import { type Policy, sumRowHashes } from '@chronosplit/snapshot';
import {
  type AcrossUsers,
  countStarts,
  markUsers,
  placeUsers,
  type SplitTally,
  type StartBins,
  surveyEligible,
  type TimelineCandidates,
  tallySplit,
  timelineCandidates,
  type UserSurvey,
} from '@chronosplit/split';
import { digestColumns, type Placed } from './decide';
import { refuseLeaks } from './record';

/** All the windows of some users, and the blocks of at least those users. */
export interface Shard {
  windows: Windows;
  blocks: Blocks | undefined;
  policy: Policy;
}

/** What every shard is told of the others. */
export interface Agreement extends AcrossUsers {
  classes: string[];
}

export interface ShardSurvey extends UserSurvey {
  classes: string[];
  notApplied: Reason[];
}

export interface ShardTally {
  tally: SplitTally;
  rowHashes: Int32Array;
  timelines: TimelineCandidates;
}

export function surveyShard({ windows, blocks, policy }: Shard): ShardSurvey {
  const { reason, truth, notApplied } = screenWindows(windows, { ...policy, blocks });
  const eligible = surveyEligible(windows, reason).users;
  return { all: windows.user.values, eligible, classes: truth.values, notApplied };
}

export function countShardStarts(
  { windows, blocks, policy }: Shard,
  heldOutUsers: string[],
  bins: StartBins,
): Uint32Array {
  const { reason } = screenWindows(windows, { ...policy, blocks });
  return countStarts(windows, reason, markUsers(windows, heldOutUsers), bins);
}

export function placeShard({ windows, blocks, policy }: Shard, agreement: Agreement): Placed {
  const screening = screenWindows(windows, { ...policy, blocks, classes: agreement.classes });
  return { windows, screening, assignment: placeUsers(windows, screening, policy, agreement) };
}

/** Audits and counts a shard's rows. */
export function tallyShard(placed: Placed): ShardTally {
  const { windows, screening, assignment } = placed;
  refuseLeaks(placed, { isShard: true });
  return {
    tally: tallySplit(windows, screening.truth, assignment),
    rowHashes: sumRowHashes(digestColumns(placed)),
    timelines: timelineCandidates(windows, assignment),
  };
}
