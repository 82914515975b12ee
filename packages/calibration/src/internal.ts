export type { ClassProbabilities } from '@chronosplit/core/internal';
export { type Calibrators, parseCalibrators } from './calibrators';
export { type Fit, type FitOptions, fitCalibrators, fitOptions } from './fit';
export type { Calibrator, CalibratorsFile, Method, UserChoice } from './format';
export { type IndexedCurve, indexCurve, interpolateIndexed } from './indexed-curve';
export { fitCurve } from './isotonic';
export { type CalibrationPlan, planCalibration, type SplitWindows } from './plan';
export { type ApplyOptions, applyCalibrators, type CalibrateOptions, calibrate } from './table';
