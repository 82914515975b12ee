export * from './audit/report';
export * from './benchmark/comparison';
export * from './benchmark/format';
export { benchmarkReport } from './benchmark/split';
export { calibrationOutline } from './calibration/outline';
export { calibrationReport } from './calibration/report';
export * as driftOutline from './drift/outline';
export { driftReport } from './drift/report';
export {
  describeUnits,
  estimateOf,
  formatInterval,
  formatValue,
  whyNoInterval,
} from './evaluation/estimates';
export { comparedMetric, type Outline, outlineOf, type ShownSlice } from './evaluation/outline';
export { evaluationReport } from './evaluation/report';
export { type ReportedUser, UserRanking } from './evaluation/user-ranking';
export { formatAmount, shorten } from './kit/format';
export { columns } from './kit/page';
export { modelCard } from './record/card';
export { outlineOfRecorded } from './record/scores';
export * from './split/folds';
export { splitReport } from './split/report';
