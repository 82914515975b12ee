export { taskOf } from '@chronosplit/core';
export * from './changes';
export * from './diff';
export * from './digest';
export * from './manifest';
export * from './moves';
export * from './policy';
export * from './versions';
