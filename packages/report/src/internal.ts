export * from './audit/report';
export * from './benchmark/comparison';
export * from './benchmark/format';
export * from './benchmark/split';
export { type CalibrationRun, calibrationOutline } from './calibration/outline';
export * from './calibration/report';
export { type Axis, linearAxis, percentTick, timeAxis } from './charts/axis';
export * from './charts/heat-map';
export * from './charts/lines';
export * from './charts/rows';
export * as driftOutline from './drift/outline';
export * from './drift/report';
export {
  describeUnits,
  estimateOf,
  formatInterval,
  formatValue,
  whyNoInterval,
} from './evaluation/estimates';
export { comparedMetric, type Outline, outlineOf, type ShownSlice } from './evaluation/outline';
export { type EvaluationContext, evaluationReport } from './evaluation/report';
export { type ReportedUser, UserRanking } from './evaluation/user-ranking';
export * from './kit/format';
export * from './kit/html';
export * from './kit/page';
export * from './kit/palette';
export { modelCard } from './record/card';
export { outlineOfRecorded } from './record/scores';
export * from './split/folds';
export * from './split/report';
