export { formatMetric, METRIC_NAMES, type Ranking, verdictOf } from '@chronosplit/benchmark';
export { type BenchmarkComparison, benchmarkCompare } from './compare-files';
export type { BenchmarkManifest } from './manifest';
export {
  type BenchmarkCompareOptions,
  type BenchmarkSplitFilesOptions,
  benchmarkCompareOptions,
  benchmarkSplitFilesOptions,
} from './options';
export { benchmarkSplitFiles } from './split-files';
