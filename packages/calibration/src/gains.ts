// How much a calibrator gains on its fallback, and how steadily.
import { studentQuantile } from '@chronosplit/metrics/internal';
import { FLOOR } from './probabilities';
import { predictedClass, type Sample } from './sample';

/** The same windows under a calibrator and under its fallback. */
export interface Trial {
  fitted: Sample;
  fallback: Sample;
  /** How many consecutive windows make up each independent unit: a user, or a run. */
  units: readonly number[];
}

/** Neighbouring windows are not independent, so they are judged in √n runs. Equal starts stay together. */
export function runLengths({ start }: Sample): number[] {
  const wanted = Math.ceil(Math.sqrt(start.length));
  const lengths: number[] = [];
  for (let from = 0, to = 0; from < start.length; from = to) {
    while (to < start.length && (to - from < wanted || start[to] === start[to - 1])) to++;
    lengths.push(to - from);
  }
  return lengths;
}

function loss({ classCount, probabilities, truth }: Sample, row: number): number {
  return -Math.log(Math.max(probabilities[row * classCount + truth[row]], FLOOR));
}

export function logLoss(sample: Sample): number {
  let sum = 0;
  for (let row = 0; row < sample.truth.length; row++) sum += loss(sample, row);
  return sum / sample.truth.length;
}

/**
 * The share that a calibrator gets beside its fallback: signal / (signal + noise) of its gains in log loss.
 * A single gain gets 1/2, and many steady ones nearly 1.
 */
export function trust({ fitted, fallback, units }: Trial): number {
  let [row, total, noise] = [0, 0, 0];
  for (const length of units) {
    let gain = 0;
    for (const end = row + length; row < end; row++) gain += loss(fallback, row) - loss(fitted, row);
    total += gain;
    noise += gain ** 2;
  }
  return total > 0 ? total ** 2 / (total ** 2 + noise) : 0;
}

/** The gain in macro F1 when the calibrator has this weight, and the low end of its 95% jackknife interval. */
export function macroF1Gain(
  { fitted, fallback, units }: Trial,
  weight: number,
): { gain: number; low: number } {
  const probabilities = fallback.probabilities.map(
    (p, at) => weight * fitted.probabilities[at] + (1 - weight) * p,
  );
  const [after, before] = [{ ...fallback, probabilities }, fallback].map((sample) => macroF1s(sample, units));
  const gain = after.whole - before.whole;
  const n = units.length;
  if (n < 2) return { gain, low: Number.NEGATIVE_INFINITY };
  const squares = after.without.reduce(
    (sum, score, unit) => sum + (score - before.without[unit] - gain) ** 2,
    0,
  );
  return { gain, low: gain - studentQuantile(0.975, n - 1) * Math.sqrt(((n - 1) / n) * squares) };
}

/** Of all windows, and without each unit. It is over the classes that are true or predicted, as in an evaluation. */
function macroF1s(sample: Sample, units: readonly number[]): { whole: number; without: number[] } {
  const { classCount, truth } = sample;
  const predicted = truth.map((_, row) => predictedClass(sample, row));
  const [hits, mentions] = [new Float64Array(classCount), new Float64Array(classCount)];
  const count = (from: number, to: number, times: number) => {
    for (let row = from; row < to; row++) {
      mentions[predicted[row]] += times;
      mentions[truth[row]] += times;
      if (predicted[row] === truth[row]) hits[truth[row]] += times;
    }
  };
  const score = () => {
    let [sum, present] = [0, 0];
    for (let k = 0; k < classCount; k++) {
      if (mentions[k] === 0) continue;
      sum += (2 * hits[k]) / mentions[k];
      present++;
    }
    return sum / present;
  };
  count(0, truth.length, 1);
  let from = 0;
  const without = units.map((length) => {
    count(from, from + length, -1);
    const rest = score();
    count(from, from + length, 1);
    from += length;
    return rest;
  });
  return { whole: score(), without };
}
