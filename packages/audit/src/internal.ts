export { InputError } from '@chronosplit/core/internal';
export * from './audit-split';
export * from './audit-windows';
export { matchKeys } from './equal-rows';
export {
  type Example,
  type ExampleRow,
  type Finding,
  type FindingCode,
  PARTITIONS,
  type Partition,
} from './finding';
export * from './join';
export * from './leaking-features';
export { findLeaks } from './leaks';
export * from './mapping';
export * from './options';
