import { parseOptions } from '@chronosplit/core/internal';
import { tuningOptions } from '@chronosplit/split/internal';
import { refuseRandomFolds } from '@chronosplit/temporal/internal';
import * as z from 'zod';
import { outputOptions } from '../output';
import { inputsOptions } from '../snapshot-rows';

export const foldsFilesOptions = z.strictObject({
  snapshot: z.string({ error: 'expected a folder that `split` wrote' }).min(1),
  ...inputsOptions.shape,
  ...tuningOptions.shape,
  ...outputOptions.shape,
});
export type FoldsFilesOptions = z.input<typeof foldsFilesOptions>;

export function checkFoldsOptions(given: unknown): z.output<typeof foldsFilesOptions> {
  refuseRandomFolds(given ?? {});
  return parseOptions(foldsFilesOptions, given);
}
