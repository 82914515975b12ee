// A library for these took 136 ms to load, which is a third of a small run.

function normalCdf(x: number): number {
  let sum = x;
  for (let term = x, odd = 3; term > 1e-17 * sum; odd += 2) {
    term *= (x * x) / odd;
    sum += term;
  }
  return 0.5 + (sum * Math.exp((-x * x) / 2)) / Math.sqrt(2 * Math.PI);
}

/** The finite series for whole degrees of freedom: Abramowitz and Stegun, 26.7.3 and 26.7.4. */
function studentCdf(t: number, freedom: number): number {
  const angle = Math.atan(t / Math.sqrt(freedom));
  const isOdd = freedom % 2 === 1;
  let sum = 0;
  for (let power = +isOdd, term = isOdd ? Math.cos(angle) : 1; power <= freedom - 2; power += 2) {
    sum += term;
    term *= (Math.cos(angle) ** 2 * (power + 1)) / (power + 2);
  }
  const within = isOdd ? (2 / Math.PI) * (angle + Math.sin(angle) * sum) : Math.sin(angle) * sum;
  return (1 + within) / 2;
}

function invert(cdf: (x: number) => number, probability: number, highest: number): number {
  let [low, high] = [0, highest];
  for (let step = 0; step < 70; step++) {
    const middle = (low + high) / 2;
    if (cdf(middle) < probability) low = middle;
    else high = middle;
  }
  return high;
}

/** For a probability above a half. */
export const normalQuantile = (probability: number) => invert(normalCdf, probability, 8);

const MAX_SERIES_FREEDOM = 1000;
const known = new Map<string, number>();

/** Student's t, for a probability above a half. */
export function studentQuantile(probability: number, freedom: number): number {
  const key = `${probability} ${freedom}`;
  let quantile = known.get(key);
  if (quantile !== undefined) return quantile;
  if (freedom > MAX_SERIES_FREEDOM) {
    // Abramowitz and Stegun, 26.7.5.
    const z = normalQuantile(probability);
    const terms = [
      (z ** 3 + z) / 4,
      (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
      (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    ];
    return terms.reduce((sum, term, index) => sum + term / freedom ** (index + 1), z);
  }
  quantile = invert((t) => studentCdf(t, freedom), probability, 1e6);
  known.set(key, quantile);
  return quantile;
}
