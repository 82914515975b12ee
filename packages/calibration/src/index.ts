export type { ClassProbabilities } from '@chronosplit/core/internal';
export { type Calibrators, parseCalibrators } from './calibrators';
export { type Fit, type FitOptions, fitCalibrators } from './fit';
export type { CalibratorsFile, UserChoice } from './format';
export { type CalibrationPlan, planCalibration, type SplitWindows } from './plan';
export { type ApplyOptions, applyCalibrators, type CalibrateOptions, calibrate } from './table';
