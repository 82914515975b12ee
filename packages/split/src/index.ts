export { assignWindows, type Placement } from './assign';
export type { Cuts } from './cuts';
export * from './held-out';
export * from './imbalance';
export * from './review';
export * from './settings';
export * from './split-windows';
export * from './summary';
export * from './timelines';
