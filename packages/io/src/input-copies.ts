import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { InputError } from '@chronosplit/core/internal';
import type { InputFile } from './input-files';

/** A file that has rows. */
export interface InputPart {
  file: InputFile;
  /** The user and the cells that its path gives those rows, as JSON. */
  fromPath: string;
}

/** Files of one size that differ nearly always do so this early. */
const HEAD_BYTES = 1 << 16;

/** Refuses a byte-identical copy of an earlier file, unless its path gives it another user or other columns. */
export async function refuseCopies(parts: readonly InputPart[]): Promise<void> {
  let suspects = await alike([parts], async ({ file, fromPath }) => `${file.bytes} ${fromPath}`);
  suspects = await alike(suspects, ({ file }) => hashHead(file, HEAD_BYTES));
  const [copies] = await alike(suspects, ({ file }) => hashHead(file, file.bytes));
  if (!copies) return;
  throw new InputError(
    'repeated_input',
    `This file is a copy of ${copies[0].file.path}, and would repeat its rows.`,
    'Leave one of them out.',
    { file: copies[1].file.path },
  );
}

/** Divides each group by `keyOf`, and keeps those that still have several members. */
async function alike(
  groups: readonly (readonly InputPart[])[],
  keyOf: (part: InputPart) => Promise<string>,
): Promise<InputPart[][]> {
  const byKey = new Map<string, InputPart[]>();
  for (const [index, group] of groups.entries()) {
    for (const part of group) {
      const key = `${index} ${await keyOf(part)}`;
      if (!byKey.get(key)?.push(part)) byKey.set(key, [part]);
    }
  }
  return [...byKey.values()].filter((group) => group.length > 1);
}

async function hashHead({ realPath }: InputFile, bytes: number): Promise<string> {
  const hash = createHash('sha256');
  for await (const block of createReadStream(realPath, { end: bytes - 1 })) hash.update(block);
  return hash.digest('hex');
}
