export { addBatch, addOutcomes } from './add-batch';
export { type Change, comparePeriods, MIN_PAIRED_USERS } from './compare-periods';
export * from './count-rows';
export {
  type Counts,
  createCounts,
  DEFAULT_REJECT_THRESHOLD,
  type Grouping,
  type Layout,
  mergeCounts,
} from './counts';
export { type Decisions, decideRows } from './decide-rows';
export { evaluate, readModel } from './evaluate';
export { countWithAccurateRanks } from './exact-ranks';
export { checkGates, type Gate, type GateResult, parseGate } from './gates';
export type { Batch, Floats, ModelOutput, Truths } from './input/batch';
export { classMatcher } from './input/class-names';
export { type ClassPlan, type ModelHeader, type ModelPlan, modelOutput, planClasses } from './input/classes';
export {
  checkTruths,
  type ModelColumns,
  mapModelColumns,
  mapTruthColumns,
  PROBABILITY_PREFIX,
  type TruthColumns,
} from './input/columns';
export * from './input/groups';
export { checkQuantities } from './input/load-rows';
export { checkProbabilities } from './input/probabilities';
export { classesOfColumns } from './input/probability-columns';
export * from './input/requests';
export * from './input/rows';
export * from './input/survey';
export {
  type Interval,
  jackknife,
  MAX_POOLS,
  rangeOfDifference,
  subtractDeviations,
  toInterval,
  type Unit,
} from './intervals';
export * from './options';
export * from './pipeline';
export { studentQuantile } from './quantiles';
export {
  badness,
  hasInterval,
  METRICS,
  type Metric,
  type MetricName,
  metricNamed,
  metricsOfTask,
  pathOf,
  type ScoredTask,
  valueIn,
} from './registry';
export { OVERALL, type SliceScores, sliceReader } from './slice-scores';
export type {
  ClassScores,
  Difference,
  Intervals,
  RegressionDifference,
  RegressionSlice,
  Scores,
  Slice,
} from './slices';
export type { Bin, Calibration, RejectPoint, SliceCalibration } from './statistics/calibration';
export { type ConfusionTotal, readConfusion } from './statistics/confusion';
export type { ThresholdPoint } from './statistics/rank-curve';
export * from './summarize';
export { flatSummary } from './summary';
export { type RegressionUserSlice, summarizeUsers, type UserSlice } from './users';
