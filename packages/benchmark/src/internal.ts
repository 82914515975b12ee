export { benchmarkSplit } from './benchmark-split';
export { compareClassifiers, compareRegressors } from './compare/models';
export {
  type Comparison,
  type Metric,
  type Model,
  type RankedModel,
  type Ranking,
  rankingMetric,
  rankModels,
} from './compare/ranking';
export { duplicatedTestRows } from './duplicates';
export { benchmarkOptions, refuseSplitSettings } from './options';
export { type BenchmarkSplit, splitBenchmarkColumns, withDuplicateRows } from './split-columns';
export type { BenchmarkSummary, ClassShare } from './summary';
export { readTarget, type TargetColumn } from './target';
export type { Task } from './task';
export { looksLikeTimes, refuseWindows } from './time-columns';
export { namesUsers, type UserColumn } from './user-columns';
