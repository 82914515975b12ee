// How much a calibrator improves on its fallback, and how consistently.
import {
  type ConfusionTotal,
  jackknife,
  type Metric,
  metricNamed,
  readConfusion,
  subtractDeviations,
  toInterval,
} from '@chronosplit/metrics/internal';
import { FLOOR } from './probabilities';
import { predictedClass, type Sample, withProbabilities } from './sample';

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
 * A calibrator's weight against its fallback: signal / (signal + noise) of its gains in log loss. A single gain gets
 * 1/2, and many consistent ones nearly 1.
 */
export function shrinkageWeight({ fitted, fallback, units }: Trial): number {
  let [row, total, noise] = [0, 0, 0];
  for (const length of units) {
    let gain = 0;
    for (const end = row + length; row < end; row++) gain += loss(fallback, row) - loss(fitted, row);
    total += gain;
    noise += gain ** 2;
  }
  return total > 0 ? total ** 2 / (total ** 2 + noise) : 0;
}

const MACRO_F1 = metricNamed('macroF1') as Metric<ConfusionTotal>;

/** The gain in macro F1 when the calibrator has this weight, and the low end of its 95% jackknife interval. */
export function macroF1Gain(
  { fitted, fallback, units }: Trial,
  weight: number,
): { gain: number; low: number } {
  const probabilities = fallback.probabilities.map(
    (p, at) => weight * fitted.probabilities[at] + (1 - weight) * p,
  );
  const [after, before] = [withProbabilities(fallback, probabilities), fallback].map((sample) =>
    countByUnit(sample, units),
  );
  const gain = (MACRO_F1.value(after.total) ?? 0) - (MACRO_F1.value(before.total) ?? 0);
  const uncertainty = jackknife(
    subtractDeviations(after.withoutEachPool(MACRO_F1), before.withoutEachPool(MACRO_F1)),
  );
  return { gain, low: toInterval(gain, uncertainty, [-Infinity, Infinity])?.low ?? -Infinity };
}

function countByUnit(sample: Sample, units: readonly number[]) {
  const { classCount, truth } = sample;
  const unit = new Int32Array(truth.length);
  let from = 0;
  for (const [index, length] of units.entries()) {
    unit.fill(index, from, from + length);
    from += length;
  }
  const outcome = truth.map((_, row) => 2 * predictedClass(sample, row));
  const count = new Int32Array(truth.length).fill(1);
  return readConfusion({ unit, truth, outcome, count }, classCount, [MACRO_F1]);
}
