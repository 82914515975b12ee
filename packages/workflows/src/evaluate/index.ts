export { evaluateFiles } from './evaluate-files';
export { type EvaluateFilesOptions, evaluateFilesOptions } from './options';
export type { EvaluationSummary } from './write-evaluation';
