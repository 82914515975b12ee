import { columnOption, conflictingOptions, msg, option } from '@chronosplit/core/internal';
import { memoryOptions, outputFormat, readOptions } from '@chronosplit/io/internal';
import { parseTemporalOptions, temporalOptions } from '@chronosplit/temporal/internal';
import * as z from 'zod';
import { outputOptions } from '../output';

export const splitFilesOptions = z.strictObject({
  inputs: z.array(z.string().min(1), { error: 'expected the files, folders or globs to split' }).min(1),
  blocks: z.string().min(1).optional(),
  policy: z.string().min(1).optional(),
  extend: z.string().min(1).optional(),
  userFromFilename: z.boolean().optional(),
  assignmentsOnly: z.boolean().optional(),
  format: outputFormat.optional(),
  rowIdColumn: columnOption.optional(),
  featureSchema: z.string().min(1).optional(),
  labelSchema: z.string().min(1).optional(),
  ...outputOptions.shape,
  ...readOptions.shape,
  ...memoryOptions.shape,
  ...temporalOptions.shape,
});
export type SplitFilesOptions = z.input<typeof splitFilesOptions>;
export type CheckedSplitOptions = z.output<typeof splitFilesOptions>;

export function checkSplitOptions(options: unknown): CheckedSplitOptions {
  const checked = parseTemporalOptions(splitFilesOptions, options);
  if (checked.assignmentsOnly && (checked.format || checked.rowIdColumn)) {
    throw conflictingOptions(
      msg`${option('format')} and ${option('rowIdColumn')} describe the partitions, which ${option('assignmentsOnly')} does not write.`,
      'Leave out one or the other.',
    );
  }
  return checked;
}
