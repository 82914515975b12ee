// What a long-running host of the workflows needs besides them.
export {
  durationOption,
  hashJson,
  joinMessages,
  messageFields,
  parseDuration,
  parseOptions,
} from '@chronosplit/core/internal';
export {
  confineEngines,
  flush,
  flushTree,
  machineMemory,
  parseSize,
  readOptions,
  sizeOption,
} from '@chronosplit/io/internal';
export { BUILT_IN_POLICIES, checkVersion } from '@chronosplit/snapshot/internal';
export { checkBenchmarkOptions } from '../benchmark/options';
export { checkSplitOptions } from '../split/options';
export { exportAssignments } from './assignments';
export { compareEvaluations, compareEvaluationsOptions } from './compare-evaluations';
export { judgeDifference, type PairedVerdict } from './paired-verdict';
export { type Preview, previewFiles } from './preview';
export { benchmarkStandings, rankEvaluations, type Standings } from './standings';
