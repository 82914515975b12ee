export { InputError, toRows, type Warning } from '@chronosplit/core';
export * from './decide';
export * from './options';
export * from './policy-file';
export { recordSplit } from './record';
export * from './shard';
export * from './split-shards';
export * from './temporal-split';
