import {
  formatCount,
  InputError,
  msg,
  option,
  seededRandom,
  type TextColumn,
  TRAIN,
} from '@chronosplit/core/internal';
import * as z from 'zod';

export const imbalanceMethod = z.enum(['class-weights', 'balanced-sampling']);
export type ImbalanceMethod = z.input<typeof imbalanceMethod>;

/** `n / (classes * count)` for each class that has a training window. */
export function classWeights(trainingCounts: Readonly<Record<string, number>>): Record<string, number> {
  const present = Object.entries(trainingCounts).filter(([, count]) => count > 0);
  const total = present.reduce((sum, [, count]) => sum + count, 0);
  return Object.fromEntries(present.map(([label, count]) => [label, total / (present.length * count)]));
}

const MAX_SAMPLE = 500_000_000;

/** Every training row once, plus seeded draws that bring each class up to the largest. In row order. */
export function balancedSample({ codes, values }: TextColumn, split: Uint8Array, seed: number): Uint32Array {
  const sizes = values.map(() => 0);
  for (let row = 0; row < split.length; row++) if (split[row] === TRAIN) sizes[codes[row]]++;
  return balancedSampler(values, sizes, seed)(codes, split, 0);
}

/** Gives the part of `balancedSample` for each next run of rows. `sizes` counts each class's training rows. */
export function balancedSampler(classes: readonly string[], sizes: readonly number[], seed: number) {
  const largest = Math.max(0, ...sizes);
  const size = largest * sizes.filter(Boolean).length;
  if (size > MAX_SAMPLE) {
    throw new InputError(
      'sample_too_large',
      `A balanced sample would have ${formatCount(size)} rows; the limit is ${formatCount(MAX_SAMPLE)}.`,
      msg`Use ${option('imbalance', 'class-weights')}.`,
    );
  }
  const draws = classes.map((label, code) => {
    const times = new Uint32Array(sizes[code]);
    const random = seededRandom(seed, 'balanced-sampling', label);
    for (let drawn = times.length || largest; drawn < largest; drawn++)
      times[Math.floor(random() * times.length)]++;
    return times;
  });
  const passed = new Int32Array(classes.length);
  return (truth: ArrayLike<number>, split: Uint8Array, firstRow: number): Uint32Array => {
    const copies = new Uint32Array(split.length);
    let total = 0;
    for (let row = 0; row < split.length; row++) {
      if (split[row] !== TRAIN) continue;
      copies[row] = 1 + draws[truth[row]][passed[truth[row]]++];
      total += copies[row];
    }
    const sample = new Uint32Array(total);
    for (let row = 0, next = 0; next < total; row++) {
      for (let copy = 0; copy < copies[row]; copy++) sample[next++] = firstRow + row;
    }
    return sample;
  };
}
