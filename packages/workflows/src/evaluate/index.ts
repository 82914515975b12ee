export { evaluateFiles } from './evaluate-files';
export { type EvaluateFilesOptions, evaluateFilesOptions } from './options';
export { type EvaluationSummary, writeEvaluation } from './write-evaluation';
