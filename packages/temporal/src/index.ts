export { InputError, toRows, type Warning } from '@chronosplit/core/internal';
export type { Placed, SplitPlan } from './decide';
export { parsePolicyFile } from './policy-file';
export {
  countShardStarts,
  type GlobalSplitPlan,
  placeShard,
  type Shard,
  type ShardSurvey,
  type ShardTally,
  surveyShard,
  tallyShard,
} from './shard';
export { type ShardedSplit, type Shards, splitShards } from './split-shards';
export {
  type SplitHistory,
  type TemporalSplit,
  type TemporalSplitOptions,
  temporalSplit,
} from './temporal-split';
export { type TuningFolds, tuningFolds } from './tuning-folds';
