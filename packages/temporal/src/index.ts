export { InputError, toRows, type Warning } from '@chronosplit/core';
export * from './decide';
export * from './options';
export * from './temporal-split';
