import { MISSING } from './text-column';

/** The values of a column at `rows`; where a row is `MISSING`, so is a code. */
export function gather<Column extends Int32Array | Uint32Array | Uint8Array | Float32Array | Float64Array>(
  column: Column,
  rows: Int32Array | Uint32Array,
): Column {
  const taken = new (column.constructor as new (length: number) => Column)(rows.length);
  for (let i = 0; i < rows.length; i++) taken[i] = rows[i] === MISSING ? MISSING : column[rows[i]];
  return taken;
}
