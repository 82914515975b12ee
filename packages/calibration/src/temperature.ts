import { FLOOR } from './probabilities';
import type { Sample } from './sample';

export const TEMPERATURES = { lowest: 0.25, highest: 10 };
const WARM_UP_ROWS = 20_000;
const HIGHEST_FLOOR = 0.01;
const MAX_STEPS = 100;

export interface Temperature {
  temperature: number;
  /** Lower probabilities are raised to this before scaling. */
  floor: number;
}

/** The temperature with the lowest log loss on the sample. */
export function fitTemperature(sample: Sample): Temperature {
  const floor = chooseFloor(sample);
  const logs = new Float64Array(sample.probabilities.length);
  for (let at = 0; at < logs.length; at++) logs[at] = Math.log(Math.max(sample.probabilities[at], floor));
  // A first guess from a few rows leaves two or three passes over them all.
  const stride = Math.floor(sample.truth.length / WARM_UP_ROWS);
  const guess = stride > 1 ? minimise(sample, logs, 1, stride) : 1;
  return { temperature: 1 / minimise(sample, logs, guess, 1), floor };
}

/**
 * A zero from votes or rounding means "below the smallest step", so a row's zeros share half that step. Treated as
 * 1e-15, a few wrong zeros would dominate the temperature and flatten every other row.
 */
function chooseFloor({ classCount, probabilities }: Sample): number {
  if (!probabilities.includes(0)) return FLOOR;
  const step = probabilities.reduce((least, p) => (p > 0 && p < least ? p : least), 1);
  return Math.max(FLOOR, Math.min(step / 2, HIGHEST_FLOOR) / (classCount - 1));
}

/** Newton's method on the power 1 / T, in which log loss is convex; it bisects rather than overshoot. */
function minimise(sample: Sample, logs: Float64Array, guess: number, stride: number): number {
  let [power, below, above] = [guess, 0, Number.POSITIVE_INFINITY];
  for (let step = 0; step < MAX_STEPS; step++) {
    const { slope, curvature } = derivatives(sample, logs, power, stride);
    if (Math.abs(slope) < 1e-12) break;
    if (slope > 0) above = power;
    else below = power;
    const newton = power - slope / Math.max(curvature, 0);
    const next = Math.min(Math.max(newton, 1 / TEMPERATURES.highest), 1 / TEMPERATURES.lowest);
    if (Math.abs(next - power) < 1e-6) return next;
    power = next > below && next < above ? next : (below + above) / 2;
  }
  return power;
}

function derivatives({ classCount, truth }: Sample, logs: Float64Array, power: number, stride: number) {
  let slope = 0;
  let curvature = 0;
  for (let i = 0; i < truth.length; i += stride) {
    const from = i * classCount;
    const actual = logs[from + truth[i]];
    let total = 0;
    let first = 0;
    let second = 0;
    for (let at = from; at < from + classCount; at++) {
      // The floor and the bounds on the power keep this within 1e-60 and 1e60.
      const margin = logs[at] - actual;
      const weight = margin === 0 ? 1 : Math.exp(power * margin);
      total += weight;
      first += weight * margin;
      second += weight * margin * margin;
    }
    slope += first / total;
    curvature += second / total - (first / total) ** 2;
  }
  const count = Math.ceil(truth.length / stride);
  return { slope: slope / count, curvature: curvature / count };
}

export function applyTemperature(
  { temperature, floor }: Temperature,
  row: Float64Array,
  into: Float64Array,
): void {
  let total = 0;
  for (let k = 0; k < row.length; k++) {
    into[k] = Math.exp(Math.log(Math.max(row[k], floor)) / temperature);
    total += into[k];
  }
  for (let k = 0; k < row.length; k++) into[k] /= total;
}
