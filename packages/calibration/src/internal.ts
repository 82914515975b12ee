export { type Calibrators, parseCalibrators } from './calibrators';
export { type Fit, fitCalibrators, fitOptions } from './fit';
export type { CalibratorsFile, Method, UserChoice } from './format';
export { type IndexedCurve, indexCurve, interpolateIndexed } from './indexed-curve';
export { type Curve, fitCurve } from './isotonic';
export { type CalibrationPlan, planCalibration } from './plan';
export { applyCalibrators, calibrate } from './table';
