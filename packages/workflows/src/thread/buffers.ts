/** Small buffers are copied: once a thread has transferred any buffer, V8 slows every typed-array access on it. */
const MIN_BYTES_TO_MOVE = 1 << 22;

/** The large buffers of the typed arrays in plain data, to move to another thread instead of copying them. */
export function buffersIn(value: unknown): ArrayBuffer[] {
  const found = new Set<ArrayBuffer>();
  const visit = (part: unknown) => {
    if (ArrayBuffer.isView(part)) {
      if (part.buffer instanceof ArrayBuffer && part.byteLength >= MIN_BYTES_TO_MOVE) found.add(part.buffer);
    } else if (typeof part === 'object' && part !== null) Object.values(part).forEach(visit);
  };
  visit(value);
  return [...found];
}

/** Some rows of a column. Sending a view to another thread would copy its whole buffer, unless that is shared. */
export function partForThread<Column extends Int32Array | Float32Array | Float64Array>(
  column: Column,
  from: number,
  to: number,
): Column {
  return (
    column.buffer instanceof SharedArrayBuffer ? column.subarray(from, to) : column.slice(from, to)
  ) as Column;
}
