export {
  type BlockMapping,
  type BlockOptions,
  type Blocks,
  blockRequests,
  mapBlockColumns,
  toBlocks,
} from './blocks';
export { type ExclusionSettings, type ScreenedWindows, screenWindows } from './screen';
