export { InputError } from '@chronosplit/core/internal';
export { auditSplit, type SplitTables } from './audit-split';
export type { Audit } from './audit-windows';
export type { Finding, FindingCode } from './finding';
export { findLeaks } from './leaks';
export type { AuditOptions } from './options';
