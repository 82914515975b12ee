import type { Vector } from 'apache-arrow';

/** Values of Arrow's `Type` enum. Importing the enum would load the whole library. */
const KINDS: Record<number, Kind> = {
  1: 'other scalar',
  2: 'integer',
  3: 'float',
  4: 'binary',
  5: 'text',
  6: 'other scalar',
  7: 'other scalar',
  8: 'time',
  9: 'time',
  10: 'time',
  19: 'binary',
  20: 'text',
  24: 'other scalar',
};

type Kind = 'integer' | 'float' | 'binary' | 'text' | 'time' | 'other scalar';

/** What a vector holds, looking through a dictionary; undefined for lists, structs and the like. */
export function kindOf({ type }: Vector): Kind | undefined {
  return KINDS[(type.dictionary ?? type).typeId];
}

/** By shape and not by class, so that a vector from another copy of apache-arrow works too. */
export function isArrowVector(input: unknown): input is Vector {
  return typeof input === 'object' && input !== null && 'type' in input && 'data' in input && 'get' in input;
}

/** An integer or float vector's values, with NaN for null. */
export function vectorNumbers(vector: Vector): Float64Array {
  const numbers = new Float64Array(vector.length);
  let row = 0;
  for (const cell of vector) numbers[row++] = cell === null ? Number.NaN : Number(cell);
  return numbers;
}
