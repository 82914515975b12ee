// Sums of probabilities and their losses. Float addition depends on order, so each term is rounded to a multiple of 2^-42 and kept in two
// parts, in neither of which 2^31 additions can round.
// Constants are local or literal here: bundling turns a module's into variables, which V8 cannot fold.

/** The nearest multiple of 2^-42. A plain sum of these is exact for a block's 2^11 probabilities. */
export function onGrid(value: number): number {
  const shift = 1.5 * 2 ** 10;
  return value + shift - shift;
}

/** Adds to the sum held in `sums[at]` and `sums[at + 1]`. */
export function addExactly(sums: Float64Array, at: number, value: number): void {
  const shift = 1.5 * 2 ** 31;
  const coarse = value + shift - shift;
  sums[at] += coarse;
  sums[at + 1] += onGrid(value - coarse);
}

export function sumAt(sums: Float64Array, at: number): number {
  return sums[at] + sums[at + 1];
}

/** Drops the digits that the grid leaves uncertain, so that the mean of 0.9 is 0.9. */
export function trimDigits(value: number): number {
  return Math.round(value * 1e12) / 1e12 + 0;
}

export const BINS = 10;
/** A bin is its rows, those that came true, and the two parts of the sum of their probabilities. */
export const BIN_SIZE = 4;
export const CURVE_SIZE = BINS * BIN_SIZE;

/** A record is a confidence curve and then the sums for Brier score and log loss. */
export const BRIER = CURVE_SIZE;
export const LOG_LOSS = BRIER + 2;
export const RECORD_SIZE = LOG_LOSS + 2;
/** Brings the largest log loss, 34.5, under 1. */
export const LOG_LOSS_SCALE = 64;

/** Bins are `(low, high]` with scikit-learn's edges, such as 0.30000000000000004. The first also holds 0. */
const LOW_EDGES = Float64Array.from({ length: BINS + 1 }, (_, bin) => (bin ? bin * 0.1 : -1));

export function binOf(probability: number): number {
  const bin = (probability * 10) | 0;
  return bin - +(probability <= LOW_EDGES[bin]);
}

/** The reject curve has a threshold at every hundredth, 0 and 1 included. */
export const STEPS = 101;
export const THRESHOLDS = Float64Array.from({ length: STEPS + 1 }, (_, step) => step / 100);

/** The highest threshold that accepts this confidence. */
export function stepOf(confidence: number): number {
  const nearest = (confidence * 100 + 0.5) | 0;
  return nearest - +(confidence < THRESHOLDS[nearest]);
}
