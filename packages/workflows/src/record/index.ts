export { outlineOfRecorded } from '@chronosplit/report/internal';
export { describeLineage, type ModelRecord } from '@chronosplit/snapshot/internal';
export { readRecord } from './read-record';
export { type RecordModelOptions, recordModel, recordModelOptions } from './record-files';
export type { RecordVerification } from './verify-record';
