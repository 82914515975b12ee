import { shareable } from '@chronosplit/core/internal';

/** Gives a function that copies arrays, of `total` length in all, to where other threads can read them. */
export function sharedCopier(total: number): (values: Int32Array) => Int32Array {
  const block = shareable(Int32Array, total);
  let used = 0;
  return (values) => {
    block.set(values, used);
    used += values.length;
    return block.subarray(used - values.length, used);
  };
}
