export type { Alert } from './alerts';
export * from './evaluate-drift';
export * from './fold-table';
export { type Fold, type FoldPlan, foldWeights, planFolds, trainingRows } from './folds';
export * from './monitor';
export * from './options';
export { type FeatureColumn, type FeatureDrift, featureDrift, PSI_MARK, psi } from './psi';
export type { DriftMode, DriftResult, FoldResult, UserMix } from './result';
export * from './timeline';
