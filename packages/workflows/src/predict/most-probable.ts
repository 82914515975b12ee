import type { ClassProbabilities } from '@chronosplit/core/internal';

/** Each row's most probable class, the first of any tie. */
export function mostProbable({ probabilities }: ClassProbabilities): Int32Array {
  const codes = new Int32Array(probabilities[0].length);
  for (let k = 1; k < probabilities.length; k++) {
    const column = probabilities[k];
    for (let row = 0; row < codes.length; row++)
      if (column[row] > probabilities[codes[row]][row]) codes[row] = k;
  }
  return codes;
}
