import { inBlocks } from './in-blocks';

/** Rows arranged by a code: group `g` is `rows[offsets[g]]` up to `rows[offsets[g + 1]]`, in row order. */
export interface Groups {
  rows: Int32Array;
  offsets: Int32Array;
}

/** A counting sort. Rows with a negative code, or a non-zero `skip`, are left out. */
export function groupRows(codes: Int32Array, groupCount: number, skip?: Uint8Array): Groups {
  const offsets = new Int32Array(groupCount + 1);
  countGroups(codes, skip, offsets.subarray(1));
  for (let group = 0; group < groupCount; group++) offsets[group + 1] += offsets[group];
  const rows = new Int32Array(offsets[groupCount]);
  placeRows(codes, skip, offsets.slice(), rows);
  return { rows, offsets };
}

function countGroups(codes: Int32Array, skip: Uint8Array | undefined, sizes: Int32Array): void {
  inBlocks(codes.length, (from, to) => {
    for (let row = from; row < to; row++) if (codes[row] >= 0 && !skip?.[row]) sizes[codes[row]]++;
  });
}

function placeRows(
  codes: Int32Array,
  skip: Uint8Array | undefined,
  next: Int32Array,
  rows: Int32Array,
): void {
  inBlocks(codes.length, (from, to) => {
    for (let row = from; row < to; row++) if (codes[row] >= 0 && !skip?.[row]) rows[next[codes[row]]++] = row;
  });
}

/** Puts each group's rows in order of `key`, in place. Equal keys keep their row order. */
export function sortGroups(groups: Groups, key: Float64Array): Groups {
  const { rows, offsets } = groups;
  for (let group = 0; group + 1 < offsets.length; group++) {
    const [from, to] = [offsets[group], offsets[group + 1]];
    let sortedUpTo = from + 1;
    while (sortedUpTo < to && key[rows[sortedUpTo - 1]] <= key[rows[sortedUpTo]]) sortedUpTo++;
    if (sortedUpTo < to) rows.subarray(from, to).sort((a, b) => key[a] - key[b] || a - b);
  }
  return groups;
}

/** The rows whose code is `wanted`, in order. */
export function rowsWhere(codes: Uint8Array, wanted: number): Uint32Array {
  let count = 0;
  for (let row = 0; row < codes.length; row++) if (codes[row] === wanted) count++;
  const rows = new Uint32Array(count);
  for (let row = 0, next = 0; next < count; row++) if (codes[row] === wanted) rows[next++] = row;
  return rows;
}

/** The rows whose code has a 1 in `isMarked`, in order. No code may be negative. */
export function rowsMarked(codes: Int32Array, isMarked: Uint8Array): Int32Array {
  const rows = new Int32Array(codes.length);
  return rows.subarray(0, listMarked(codes, isMarked, rows));
}

/** Without a branch, as which rows are marked is unpredictable. */
function listMarked(codes: Int32Array, isMarked: Uint8Array, rows: Int32Array): number {
  let count = 0;
  for (let row = 0; row < codes.length; row++) {
    rows[count] = row;
    count += isMarked[codes[row]];
  }
  return count;
}
