export { addBatch, addOutcomes } from './add-batch';
export { type Change, compareCells, comparePeriods, MIN_PAIRED_USERS, markCodes } from './compare-periods';
export {
  countRows,
  type LabelledRows,
  type ModelValues,
  mapModel,
  probabilityModel,
  takeModel,
} from './count-rows';
export { type Counts, createCounts, mergeCounts } from './counts';
export { type Decisions, decideRows } from './decide-rows';
export { evaluate, readModel } from './evaluate';
export { countWithAccurateRanks } from './exact-ranks';
export { checkGates, parseGate } from './gates';
export type { Floats } from './input/batch';
export { classMatcher, usualPair } from './input/class-names';
export { planClasses } from './input/classes';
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
export { checkLabelsAgree, type Labels, pairRows, RowMatcher, takeLabels } from './input/rows';
export * from './input/survey';
export {
  type Interval,
  jackknife,
  MAX_POOLS,
  rangeOfDifference,
  subtractDeviations,
  toInterval,
} from './intervals';
export { type EvaluateOptions, evaluateOptions } from './options';
export {
  type Counted,
  countBatch,
  finishCounting,
  flushCounted,
  mergeCounted,
  type Plan,
  planEvaluation,
  SECOND_MODEL,
  type Settings,
  startCounting,
  truthWarnings,
} from './pipeline';
export { studentQuantile } from './quantiles';
export {
  badness,
  hasInterval,
  METRICS,
  type Metric,
  type MetricName,
  metricNamed,
  metricsOfTask,
  type ScoredTask,
  valueIn,
} from './registry';
export { OVERALL, type SliceScores, sliceReader } from './slice-scores';
export type { Intervals, Slice } from './slices';
export { type Cells as ConfusionCells, type ConfusionTotal, readConfusion } from './statistics/confusion';
export type { ThresholdPoint } from './statistics/rank-curve';
export {
  type AnyEvaluation,
  type Evaluation,
  type RegressionEvaluation,
  SLICES,
  summarize,
} from './summarize';
export { flatSummary } from './summary';
export { type RegressionUserSlice, summarizeUsers, type UserSlice } from './users';
