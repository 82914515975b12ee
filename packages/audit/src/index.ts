export type { Example, ExampleRow, Finding, FindingCode, Partition } from './finding';
export { findLeaks } from './leaks';
