export { InputError, toRows, type Warning } from '@chronosplit/core';
export * from './decide';
export * from './options';
export * from './policy-file';
export * from './temporal-split';
