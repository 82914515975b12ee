export { benchmarkSplit, type TargetInput } from './benchmark-split';
export { compareClassifiers, compareRegressors, type Labels } from './compare/models';
export {
  type CompareOptions,
  type Comparison,
  type Model,
  type RankedModel,
  rankModels,
} from './compare/ranking';
export type { RowKeys } from './duplicates';
export { type BenchmarkOptions, benchmarkOptions, refuseSplitSettings } from './options';
export {
  type BenchmarkColumns,
  type BenchmarkSplit,
  splitBenchmarkColumns,
  withDuplicates,
} from './split-columns';
export type { BenchmarkSummary } from './summary';
export { readTarget, type Target, type TargetColumn } from './target';
export { looksLikeTimes, refuseWindows } from './time-columns';
