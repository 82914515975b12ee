import type { Partition } from './partition';

/** One key per row, equal exactly when two rows are: ids, or 64-bit hashes of every column and the target. */
export type RowKeys = Int32Array | BigInt64Array | BigUint64Array;

const EMPTY = 0;

/** The test rows whose key a training row has too, in test order. */
export function duplicatedTestRows(keys: RowKeys, { train, test }: Partition): Int32Array {
  const words = new Int32Array(keys.buffer, keys.byteOffset, keys.byteLength / 4);
  const width = keys.BYTES_PER_ELEMENT / 4;
  // An open-addressed set of the smaller side. A Set would box each key, and holds only 16 million.
  const shift = Math.clz32(test.length) - 1;
  const mask = -1 >>> shift;
  const rowAfter = new Int32Array(mask + 1);
  const slotOf = (row: number) => {
    const low = words[row * width];
    const high = words[row * width + width - 1];
    let slot = Math.imul(low + Math.imul(high, 0x85ebca6a), 0x9e3779b1) >>> shift;
    for (; rowAfter[slot] !== EMPTY; slot = (slot + 1) & mask) {
      const other = (rowAfter[slot] - 1) * width;
      if (words[other] === low && words[other + width - 1] === high) break;
    }
    return slot;
  };

  const testSlots = test.map((row) => {
    const slot = slotOf(row);
    rowAfter[slot] = row + 1;
    return slot;
  });
  const inTrain = new Uint8Array(rowAfter.length);
  for (let i = 0; i < train.length; i++) inTrain[slotOf(train[i])] = 1;
  return test.filter((_, i) => inTrain[testSlots[i]]);
}
