export { diffSnapshots, type Snapshot, type SnapshotDiff } from './diff';
export type { DigestColumns } from './digest';
export type { Manifest } from './manifest';
export { type WindowMoves, windowMoves } from './moves';
export { type Policy, type PolicyOptions, resolvePolicy } from './policy';
