/** Rows arranged by a code: group `g` is `rows[offsets[g]]` up to `rows[offsets[g + 1]]`, in row order. */
export interface Groups {
  rows: Int32Array;
  offsets: Int32Array;
}

/** A counting sort. Rows with a negative code, or a non-zero `skip`, are left out. */
export function groupRows(codes: Int32Array, groupCount: number, skip?: Uint8Array): Groups {
  const offsets = groupOffsets(codes, groupCount, skip);
  const next = offsets.slice();
  const rows = new Int32Array(offsets[groupCount]);
  for (let row = 0; row < codes.length; row++) {
    if (codes[row] >= 0 && !skip?.[row]) rows[next[codes[row]]++] = row;
  }
  return { rows, offsets };
}

/** Where each group would start, and the total at the end. */
function groupOffsets(codes: Int32Array, groupCount: number, skip?: Uint8Array): Int32Array {
  const offsets = new Int32Array(groupCount + 1);
  for (let row = 0; row < codes.length; row++) if (codes[row] >= 0 && !skip?.[row]) offsets[codes[row] + 1]++;
  for (let group = 0; group < groupCount; group++) offsets[group + 1] += offsets[group];
  return offsets;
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
