export { type AuditResult, auditFiles } from './audit-files';
export { type AuditFilesOptions, auditFilesOptions } from './options';
