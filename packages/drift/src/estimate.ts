// Scores without labels: calibrated probabilities, summed, are an expected confusion matrix.
import { applyIsotonic, fitIsotonic, type Isotonic } from '@chronosplit/calibration';
import { MISSING } from '@chronosplit/core';
import type { Decisions } from '@chronosplit/metrics';
import { linearize, noSums } from './alerts/macro-f1';
import { spread } from './spread';

/** A calibrator from fewer labelled rows is noisier than most models are miscalibrated. */
const MIN_CALIBRATION_ROWS = 200;
/** The latest labelled rows are used, up to about this many probabilities and at least this many rows. */
const [MAX_CALIBRATION_VALUES, ENOUGH_CALIBRATION_ROWS] = [200_000, 5000];

/** A calibrator is fitted again once this share of its rows would be new. */
const REFIT_SHARE = 0.2;

export interface Estimate {
  accuracy: number;
  macroF1: number;
  /** How many earlier labelled rows the probabilities were calibrated on. With 0 they are taken as they are. */
  calibrationRows: number;
}

type Scored = Required<Pick<Decisions, 'classes' | 'outcomes' | 'probabilities'>>;

/** Some labelled rows of one fold, each with all its probabilities together. */
interface LabelledSample {
  end: number;
  classes: readonly string[];
  probabilities: Float64Array;
  truth: Int32Array;
}

/** Takes folds in order, and calibrates each on the labelled rows of earlier ones. */
export class Estimator {
  private readonly samples: LabelledSample[] = [];
  private fitted?: { classes: string; available: number; isotonic: Isotonic; rowCount: number };

  /** `truth` has codes into the classes of `scored`. The rows' fold is over at `end`. */
  learn({ classes, probabilities }: Scored, truth: Int32Array, end: number): void {
    const labelled = new Int32Array(truth.length);
    let count = 0;
    for (let row = 0; row < truth.length; row++) if (truth[row] !== MISSING) labelled[count++] = row;
    if (count === 0) return;
    const size = Math.min(count, maxRows(classes));
    const rows = new Int32Array(size).map((_, i) => labelled[spread(i, size, count)]);
    const together = new Float64Array(size * classes.length);
    for (let code = 0; code < classes.length; code++) {
      const column = probabilities[code];
      if (column) for (let i = 0; i < size; i++) together[i * classes.length + code] = column[rows[i]];
    }
    this.samples.push({ end, classes, probabilities: together, truth: rows.map((row) => truth[row]) });
  }

  /** Calibrates on the folds that are over by `time`. `values` are the rows' shares in macro F1; see `linearize`. */
  estimate({ classes, outcomes, probabilities }: Scored, time: number): Estimate & { values: Float64Array } {
    const classCount = classes.length;
    const calibrator = this.calibratorAt(time, classes);
    const sums = { ...noSums(classCount), count: outcomes.length };
    const { hits, totals } = sums;
    const chances = new Float32Array(outcomes.length * classCount);
    const raw = new Float64Array(classCount);
    const calibrated = calibrator ? new Float64Array(classCount) : raw;
    for (let row = 0; row < outcomes.length; row++) {
      for (let code = 0; code < classCount; code++) raw[code] = probabilities[code]?.[row] ?? 0;
      if (calibrator) applyIsotonic(calibrator.isotonic, raw, calibrated);
      for (let code = 0; code < classCount; code++) {
        totals[code] += calibrated[code];
        chances[row * classCount + code] = calibrated[code];
      }
      const said = outcomes[row] >> 1;
      if (said === classCount) continue;
      totals[said]++;
      hits[said] += calibrated[said];
    }

    const { macroF1, perHit, perTotal } = linearize(sums);
    const values = new Float64Array(outcomes.length);
    for (let row = 0, at = 0; row < values.length; row++, at += classCount) {
      const said = outcomes[row] >> 1;
      let value = said < classCount ? perHit[said] * chances[at + said] + perTotal[said] : 0;
      for (let code = 0; code < classCount; code++) value += perTotal[code] * chances[at + code];
      values[row] = macroF1 + value;
    }
    const accuracy = hits.reduce((sum, count) => sum + count) / outcomes.length;
    return { accuracy, macroF1, calibrationRows: calibrator?.rowCount ?? 0, values };
  }

  calibratorAt(time: number, classes: readonly string[]) {
    const usable = this.samples.filter(
      (sample) => sample.end <= time && JSON.stringify(sample.classes) === JSON.stringify(classes),
    );
    const available = usable.reduce((sum, { truth }) => sum + truth.length, 0);
    const { fitted } = this;
    const growth = fitted && fitted.classes === JSON.stringify(classes) ? available - fitted.available : -1;
    if (fitted && growth >= 0 && growth < REFIT_SHARE * fitted.rowCount) return fitted;
    const taken: LabelledSample[] = [];
    let rowCount = 0;
    for (const sample of usable.reverse()) {
      if (rowCount >= maxRows(classes)) break;
      taken.push(sample);
      rowCount += sample.truth.length;
    }
    if (rowCount < MIN_CALIBRATION_ROWS) return undefined;
    const [probabilities, truth] = [new Float64Array(rowCount * classes.length), new Int32Array(rowCount)];
    let at = 0;
    for (const sample of taken) {
      probabilities.set(sample.probabilities, at * classes.length);
      truth.set(sample.truth, at);
      at += sample.truth.length;
    }
    // Rows of one class would make every window certain to be of it.
    if (truth.every((code) => code === truth[0])) return undefined;
    const { curves } = fitIsotonic({ classCount: classes.length, probabilities, truth });
    // Smoothing would expect some windows of a class that never occurs.
    this.fitted = {
      classes: JSON.stringify(classes),
      available,
      isotonic: { curves, smoothing: 0 },
      rowCount,
    };
    return this.fitted;
  }
}

const maxRows = (classes: readonly string[]) =>
  Math.max(ENOUGH_CALIBRATION_ROWS, Math.floor(MAX_CALIBRATION_VALUES / classes.length));
