export { formatCount, formatShare, InputError, plural, quote, type Warning } from '@chronosplit/core';
export { removeTemporaryFiles } from '@chronosplit/io';
export type { Manifest } from '@chronosplit/snapshot';
export { readJsonObject } from './json-file';
export type { Progress, RunContext } from './progress';
export { type SplitFilesOptions, splitFilesOptions } from './split/options';
export { splitFiles } from './split/split-files';
