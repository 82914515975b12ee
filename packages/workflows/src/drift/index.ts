export { type DriftFile, driftFiles } from './drift-files';
export { type DriftFilesOptions, driftFilesOptions } from './options';
