export { assignWindows, type Placement } from './assign';
export type { Cuts } from './cuts';
export { chooseHeldOut, type HeldOut, type UserSurvey } from './held-out';
export { DEFAULT_SPLIT, type SplitSettings } from './settings';
export { type Assignment, splitWindows } from './split-windows';
export { type SplitSummary, summarizeSplit } from './summary';
export { countTestBefore } from './tally';
export { summarizeTimelines, type Timeline } from './timelines';
export { cutTuningFolds, type FoldRanges, type SplitRows } from './tuning-folds';
