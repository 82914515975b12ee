export {
  formatCount,
  formatQuantity,
  formatShare,
  InputError,
  type InputErrorData,
  type Message,
  type MessageFields,
  type MessagePart,
  messageOf,
  msg,
  type OptionRef,
  option,
  plural,
  quote,
  quoteList,
  spell,
  type Warning,
} from '@chronosplit/core/internal';
export {
  DatabaseFile,
  findFolderColumns,
  isMachineFault,
  refuseTableFormats,
  removeTemporaryFiles,
  sqlLiteral,
} from '@chronosplit/io/internal';
export {
  type Change,
  definitionOf,
  describeValue,
  type Manifest,
  type PolicyDefinition,
  type SnapshotDiff,
} from '@chronosplit/snapshot/internal';
export * from './audit';
export * from './benchmark';
export * from './calibrate';
export { relaxCollector } from './collector';
export { type DemoResult, demoOptions, runDemo } from './demo';
export * from './drift';
export {
  type AnyEvaluationSummary,
  comparedMetric,
  type EvaluateContext,
  type EvaluateFilesOptions,
  estimateOf,
  evaluateFiles,
  evaluateFilesOptions,
  formatValue,
  type Outline,
  outlineOf,
  type ShownSlice,
  shorten,
  whyNoInterval,
  writeEvaluation,
} from './evaluate';
export { checkSnapshot, classWeights, exportRows } from './export-rows';
export * from './folds';
export { readJsonObject } from './json-file';
export * from './predict';
export type { Progress, RunContext } from './progress';
export {
  checkVerifyOptions,
  type Difference,
  type DiffFoldersOptions,
  diffFolders,
  diffFoldersOptions,
  type Verification,
  type VerifyOptions,
  verifyFiles,
  verifyFilesOptions,
  verifySnapshot,
} from './provenance';
export {
  describeLineage,
  type ModelRecord,
  outlineOfRecorded,
  type RecordModelOptions,
  type RecordVerification,
  recordModel,
  recordModelOptions,
} from './record';
export * from './serving';
export { type SplitFilesOptions, splitFilesOptions } from './split/options';
export { type SplitContext, splitFiles } from './split/split-files';
