import { createHash } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { InputError } from '@chronosplit/workflows/internal';
import bytes from 'bytes';
import * as z from 'zod';
import { HttpError } from './problem';
import type { Dataset } from './resources';
import type { Settings } from './settings';
import { idOf, type Store } from './store';

export const fileName = z
  .string({ error: "expected the file's name, such as windows.parquet" })
  .regex(/^[^./\\\p{Cc}][^/\\\p{Cc}]*$/u, { error: 'expected a file name with no folder and no leading dot' })
  .refine((name) => Buffer.byteLength(name) <= 255, { error: 'expected at most 255 bytes' });

const BLOCK_BYTES = 1 << 20;

/** Streams a request's body to the disk. When this returns, the data set would survive a crash. */
export function receiveDataset(
  store: Store,
  { maxUpload, maxDecompressed }: Settings,
  name: string,
  body: IncomingMessage,
): Promise<{ dataset: Dataset; isNew: boolean }> {
  const tooLarge = () => overLimit('This file is', maxUpload, 'CHRONOSPLIT_MAX_UPLOAD');
  if (Number(body.headers['content-length']) > maxUpload) throw tooLarge();
  return store.withWorkFolder(async (folder) => {
    const hash = createHash('sha256');
    let size = 0;
    async function* measured() {
      // The socket must outlive a refusal, to carry it.
      for await (const block of body.iterator({ destroyOnReturn: false })) {
        size += block.length;
        if (size > maxUpload) throw tooLarge();
        hash.update(block);
        yield block;
      }
    }
    const draft = join(folder, 'upload');
    await pipeline(measured, createWriteStream(draft, { flush: true, highWaterMark: BLOCK_BYTES }));
    if (size === 0) {
      throw new InputError('empty_input', 'This file is empty.', 'Upload one that has content.', {
        file: name,
      });
    }
    if (/\.gz$/i.test(name)) await checkDecompressedSize(draft, maxDecompressed);

    const sha256 = hash.digest('hex');
    const id = idOf({ sha256, name });
    return store.exclusively(async () => {
      const known = await store.catalogue.get('datasets', id);
      const dataset = known ?? { id, name, bytes: size, sha256, created: new Date().toISOString() };
      // Also over a blob that is there, so that uploading again mends a damaged one.
      await store.publish(draft, store.blobPath(dataset));
      if (!known) await store.putDataset(dataset);
      return { dataset, isNew: !known };
    });
  });
}

async function checkDecompressedSize(path: string, limit: number): Promise<void> {
  let size = 0;
  await pipeline(createReadStream(path), createGunzip({ chunkSize: BLOCK_BYTES }), async (blocks) => {
    for await (const block of blocks) {
      size += block.length;
      if (size > limit) return;
    }
    // Damage stops a job at the same byte, with the command's own message.
  }).catch(() => {});
  if (size > limit) throw overLimit('Decompressed, this file is', limit, 'CHRONOSPLIT_MAX_DECOMPRESSED');
}

function overLimit(subject: string, limit: number, setting: string): HttpError {
  const fix = `Upload it in parts, or ask whoever runs the server to raise ${setting}.`;
  return new HttpError(413, 'too_large', `${subject} larger than ${bytes(limit)}. ${fix}`);
}
