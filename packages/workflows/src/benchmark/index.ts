export type { BenchmarkManifest } from './manifest';
export { type BenchmarkSplitFilesOptions, benchmarkSplitFilesOptions } from './options';
