export { driftOutline } from '@chronosplit/report/internal';
export { driftFiles } from './drift-files';
export { type MonitorFilesOptions, monitorFiles, monitorFilesOptions } from './monitor-files';
export { type DriftFilesOptions, driftFilesOptions } from './options';
export { type AnyDriftFile, type DriftFile, lineageNote } from './write-drift';
