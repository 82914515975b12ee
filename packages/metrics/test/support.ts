import { InputError, seededRandom } from '@chronosplit/core/internal';
import { expect } from 'vitest';

export function toRows(columns) {
  const names = Object.keys(columns);
  return columns[names[0]].map((_, row) =>
    Object.fromEntries(names.map((name) => [name, columns[name][row]])),
  );
}

export const pairs = (label, prediction) => toRows({ label, prediction });

export function refusal(work) {
  try {
    work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
  throw new Error('Nothing was refused.');
}

/** Every value in `expected` is in `actual`, numbers to within `tolerance`. */
export function expectNear(actual, expected, tolerance, path = '') {
  if (typeof expected === 'number') {
    expect(actual, path).toBeTypeOf('number');
    expect(Math.abs(actual - expected), path).toBeLessThan(tolerance);
  } else if (expected === null || typeof expected !== 'object') expect(actual, path).toBe(expected);
  else {
    if (Array.isArray(expected)) expect(actual, path).toHaveLength(expected.length);
    for (const key in expected) expectNear(actual[key], expected[key], tolerance, `${path}.${key}`);
  }
}

export const names = (count) => Array.from({ length: count }, (_, i) => String(i));

export function randomBatch(rows, classCount, userCount) {
  const random = seededRandom('batch');
  const codes = (count) => Int32Array.from({ length: rows }, () => random() * count);
  const [truth, user] = [codes(classCount), codes(userCount)];
  const probabilities = names(classCount).map(() => new Float64Array(rows));
  for (let row = 0; row < rows; row++) {
    const shares = probabilities.map((_, code) => random() ** 4 + (code === truth[row] ? random() : 0));
    const sum = shares.reduce((a, b) => a + b);
    for (const [code, share] of shares.entries()) probabilities[code][row] = share / sum;
  }
  const start = Float64Array.from(codes(30), (day) => day * 86_400e6);
  return { truth, user, unseen: Uint8Array.from(user, (code) => +(code < 2)), start, probabilities };
}
