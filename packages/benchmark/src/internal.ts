export { benchmarkSplit, type TargetInput } from './benchmark-split';
export { compareClassifiers, compareRegressors, type Labels } from './compare/models';
export {
  type AgainstBest,
  type CompareOptions,
  type Comparison,
  type Metric,
  type Model,
  type RankedModel,
  type Ranking,
  rankingMetric,
  rankModels,
} from './compare/ranking';
export { duplicatedTestRows, type RowKeys } from './duplicates';
export { type BenchmarkOptions, benchmarkOptions, refuseSplitSettings } from './options';
export {
  type BenchmarkColumns,
  type BenchmarkSplit,
  splitBenchmarkColumns,
  withDuplicateRows,
  withDuplicates,
} from './split-columns';
export type { BenchmarkSummary, ClassShare } from './summary';
export { readTarget, type Target, type TargetColumn } from './target';
export type { Task } from './task';
export { looksLikeTimes, refuseWindows } from './time-columns';
export { namesUsers, type UserColumn } from './user-columns';
