export { taskOf } from '@chronosplit/core/internal';
export { type Change, describeValue } from './changes';
export { diffSnapshots, type Snapshot, type SnapshotDiff } from './diff';
export * from './digest';
export { type CheckedLineage, checkLineage, describeLineage, type LineageResult } from './lineage/check';
export { NO_EVIDENCE } from './lineage/exposure';
export type { ModelEvidence } from './lineage/model-check';
export * from './lineage/stamp';
export { sourcesOf, type TrainedOn, TrainingTally, trainedOnOption } from './lineage/training';
export {
  buildManifest,
  type Extension,
  type FileRecord,
  FORMAT_VERSION,
  type InputRecord,
  type Manifest,
  type ManifestParts,
  type ReadingRecord,
  type SplitRecord,
} from './manifest';
export { windowMoves } from './moves';
export { BUILT_IN_POLICIES, type Policy, policyOptions, requireVersion, resolvePolicy } from './policy';
export {
  damagedRecord,
  type ModelFiles,
  type ModelRecord,
  notARecord,
  parseRecord,
  RECORD_FORMAT_VERSION,
  type RecordedCalibrators,
  type RecordedEvaluation,
  type RecordedScores,
  sealRecord,
} from './record';
export * from './versions';
