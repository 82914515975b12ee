export { auditSplit } from './audit-split';
export * from './audit-windows';
export { matchKeys } from './equal-rows';
export { type Example, type ExampleRow, type Finding, type FindingCode, PARTITIONS } from './finding';
export * from './join';
export {
  type FeatureSample,
  type LeakingFeatures,
  leakWarnings,
  type SampledTruth,
  testFeatures,
} from './leaking-features';
export { findLeaks } from './leaks';
export * from './mapping';
export { auditOptions } from './options';
