export { type Calibrators, parseCalibrators } from './calibrators';
export { type Fit, fitCalibrators, fitOptions } from './fit';
export type { CalibratorsFile, Method, UserChoice } from './format';
export { type Curve, fitCurve } from './isotonic';
export { type CalibrationPlan, labelsIn, planCalibration } from './plan';
export { completePair, inClassOrder, type Scores } from './probabilities';
export { applyCalibrators, calibrate } from './table';
