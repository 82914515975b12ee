import { parseOptions } from '@chronosplit/core';
import { tuningOptions } from '@chronosplit/split';
import { refuseRandomFolds } from '@chronosplit/temporal';
import * as z from 'zod';
import { outputOptions } from '../output';

export const foldsFilesOptions = z.strictObject({
  snapshot: z.string({ error: 'expected a folder that `chronosplit split` wrote; give --snapshot' }).min(1),
  ...tuningOptions.shape,
  ...outputOptions.shape,
});
export type FoldsFilesOptions = z.input<typeof foldsFilesOptions>;

export function checkFoldsOptions(given: unknown): z.output<typeof foldsFilesOptions> {
  refuseRandomFolds(given ?? {});
  return parseOptions(foldsFilesOptions, given);
}
