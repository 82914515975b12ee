export type { BlockFacts } from './block-labels';
export {
  type BlockMapping,
  type BlockOptions,
  type Blocks,
  blockOptions,
  blockRequests,
  mapBlockColumns,
  settleBlockUsers,
  toBlocks,
  unmappedColumns,
} from './blocks';
export {
  DEFAULT_EXCLUSION,
  exclusionOptions,
  type ScreenedWindows,
  screeningWarnings,
  screenWindows,
} from './screen';
