import { auditOptions } from '@chronosplit/audit/internal';
import { conflictingOptions, InputError, msg, option, parseOptions } from '@chronosplit/core/internal';
import { readOptions } from '@chronosplit/io/internal';
import * as z from 'zod';
import { outputOptions } from '../output';
import { inputsOptions } from '../snapshot-rows';

const path = z.string().min(1);
/** Files, folders or globs. */
const inputs = z.union([path.transform((one) => [one]), z.array(path).min(1)], {
  error: 'expected a file, folder or glob, or a list of them',
});

export const auditFilesOptions = z.strictObject({
  train: inputs.optional(),
  validation: inputs.optional(),
  test: inputs.optional(),
  snapshot: path.optional(),
  ...inputsOptions.shape,
  holdoutFrom: path.optional(),
  userFromFilename: z.boolean().optional(),
  ...outputOptions.partial().shape,
  ...readOptions.shape,
  ...auditOptions.shape,
});
export type AuditFilesOptions = z.input<typeof auditFilesOptions>;
export type CheckedAuditOptions = z.output<typeof auditFilesOptions>;

const WITH_SNAPSHOT = ['snapshot', 'inputs', 'out', 'force', 'holdoutUsers', 'holdoutFrom', 'disjointUsers'];

export function checkAuditOptions(given: unknown): CheckedAuditOptions {
  const options = parseOptions(auditFilesOptions, given);
  const [idle] =
    Object.entries(options).find(([name, value]) => value !== undefined && !WITH_SNAPSHOT.includes(name)) ??
    [];
  if (options.snapshot && idle) {
    throw conflictingOptions(
      msg`${option('snapshot')} names the partitions and says how to read them, so ${option(idle)} would do nothing.`,
      msg`Leave it out. To check other files against the held-out users of a snapshot, use ${option('holdoutFrom')}.`,
    );
  }
  if (options.inputs && !options.snapshot) {
    throw conflictingOptions(
      msg`${option('inputs')} is about a snapshot.`,
      msg`Give ${option('snapshot')}, or name the partitions with ${option('train')} and ${option('test')}.`,
    );
  }
  if (!options.snapshot && !(options.train && options.test)) {
    throw new InputError(
      'invalid_options',
      'There is no split to audit.',
      msg`Give ${option('train')} and ${option('test')}, or ${option('snapshot')}.`,
    );
  }
  return options;
}
