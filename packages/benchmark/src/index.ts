export { benchmarkSplit, type TargetInput } from './benchmark-split';
export type { RowKeys } from './duplicates';
export { type BenchmarkOptions, benchmarkOptions, refuseSplitSettings } from './options';
export { type BenchmarkColumns, type BenchmarkSplit, splitBenchmarkColumns, withDuplicates } from './split-columns';
export type { BenchmarkSummary, ClassShare } from './summary';
export { readTarget, type Target, type TargetColumn } from './target';
export type { Task } from './task';
export { looksLikeTimes, refuseWindows } from './time-columns';
