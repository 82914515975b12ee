export {
  FEWEST_USERS,
  type Interval,
  type Intervals,
  lacksUsers,
  needsDays,
  percentileInterval,
} from './bootstrap/intervals';
export { RESAMPLES } from './bootstrap/sample';
export type { Bin, Calibration, RejectPoint, SliceCalibration } from './calibration';
export { type Change, compareModels, comparePeriods, type Difference } from './compare';
export * from './count-rows';
export { addBatch, addOutcomes } from './counts/add-batch';
export type { Batch, Floats, ModelOutput, Truths } from './counts/batch';
export { type BySlice, SLICES, type SliceName } from './counts/cells';
export {
  type Counts,
  createCounts,
  DEFAULT_REJECT_THRESHOLD,
  type Layout,
  mergeCounts,
  mergeShards,
} from './counts/counts';
export { checkProbabilities } from './counts/probabilities';
export { evaluate, readModel } from './evaluate';
export { checkGates, type Gate, type GateResult, parseGate } from './gates';
export * from './input/classes';
export {
  checkTruths,
  type ModelColumns,
  mapModelColumns,
  mapTruthColumns,
  PROBABILITY_PREFIX,
  type TruthColumns,
} from './input/columns';
export * from './input/rows';
export * from './options';
export type { ClassScores, Scores } from './scores';
export type { Slice, UserSlice } from './slices';
export * from './summarize';
