export { addBatch } from './add-batch';
export { type Change, comparePeriods } from './compare-periods';
export { countRows, type LabelledRows, type ModelValues, probabilityModel } from './count-rows';
export { type Counts, createCounts, type Layout, mergeCounts } from './counts';
export { evaluate } from './evaluate';
export type { GateResult } from './gates';
export type { Batch, ModelOutput } from './input/batch';
export { type ClassPlan, modelOutput, planClasses } from './input/classes';
export {
  checkTruths,
  type ModelColumns,
  mapModelColumns,
  mapTruthColumns,
  type TruthColumns,
} from './input/columns';
export { checkLabelsAgree, RowMatcher } from './input/rows';
export type { Interval } from './intervals';
export { type EvaluateOptions, evaluateOptions } from './options';
export {
  type Counted,
  countBatch,
  finishCounting,
  type Header,
  mergeCounted,
  type Plan,
  planEvaluation,
  type Settings,
  type SourceBatch,
  startCounting,
} from './pipeline';
export { METRICS, type Metric, type MetricName } from './registry';
export type { Difference, RegressionSlice, Slice } from './slices';
export {
  type AnyEvaluation,
  compareModels,
  type Evaluation,
  type RegressionEvaluation,
  type SummaryOptions,
  summarize,
} from './summarize';
export { flatSummary } from './summary';
export { type RegressionUserSlice, summarizeUsers, type UserSlice } from './users';
