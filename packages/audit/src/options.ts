import { windowOptions } from '@chronosplit/core/internal';
import * as z from 'zod';

/** The options that find a split's windows, and the users that it claims to hold out. */
export const auditOptions = z.strictObject({
  ...windowOptions.omit({ critical: true, since: true, until: true }).shape,
  holdoutUsers: z.array(z.union([z.string(), z.number()]), { error: 'expected a list of users' }).optional(),
  /** The split claims that no user is in two partitions. It then needs no times. */
  disjointUsers: z.boolean().optional(),
});
export type AuditOptions = z.input<typeof auditOptions>;
