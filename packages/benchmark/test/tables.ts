import { InputError } from '@chronosplit/core/internal';
import { tableFromArrays } from 'apache-arrow';

/** A table whose rows all differ. */
export const numbered = (count) => tableFromArrays({ x: Int32Array.from({ length: count }, (_, i) => i) });

export function failure(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  throw new Error('The input was accepted.');
}
