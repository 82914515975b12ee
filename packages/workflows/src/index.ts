export { InputError, type Warning } from '@chronosplit/core/internal';
export {
  definitionOf,
  type Manifest,
  type ModelRecord,
  type PolicyDefinition,
  type SnapshotDiff,
} from '@chronosplit/snapshot/internal';
export { type AuditResult, auditFiles } from './audit/audit-files';
export type { AuditFilesOptions } from './audit/options';
export { type BenchmarkComparison, benchmarkCompare } from './benchmark/compare-files';
export type { BenchmarkManifest } from './benchmark/manifest';
export type { BenchmarkCompareOptions, BenchmarkSplitFilesOptions } from './benchmark/options';
export { benchmarkSplitFiles } from './benchmark/split-files';
export { type ApplyFilesOptions, type ApplyResult, applyCalibratorsToFiles } from './calibrate/apply-files';
export {
  type CalibrateFilesOptions,
  type CalibrateResult,
  calibrateFiles,
} from './calibrate/calibrate-files';
export { type DemoOptions, type DemoResult, runDemo } from './demo/demo';
export { driftFiles } from './drift/drift-files';
export { type MonitorFilesOptions, monitorFiles } from './drift/monitor-files';
export type { DriftFilesOptions } from './drift/options';
export type { DriftFile } from './drift/write-drift';
export { evaluateFiles } from './evaluate/evaluate-files';
export type { EvaluateFilesOptions } from './evaluate/options';
export type { EvaluationSummary } from './evaluate/write-evaluation';
export { type FoldsFile, foldsFiles } from './folds/folds-files';
export type { FoldsFilesOptions } from './folds/options';
export { type PredictFilesOptions, type PredictResult, predictFiles } from './predict/predict-files';
export type { Progress, RunContext } from './progress';
export { type DiffFoldersOptions, diffFolders } from './provenance/diff-folders';
export { type Verification, type VerifyOptions, verifySnapshot } from './provenance/verify';
export { type VerifyFilesOptions, verifyFiles } from './provenance/verify-files';
export { readRecord } from './record/read-record';
export { type RecordModelOptions, recordModel } from './record/record-files';
export type { RecordVerification } from './record/verify-record';
export type { SplitFilesOptions } from './split/options';
export { type SplitContext, splitFiles } from './split/split-files';
