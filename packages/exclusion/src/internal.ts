export type { BlockFacts } from './block-labels';
export * from './blocks';
export * from './screen';
