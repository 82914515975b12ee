// Float addition depends on order. So each term is cut into parts of 21 bits at fixed powers of two, and parts
// of one power add up without rounding (Demmel and Nguyen, "Parallel reproducible summation"). A sum keeps the
// four highest powers that any term has reached, so it suits numbers of any size.

const [PARTS, PART_BITS, LOWEST_POWER] = [4, 21, -1008];
/** A sum is the index of its lowest power, then its parts from the lowest up. All zeros is an empty one. */
export const SUM_SIZE = 1 + PARTS;

const UNITS = Float64Array.from({ length: 95 }, (_, index) => 2 ** (LOWEST_POWER + PART_BITS * index));
/** Adding and subtracting one of these rounds to a multiple of its unit. */
const ROUNDERS = UNITS.map((unit) => 1.5 * 2 ** 52 * unit);

/** Beyond this, the square of a difference would not fit. */
export const MAX_QUANTITY = 1e140;

export function addToSum(sums: Float64Array, at: number, value: number): void {
  while (2 * Math.abs(value) >= UNITS[(sums[at] | 0) + 4]) raise(sums, at);
  // Spelt out, with literals: a loop over the four parts takes twice as long.
  const rounder = ROUNDERS[sums[at] | 0];
  const fourth = roundBy(value, rounder * 2 ** 63);
  const third = roundBy(value - fourth, rounder * 2 ** 42);
  const second = roundBy(value - fourth - third, rounder * 2 ** 21);
  sums[at + 1] += roundBy(value - fourth - third - second, rounder);
  sums[at + 2] += second;
  sums[at + 3] += third;
  sums[at + 4] += fourth;
}

function roundBy(value: number, rounder: number): number {
  return value + rounder - rounder;
}

function raise(sums: Float64Array, at: number): void {
  for (let part = 1; part < PARTS; part++) sums[at + part] = sums[at + part + 1];
  sums[at + PARTS] = 0;
  sums[at]++;
}

export function mergeSum(into: Float64Array, at: number, from: Float64Array, fromAt: number): void {
  while (into[at] < from[fromAt]) raise(into, at);
  const dropped = into[at] - from[fromAt];
  for (let part = dropped; part < PARTS; part++) into[at + 1 + part - dropped] += from[fromAt + 1 + part];
}

export function valueOfSum(sums: Float64Array, at: number): number {
  let value = 0;
  for (let part = 1; part <= PARTS; part++) value += sums[at + part];
  return value;
}
