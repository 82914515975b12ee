/** Below this many rows, starting a thread takes longer than the work it would take over. */
const WORTH_A_THREAD_ROWS = 500_000;

interface ArrayType<Values> {
  new (buffer: ArrayBuffer): Values;
  BYTES_PER_ELEMENT: number;
}

/** A zeroed column. A long one is in shared memory where that exists, so that other threads read it without a copy. */
export function shareable<Values>(Type: ArrayType<Values>, length: number): Values {
  const canShare = length >= WORTH_A_THREAD_ROWS && typeof SharedArrayBuffer === 'function';
  return new Type(
    new (canShare ? SharedArrayBuffer : ArrayBuffer)(length * Type.BYTES_PER_ELEMENT) as ArrayBuffer,
  );
}
