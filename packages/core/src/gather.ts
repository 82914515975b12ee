import { MISSING } from './text-column';

/** The values of a column at `rows`; where a row is `MISSING`, so is a code. */
export function gather<Column extends Int32Array | Uint32Array | Uint8Array | Float32Array | Float64Array>(
  column: Column,
  rows: Int32Array | Uint32Array,
): Column {
  const taken = new (column.constructor as new (length: number) => Column)(rows.length);
  if (column instanceof Int32Array && rows instanceof Int32Array)
    gatherCodes(column, rows, taken as Int32Array);
  else for (let i = 0; i < rows.length; i++) taken[i] = rows[i] === MISSING ? MISSING : column[rows[i]];
  return taken;
}

/** The commonest case has a loop of its own, which V8 compiles for one type of array, and without a branch. */
function gatherCodes(codes: Int32Array, rows: Int32Array, taken: Int32Array): void {
  for (let i = 0; i < rows.length; i++) {
    const allOnesIfMissing = rows[i] >> 31;
    taken[i] = codes[rows[i] & ~allOnesIfMissing] | allOnesIfMissing;
  }
}
