/** Where some consecutive source rows go: each to a slot, and each run of slots to a row group of a file. */
export interface Layout {
  /** For each row. All that are not written have the last slot. */
  slotOf: Int32Array;
  slotCount: number;
  groups: SlotGroup[];
}

export interface SlotGroup {
  file: number;
  /** A multiple of 8, so that its bits of validity start a byte. */
  from: number;
  to: number;
}

/** A multiple of 8. */
export const MOST_GROUP_ROWS = 1 << 18;

/** No layout of so many rows and files has more. */
export const mostSlots = (rowCount: number, fileCount: number) => rowCount + 8 * fileCount + 1;

function layOut(sizes: readonly number[], groupRows: number) {
  const groups: SlotGroup[] = [];
  let next = 0;
  const firstSlots = sizes.map((size, file) => {
    const first = next;
    for (let from = first; from < first + size; from += groupRows)
      groups.push({ file, from, to: Math.min(from + groupRows, first + size) });
    next += 8 * Math.ceil(size / 8);
    return first;
  });
  return { groups, firstSlots, slotCount: next + 1 };
}

/** How many rows have each of the first `partCount` codes. */
function partSizes(partOf: Uint8Array, partCount: number): number[] {
  const sizes = new Int32Array(256);
  for (let row = 0; row < partOf.length; row++) sizes[partOf[row]]++;
  return [...sizes.subarray(0, partCount)];
}

/** Rows keep their order. One whose code is no file's is not written. */
export function layOutByPart(partOf: Uint8Array, fileCount: number): Layout {
  const { groups, firstSlots, slotCount } = layOut(partSizes(partOf, fileCount), MOST_GROUP_ROWS);
  const next = new Int32Array(256).fill(slotCount - 1);
  next.set(firstSlots);
  const slotOf = new Int32Array(partOf.length);
  takeSlots(partOf, fileCount, next, slotOf);
  return { slotOf, slotCount, groups };
}

function takeSlots(partOf: Uint8Array, fileCount: number, next: Int32Array, slotOf: Int32Array): void {
  for (let row = 0; row < partOf.length; row++) {
    const part = partOf[row];
    slotOf[row] = next[part];
    next[part] += +(part < fileCount);
  }
}

/** Each file has the rows listed for it, in that order. */
export function layOutInOrder(
  files: readonly Int32Array[],
  rowCount: number,
  groupRows = MOST_GROUP_ROWS,
): Layout {
  const { groups, firstSlots, slotCount } = layOut(
    files.map(({ length }) => length),
    groupRows,
  );
  const slotOf = new Int32Array(rowCount).fill(slotCount - 1);
  files.forEach((rows, file) => {
    for (let i = 0, first = firstSlots[file]; i < rows.length; i++) slotOf[rows[i]] = first + i;
  });
  return { slotOf, slotCount, groups };
}
