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
  type Spelling,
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
export * from './demo';
export * from './drift';
export * from './evaluate';
export * from './export-rows';
export * from './folds';
export { readJsonObject } from './json-file';
export * from './predict';
export type { Progress, RunContext } from './progress';
export * from './provenance';
export * from './record';
export * from './serving';
export { type SplitFilesOptions, splitFilesOptions } from './split/options';
export { type SplitContext, splitFiles } from './split/split-files';
