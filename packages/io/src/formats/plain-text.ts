import { createReadStream, createWriteStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGunzip } from 'node:zlib';
import { InputError, msg, option, type Place, quote } from '@chronosplit/core/internal';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import type { Engine } from '../engine/engine';
import type { InputFile } from '../input-files';
import { unreadableFile } from './source';

const BLOCK_BYTES = 1 << 20;

export function textDecoder(encoding = 'utf-8'): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new InputError(
      'unknown_encoding',
      `${quote(encoding)} is not an encoding.`,
      msg`Give ${option('encoding')} a name such as utf-8, windows-1252, utf-16le or utf-16be.`,
    );
  }
}

export function wrongEncoding(encoding: string, place: Place): InputError {
  return new InputError(
    'wrong_encoding',
    `This is not ${encoding} text.`,
    msg`Name its encoding with ${option('encoding')}: Excel saves CSV as windows-1252, and UTF-16 without a byte order mark is usually utf-16le.`,
    place,
  );
}

/**
 * The path of the file's text as plain UTF-8. DuckDB is not asked to do this: it misreads several encodings
 * and takes a gzip file that was cut short for a whole one.
 */
export async function plainUtf8(
  engine: Engine,
  file: InputFile,
  encoding?: string,
  always = false,
): Promise<string> {
  const given = textDecoder(encoding);
  const decoderFor = (head: Uint8Array) =>
    given.encoding === 'utf-8' ? textDecoder(getBOMEncoding(head) ?? undefined) : given;
  const isGzip = /\.gz$/i.test(file.path);
  if (!isGzip && !always && decoderFor(await readBytes(file.realPath, 2)).encoding === 'utf-8')
    return file.realPath;

  let decoder: TextDecoder | undefined;
  async function* decode(blocks: AsyncIterable<Uint8Array>) {
    for await (const block of blocks) {
      decoder ??= decoderFor(block);
      yield decoder.decode(block, { stream: true });
    }
    yield decoder?.decode() ?? '';
  }
  const copy = engine.scratchFile('.txt');
  const input = createReadStream(file.realPath, { highWaterMark: BLOCK_BYTES });
  try {
    if (isGzip)
      await pipeline(input, createGunzip({ chunkSize: BLOCK_BYTES }), decode, createWriteStream(copy));
    else await pipeline(input, decode, createWriteStream(copy));
  } catch (error) {
    const isEncoding = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
    throw isEncoding
      ? wrongEncoding((decoder ?? given).encoding, { file: file.path })
      : unreadableFile(file.path, 'gzip', error);
  }
  return copy;
}

/** At most the first `count` bytes of a file. */
export async function readBytes(path: string, count: number): Promise<Buffer> {
  const handle = await open(path);
  const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(count)).finally(() => handle.close());
  return buffer.subarray(0, bytesRead);
}
