import { writeFolder } from '@chronosplit/io/internal';
import * as z from 'zod';
import { ownFiles } from './own-files';

export const outputOptions = z.strictObject({
  out: z.string({ error: 'expected the folder to write' }).min(1),
  force: z.boolean().optional(),
});

/** Writes a command's `--out` folder whole or not at all. `inputs` are the real paths of what it reads. */
export function writeOutput<Result>(
  { out, force }: z.output<typeof outputOptions>,
  inputs: readonly string[],
  write: (folder: string) => Promise<Result>,
): Promise<Result> {
  return writeFolder({ out, force, inputs, ownFiles }, write);
}
