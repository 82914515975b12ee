import {
  checkClassCount,
  compareCodePoints,
  orderClasses,
  TRAIN,
  type Warning,
} from '@chronosplit/core/internal';
import { type BlockFacts, screeningWarnings } from '@chronosplit/exclusion/internal';
import { digestOfShards, type SplitRecord } from '@chronosplit/snapshot/internal';
import {
  checkSplitSettings,
  chooseHeldOut,
  chooseTimelines,
  extensionWarnings,
  GlobalCutSearch,
  mergeRanges,
  mergeTallies,
  type StartBins,
  summarizeTally,
  summarizeTargets,
  type Timeline,
} from '@chronosplit/split/internal';
import type { SplitPlan } from './decide';
import { recordSummary } from './record';
import type { GlobalSplitPlan, ShardSurvey, ShardTally } from './shard';

/** Windows sharded by user, on disk or on Spark. Each method runs on every shard, and lists the results. */
export interface Shards {
  /** From `surveyShard`. */
  surveys: readonly ShardSurvey[];
  /** From reading the windows. */
  warnings: readonly Warning[];
  blocks?: BlockFacts;
  /** `countShardStarts`. */
  countStarts(heldOutUsers: string[], bins: StartBins): Promise<Uint32Array[]>;
  /** `tallyShard` of `placeShard`. */
  tally(globalPlan: GlobalSplitPlan): Promise<ShardTally[]>;
  /** `countTestBefore`, on the rows as they were placed. */
  countTestBefore(globalPlan: GlobalSplitPlan, time: number): Promise<number[]>;
}

export interface ShardedSplit {
  record: SplitRecord;
  timelines: Timeline[];
  /** For `placeShard`. */
  globalPlan: GlobalSplitPlan;
}

/** The steps of a split that look across users. The result is that of the same rows in one table. */
export async function splitShards(shards: Shards, plan: SplitPlan): Promise<ShardedSplit> {
  const { policy, history } = plan;
  const { surveys, blocks } = shards;
  const all = surveys.flatMap((survey) => survey.all).sort(compareCodePoints);
  const classes = orderClasses(new Set(surveys.flatMap((survey) => survey.classes)));
  checkClassCount(classes, blocks ? 'blockLabel' : 'label');
  const notApplied = surveys[0].notApplied.filter((rule) =>
    surveys.every((survey) => survey.notApplied.includes(rule)),
  );
  checkSplitSettings(policy, !notApplied.includes('short_session'));
  const heldOut = chooseHeldOut(
    { all, eligible: surveys.flatMap((survey) => survey.eligible) },
    policy,
    history,
  );
  const globalPlan: GlobalSplitPlan = { classes, heldOutUsers: heldOut.users, earlierCuts: history?.cuts };
  if (plan.mapping.task === 'regression')
    globalPlan.targetRange = mergeRanges(surveys.flatMap((survey) => survey.targetRange ?? []));
  if (policy.strategy === 'global-time') {
    const search = new GlobalCutSearch(policy, history?.cuts);
    while (search.bins) search.narrow(await shards.countStarts(heldOut.users, search.bins));
    globalPlan.globalCuts = search.cuts;
  }

  const counted = await shards.tally(globalPlan);
  const tally = counted.map((shard) => shard.tally).reduce(mergeTallies);
  const earlyTests = await shards.countTestBefore(globalPlan, tally.lastStart[TRAIN]);
  const summary = summarizeTally(
    tally,
    classes,
    notApplied,
    earlyTests.reduce((sum, count) => sum + count),
  );
  if (globalPlan.targetRange) {
    const targets = counted.flatMap((shard) => (shard.targets ? [shard.targets] : []));
    summary.targetDistribution = summarizeTargets(targets, globalPlan.targetRange);
  }
  const unseenAgain = counted.flatMap((shard) => shard.unseenAgain).sort(compareCodePoints);
  const rules = [
    ...screeningWarnings(all, classes, blocks),
    ...heldOut.warnings,
    ...extensionWarnings(policy, globalPlan.globalCuts, unseenAgain),
  ];
  return {
    record: {
      assignmentDigest: digestOfShards(
        summary.counts.total,
        counted.map((shard) => shard.rowHashes),
      ),
      ...recordSummary(summary, heldOut.users, plan, { input: shards.warnings, rules }),
    },
    timelines: chooseTimelines(counted.map((shard) => shard.timelines)),
    globalPlan,
  };
}
