export type { Feature } from './bins';
export { fitBaseline } from './fit';
export { type BaselineModel, predictBaseline } from './model';
export { fitBaselineRegressor, predictBaselineRegressor } from './regression';
export { baseline } from './table';
