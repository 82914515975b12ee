export type { ClassProbabilities } from '@chronosplit/core/internal';
export type { Feature } from './bins';
export { type ClassWeights, fitBaseline } from './fit';
export { type BaselineModel, predictBaseline } from './model';
export { type BaselineRegressor, fitBaselineRegressor, predictBaselineRegressor } from './regression';
export { type BaselineOptions, baseline } from './table';
