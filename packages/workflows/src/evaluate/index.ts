export { type EvaluateContext, evaluateFiles } from './evaluate-files';
export { type EvaluateFilesOptions, evaluateFilesOptions } from './options';
export { type AnyEvaluationSummary, type EvaluationSummary, writeEvaluation } from './write-evaluation';
