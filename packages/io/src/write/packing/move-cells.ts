// Each width has loops of its own, as V8 compiles one that meets several kinds of array far worse. Wide cells
// move as integers, since moving a float may change the bits of a NaN.
import { forEachNull } from '../../engine/vectors';

/** One column's cells. Another thread can read them without a copy. */
export interface HeldCells {
  /** For each slot, `width` words: a value's bits, a code, or the start of a text. */
  words: Int32Array;
  width: number;
  /** A bit for each slot, set if it is null, if any is. A code says so itself. */
  nulls?: Uint8Array;
  texts: Uint8Array;
}

const wide = ({ buffer, byteOffset, length }: Int32Array) =>
  new BigInt64Array(buffer, byteOffset, length / 2);

export function putCells(cells: Int32Array, slots: Int32Array, words: Int32Array, width: number): void {
  if (width === 2) putWide(wide(cells), slots, wide(words));
  else for (let i = 0; i < slots.length; i++) words[slots[i]] = cells[i];
}

function putWide(cells: BigInt64Array, slots: Int32Array, values: BigInt64Array): void {
  for (let i = 0; i < slots.length; i++) values[slots[i]] = cells[i];
}

/** Lists the cells that are not null in `taken`, clears the others' bits in `validity`, and gives their number. */
export function takeCells(
  held: HeldCells,
  slots: Int32Array,
  taken: Int32Array,
  validity: Uint8Array,
): number {
  const { words, width, nulls } = held;
  if (width === 2) takeWide(wide(words), slots, wide(taken));
  else takeNarrow(words, slots, taken);
  if (!nulls) return slots.length;
  takeNulls(nulls, slots, validity);
  return closeUpNulls(taken.subarray(0, width * slots.length), width, validity);
}

function takeWide(values: BigInt64Array, slots: Int32Array, taken: BigInt64Array): void {
  for (let i = 0; i < slots.length; i++) taken[i] = values[slots[i]];
}

function takeNarrow(words: Int32Array, slots: Int32Array, taken: Int32Array): void {
  for (let i = 0; i < slots.length; i++) taken[i] = words[slots[i]];
}

function takeNulls(nulls: Uint8Array, slots: Int32Array, validity: Uint8Array): void {
  for (let i = 0; i < slots.length; i++)
    if ((nulls[slots[i] >> 3] >> (slots[i] & 7)) & 1) validity[i >> 3] &= ~(1 << (i & 7));
}

function closeUpNulls(words: Int32Array, width: number, validity: Uint8Array): number {
  let kept = 0;
  let next = 0;
  forEachNull(validity, (place) => {
    const gap = width * place;
    if (gap > next) words.copyWithin(kept, next, gap);
    kept += gap - next;
    next = gap + width;
  });
  if (next > 0) words.copyWithin(kept, next);
  return (kept + words.length - next) / width;
}
