export type { Feature } from './bins';
export { type ClassWeights, fitBaseline } from './fit';
export { type BaselineModel, predictBaseline, type Scores } from './model';
export { type BaselineOptions, baseline } from './table';
