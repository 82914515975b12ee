// `Math.exp` leaves compiled code on every call, and was a third of a fit. This one is inlined.

/** 2^(j / 256), and 2^(j - 256). */
const FRACTIONS = Float64Array.from({ length: 256 }, (_, j) => 2 ** (j / 256));
const POWERS = Float64Array.from({ length: 512 }, (_, j) => 2 ** (j - 256));

/** For `x` from -170 to 170. Its relative error is about that of rounding `x`. */
export function exp(x: number): number {
  const steps = (x * (256 / Math.LN2) + 65536.5) | 0;
  const rest = x - (steps - 65536) * (Math.LN2 / 256);
  const series = 1 + rest * (1 + rest * (1 / 2 + rest * (1 / 6 + rest * (1 / 24))));
  return POWERS[steps >> 8] * FRACTIONS[steps & 255] * series;
}
