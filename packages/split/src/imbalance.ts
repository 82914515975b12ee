import { formatCount, groupRows, InputError, seededRandom, type TextColumn } from '@chronosplit/core';
import * as z from 'zod';

export const imbalanceMethod = z.enum(['class-weights', 'balanced-sampling']);
export type ImbalanceMethod = z.input<typeof imbalanceMethod>;

/** `n / (classes * count)` for each class that has a training window. */
export function classWeights(trainingCounts: Readonly<Record<string, number>>): Record<string, number> {
  const present = Object.entries(trainingCounts).filter(([, count]) => count > 0);
  const total = present.reduce((sum, [, count]) => sum + count, 0);
  return Object.fromEntries(present.map(([label, count]) => [label, total / (present.length * count)]));
}

const LARGEST_SAMPLE = 500_000_000;

/** Every training row once, plus seeded draws that bring each class up to the largest. In row order. */
export function balancedSample(truth: TextColumn, split: Uint8Array, seed: number): Uint32Array {
  // The code of `train` is 0, so `split` skips all other rows.
  const { rows, offsets } = groupRows(truth.codes, truth.values.length, split);
  const sizes = truth.values.map((_, code) => offsets[code + 1] - offsets[code]);
  const largest = Math.max(0, ...sizes);
  const size = largest * sizes.filter(Boolean).length;
  if (size > LARGEST_SAMPLE) {
    throw new InputError(
      'sample_too_large',
      `A balanced sample would have ${formatCount(size)} rows; the limit is ${formatCount(LARGEST_SAMPLE)}.`,
      'Use --imbalance class-weights.',
    );
  }

  const copies = new Uint32Array(split.length);
  for (const row of rows) copies[row] = 1;
  truth.values.forEach((label, code) => {
    if (sizes[code] === 0) return;
    const random = seededRandom(seed, 'balanced-sampling', label);
    for (let drawn = sizes[code]; drawn < largest; drawn++) {
      copies[rows[offsets[code] + Math.floor(random() * sizes[code])]]++;
    }
  });
  const sample = new Uint32Array(size);
  for (let row = 0, next = 0; next < size; row++) {
    for (let copy = 0; copy < copies[row]; copy++) sample[next++] = row;
  }
  return sample;
}
