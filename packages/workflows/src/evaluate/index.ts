export {
  comparedMetric,
  estimateOf,
  formatValue,
  type Outline,
  outlineOf,
  type ShownSlice,
  shorten,
  whyNoInterval,
} from '@chronosplit/report/internal';
export { type EvaluateContext, evaluateFiles } from './evaluate-files';
export { type EvaluateFilesOptions, evaluateFilesOptions } from './options';
export { type AnyEvaluationSummary, type EvaluationSummary, writeEvaluation } from './write-evaluation';
