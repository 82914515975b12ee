import type { Partition } from './partition';

/** One key per row, equal exactly when two rows are: ids, or 64-bit hashes of every column and the target. */
export type RowKeys = Int32Array | BigInt64Array | BigUint64Array;

const EMPTY = 0;
/** The filter has this power of two more bits than the set has slots. */
const FILTER_BITS = 3;

/** The test rows whose key a training row has too, in test order. */
export function duplicatedTestRows(keys: RowKeys, { train, test }: Partition): Int32Array {
  const words = new Int32Array(keys.buffer, keys.byteOffset, keys.byteLength / 4);
  const width = keys.BYTES_PER_ELEMENT / 4;
  const mixed = (row: number) =>
    Math.imul(words[row * width] + Math.imul(words[row * width + width - 1], 0x85ebca6a), 0x9e3779b1);
  // An open-addressed set of the smaller side. A Set would box each key, and holds only 16 million.
  const shift = Math.clz32(test.length) - 1;
  const mask = -1 >>> shift;
  const rowAfter = new Int32Array(mask + 1);
  const slotOf = (row: number) => {
    const low = words[row * width];
    const high = words[row * width + width - 1];
    let slot = mixed(row) >>> shift;
    for (; rowAfter[slot] !== EMPTY; slot = (slot + 1) & mask) {
      const other = (rowAfter[slot] - 1) * width;
      if (words[other] === low && words[other + width - 1] === high) break;
    }
    return slot;
  };

  // A bit filter of the test keys, small enough to stay in cache, saves most training rows their hash look-up.
  const filterShift = Math.max(0, shift - FILTER_BITS);
  const filter = new Int32Array(2 ** Math.max(0, 32 - filterShift - 5));
  const testSlots = new Int32Array(test.length);
  for (let i = 0; i < test.length; i++) {
    const bit = mixed(test[i]) >>> filterShift;
    filter[bit >>> 5] |= 1 << (bit & 31);
    testSlots[i] = slotOf(test[i]);
    rowAfter[testSlots[i]] = test[i] + 1;
  }
  // Training keys are then visited in the order in which they are stored, not in shuffled order.
  const isTrain = new Uint8Array(keys.length);
  for (let i = 0; i < train.length; i++) isTrain[train[i]] = 1;
  const inTrain = new Uint8Array(rowAfter.length);
  for (let row = 0; row < isTrain.length; row++) {
    const bit = mixed(row) >>> filterShift;
    if ((filter[bit >>> 5] >>> (bit & 31)) & isTrain[row]) inTrain[slotOf(row)] = 1;
  }
  return test.filter((_, i) => inTrain[testSlots[i]]);
}
