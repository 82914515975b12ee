export { toRows } from '@chronosplit/core/internal';
export {
  type ChosenFeatures,
  type FeatureReview,
  labelsOf,
  reviewFeatures,
  runTableReview,
} from './choose-features';
export {
  type Decision,
  decideSplit,
  digestColumns,
  outcomeColumns,
  type SplitPlan,
  windowColumns,
} from './decide';
export { parseTemporalOptions, refuseRandomFolds, type TemporalOptions, temporalOptions } from './options';
export { parsePolicyFile, policyJsonSchema } from './policy-file';
export { recordSplit } from './record';
export {
  countShardStarts,
  type GlobalSplitPlan,
  placeShard,
  type Shard,
  surveyShard,
  tallyShard,
} from './shard';
export { type Shards, splitShards } from './split-shards';
export { firstLabelRows, labelToRead, refuseNestedLabel, startsWithWords, withTask } from './task';
export { historyWarnings, parseTableOptions, temporalSplit } from './temporal-split';
export { tuningFolds } from './tuning-folds';
