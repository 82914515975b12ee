export type { Ranking } from '@chronosplit/benchmark/internal';
export { formatMetric, METRIC_NAMES, verdictOf } from '@chronosplit/report/internal';
export { type BenchmarkComparison, benchmarkCompare } from './compare-files';
export type { BenchmarkManifest } from './manifest';
export {
  type BenchmarkCompareOptions,
  type BenchmarkSplitFilesOptions,
  benchmarkCompareOptions,
  benchmarkSplitFilesOptions,
} from './options';
export { benchmarkSplitFiles } from './split-files';
