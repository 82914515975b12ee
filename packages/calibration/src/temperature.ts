import { exp } from './exp';
import { FLOOR } from './probabilities';
import { logsOf, type Sample, type ScoredRows, windowsIn } from './sample';

export const TEMPERATURES = { lowest: 0.25, highest: 10 };
const WARM_UP_ROWS = 20_000;
const HIGHEST_FLOOR = 0.01;
const MAX_STEPS = 100;
/** After a step of this share of the power, the error is about its cube. */
const LAST_STEP = 5e-4;

export interface Temperature {
  temperature: number;
  /** Lower probabilities are raised to this before scaling. */
  floor: number;
}

/** The temperature with the lowest log loss on all `parts` together. */
export function fitTemperature(parts: readonly Sample[]): Temperature {
  const floor = chooseFloor(parts);
  const lowest = Math.log(floor);
  const floored =
    floor === FLOOR
      ? parts
      : parts.map((part) => ({ ...part, logs: logsOf(part).map((log) => Math.max(log, lowest)) }));
  // A first guess from a few rows leaves one or two passes over them all.
  const stride = Math.floor(windowsIn(parts) / WARM_UP_ROWS);
  const guess = stride > 1 ? minimise(floored, 1, stride) : 1;
  return { temperature: 1 / minimise(floored, guess, 1), floor };
}

/**
 * A zero from votes or rounding means "below the smallest step", so a row's zeros share half that step. Treated as
 * 1e-15, a few wrong zeros would dominate the temperature and flatten every other row.
 */
function chooseFloor(parts: readonly Sample[]): number {
  if (!parts.some(({ probabilities }) => probabilities.includes(0))) return FLOOR;
  const steps = parts.map(({ probabilities }) =>
    probabilities.reduce((least, p) => (p > 0 && p < least ? p : least), 1),
  );
  return Math.max(FLOOR, Math.min(Math.min(...steps) / 2, HIGHEST_FLOOR) / (parts[0].classCount - 1));
}

/** Halley's method on the power 1 / T, in which log loss is convex; it bisects rather than overshoot. */
function minimise(parts: readonly Sample[], guess: number, stride: number): number {
  let [power, below, above] = [guess, 0, Number.POSITIVE_INFINITY];
  for (let step = 0; step < MAX_STEPS; step++) {
    const sums = { count: 0, slope: 0, curvature: 0, skew: 0 };
    for (const part of parts) addDerivatives(sums, part, power, stride);
    const { count, slope, curvature, skew } = sums;
    if (Math.abs(slope) <= 1e-12 * count) break;
    if (slope > 0) above = power;
    else below = power;
    const newton = -slope / Math.max(curvature, 0);
    // Far from the minimum, the third derivative misleads.
    const correction = (newton * skew) / (2 * curvature);
    const aim = power + (Math.abs(correction) < 0.5 ? newton / (1 + correction) : newton);
    const next = Math.min(Math.max(aim, 1 / TEMPERATURES.highest), 1 / TEMPERATURES.lowest);
    if (Math.abs(next - power) < LAST_STEP * power) return next;
    power = next > below && next < above ? next : (below + above) / 2;
  }
  return power;
}

/** The first three derivatives of the log loss, summed over `count` windows. */
type Derivatives = Record<'count' | 'slope' | 'curvature' | 'skew', number>;

function addDerivatives(sums: Derivatives, sample: Sample, power: number, stride: number): void {
  const { classCount, truth } = sample;
  const logs = logsOf(sample);
  for (let i = 0; i < truth.length; i += stride) {
    const from = i * classCount;
    const actual = logs[from + truth[i]];
    let total = 0;
    let first = 0;
    let second = 0;
    let third = 0;
    for (let at = from; at < from + classCount; at++) {
      // The floor and the bounds on the power keep this within 1e-60 and 1e60.
      const margin = logs[at] - actual;
      const weight = exp(power * margin);
      total += weight;
      first += weight * margin;
      second += weight * margin * margin;
      third += weight * margin * margin * margin;
    }
    const mean = first / total;
    const variance = second / total - mean * mean;
    sums.count++;
    sums.slope += mean;
    sums.curvature += variance;
    sums.skew += third / total - mean * (3 * variance + mean * mean);
  }
}

/** Gives the weights of the classes in the row that starts at `from`, and returns their sum. */
export function applyTemperature(
  { temperature, floor }: Temperature,
  rows: ScoredRows,
  from: number,
  into: Float64Array,
): number {
  const logs = logsOf(rows);
  const power = 1 / temperature;
  const lowest = floor > FLOOR ? Math.log(floor) : -Infinity;
  let total = 0;
  for (let k = 0; k < into.length; k++) {
    const weight = exp(power * Math.max(logs[from + k], lowest));
    into[k] = weight;
    total += weight;
  }
  return total;
}
