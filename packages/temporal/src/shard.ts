import type { Reason, Task, Windows } from '@chronosplit/core/internal';
import { type Blocks, screenWindows } from '@chronosplit/exclusion/internal';
import { type Policy, sumRowHashes } from '@chronosplit/snapshot/internal';
import {
  type AcrossUsers,
  countStarts,
  markUsers,
  placeUsers,
  type SplitTally,
  type StartBins,
  surveyEligible,
  type TargetRange,
  type TargetTally,
  type TimelineCandidates,
  tallySplit,
  tallyTargets,
  targetRange,
  timelineCandidates,
  type UserSurvey,
} from '@chronosplit/split/internal';
import { digestColumns, type Placed } from './decide';
import { refuseLeaks } from './record';

/** All the windows of some users, and the blocks of at least those users. */
export interface Shard {
  windows: Windows;
  blocks: Blocks | undefined;
  policy: Policy;
  /** Default: classification. */
  task?: Task;
}

/** The decisions that depend on all users, which every shard is given. */
export interface GlobalSplitPlan extends AcrossUsers {
  classes: string[];
  /** For regression. */
  targetRange?: TargetRange;
}

export interface ShardSurvey extends UserSurvey {
  classes: string[];
  targetRange?: TargetRange;
  notApplied: Reason[];
}

export interface ShardTally {
  tally: SplitTally;
  targets?: TargetTally;
  rowHashes: Int32Array;
  timelines: TimelineCandidates;
  unseenAgain: string[];
}

const screenShard = ({ windows, blocks, policy, task }: Shard, classes?: string[]) =>
  screenWindows(windows, { ...policy, blocks, task, classes });

export function surveyShard(shard: Shard): ShardSurvey {
  const { windows } = shard;
  const { reason, truth, target, notApplied } = screenShard(shard);
  const eligible = surveyEligible(windows, reason).users;
  return {
    all: windows.user.values,
    eligible,
    classes: truth.values,
    targetRange: target && targetRange(target),
    notApplied,
  };
}

export function countShardStarts(shard: Shard, heldOutUsers: string[], bins: StartBins): Uint32Array {
  const { windows } = shard;
  const { reason } = screenShard(shard);
  return countStarts(windows, reason, markUsers(windows, heldOutUsers), bins);
}

export function placeShard(shard: Shard, globalPlan: GlobalSplitPlan): Placed {
  const { windows, policy } = shard;
  const screening = screenShard(shard, globalPlan.classes);
  return { windows, screening, assignment: placeUsers(windows, screening, policy, globalPlan) };
}

/** Audits and counts a shard's rows. */
export function tallyShard(
  placed: Placed,
  { targetRange: range }: Pick<GlobalSplitPlan, 'targetRange'> = {},
): ShardTally {
  const { windows, screening, assignment } = placed;
  refuseLeaks(placed, { isShard: true });
  return {
    tally: tallySplit(windows, screening.truth, assignment),
    targets: screening.target && range && tallyTargets(screening.target, assignment.split, range),
    rowHashes: sumRowHashes(digestColumns(placed)),
    timelines: timelineCandidates(windows, assignment),
    unseenAgain: assignment.unseenAgain,
  };
}
