import type { FileHandle } from 'node:fs/promises';
import { AsyncMessageReader } from 'apache-arrow';
import { AsyncRandomAccessFile } from 'apache-arrow/io/file';

const FILE_MARK = Buffer.from('ARROW1').toString('hex');
/** Before Arrow 0.15, it was only the zeros. */
const END_MARKER = /^(ffffffff)?00000000/;

/**
 * Throws if an Arrow file or stream is truncated, which Arrow's reader mostly takes for a normal end. The format
 * allows a stream without an end marker, but that cannot be told from a cut between batches, so it is refused too.
 */
export async function checkEnd(handle: FileHandle): Promise<void> {
  const { size } = await handle.stat();
  const hexAt = async (position: number, length: number) => {
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(length), 0, length, position);
    return buffer.toString('hex', 0, bytesRead);
  };
  if ((await hexAt(0, 6)) === FILE_MARK) {
    if ((await hexAt(size - 6, 6)) !== FILE_MARK) throw new Error('it is cut off before its footer ends');
    return;
  }
  const file = new AsyncRandomAccessFile(handle, size);
  const reader = new AsyncMessageReader(file);
  let end = 0;
  for (let message = await reader.readMessage(); message; message = await reader.readMessage()) {
    end = file.position + message.bodyLength;
    await file.seek(end);
  }
  const marker = END_MARKER.exec(await hexAt(end, 8))?.[0];
  if (!marker)
    throw new Error('the stream has no end marker, so it was cut off or its writer was not closed');
  if (end + marker.length / 2 < size) throw new Error('more follows the end of the stream');
}
