import type { FileHandle } from 'node:fs/promises';
import { AsyncMessageReader } from 'apache-arrow';
import { AsyncRandomAccessFile } from 'apache-arrow/io/file';

const FILE_MARK = Buffer.from('ARROW1').toString('hex');
/** Before Arrow 0.15, it was only the zeros. */
const END_MARKER = /^(ffffffff)?00000000/;

/**
 * Throws unless an Arrow file or stream ends as a whole one does. Arrow's reader takes most cuts for the end.
 * The format lets a stream stop without its marker, but that is also what a cut between batches looks like.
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
