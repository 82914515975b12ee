export { taskOf } from '@chronosplit/core/internal';
export * from './changes';
export * from './diff';
export * from './digest';
export * from './lineage/check';
export { type LineageRows, type LineageScope, NO_EVIDENCE } from './lineage/exposure';
export type { Lineage, ModelEvidence, ModelLineage } from './lineage/model-check';
export * from './lineage/stamp';
export {
  sourcesOf,
  type TrainedOn,
  type Training,
  TrainingTally,
  trainedOnOption,
} from './lineage/training';
export * from './manifest';
export * from './moves';
export * from './policy';
export * from './record';
export * from './versions';
