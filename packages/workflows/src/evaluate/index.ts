export type { EvaluationSummary } from './write-evaluation';
