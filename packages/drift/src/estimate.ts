// Estimates scores without labels. Each window has a probability that its prediction is right, and the remainder goes
// to the other classes. Summed over windows, these give an expected confusion matrix.
import {
  fitCurve,
  type IndexedCurve,
  indexCurve,
  interpolateIndexed,
} from '@chronosplit/calibration/internal';
import { gather, groupRows, MISSING } from '@chronosplit/core/internal';
import type { Decisions } from '@chronosplit/metrics/internal';
import { linearize, noSums } from './alerts/macro-f1';
import { positionsWhere } from './positions';
import { spread } from './spread';

/** With fewer labelled rows, a calibrator adds more noise than it removes miscalibration. */
const [MIN_CALIBRATION_ROWS, MIN_ROWS_OF_CLASS] = [200, 20];
/** The latest labelled rows are used, until there are this many. */
const ENOUGH_CALIBRATION_ROWS = 50_000;
/** A calibrator is fitted again once this share of its rows would be new. */
const REFIT_SHARE = 0.2;
const COMPARED_ROWS = 10_000;

export interface Estimate {
  accuracy: number;
  macroF1: number;
  /** How many earlier labelled rows the probabilities were calibrated on. With 0 they are taken as they are. */
  calibrationRows: number;
}

type Scored = Required<Pick<Decisions, 'classes' | 'outcomes' | 'probabilities'>>;

/** Some labelled rows of one fold: the predicted class, its probability, and the truth. */
interface LabelledSample {
  end: number;
  classes: string;
  said: Int32Array;
  sureness: Float64Array;
  truth: Int32Array;
}

/** What the true classes were among the windows with one predicted class. */
interface ClassCalibrator {
  /** From the probability of that class to the chance that it is right. */
  curve: IndexedCurve;
  /** How many were wrong, by their true class. */
  errors: Float64Array;
}

interface Calibrator {
  classes: string;
  /** By predicted class; the last is for abstaining. A class that was seldom predicted has none. */
  byClass: (ClassCalibrator | undefined)[];
  rowCount: number;
  /** How many labelled rows there were when it was fitted. */
  available: number;
}

/** Takes folds in order, and calibrates each on the labelled rows of earlier ones. */
export class Estimator {
  private readonly samples: LabelledSample[] = [];
  private fitted?: Calibrator;
  private last?: { scored: Scored; calibrator?: Calibrator };

  /** `truth` has codes into the classes of `scored`. The rows' fold is over at `end`. */
  learn({ classes, outcomes, probabilities }: Scored, truth: Int32Array, end: number): void {
    const labelled = positionsWhere(truth, (code) => code !== MISSING);
    const count = labelled.length;
    const size = Math.min(count, ENOUGH_CALIBRATION_ROWS);
    const sample = {
      said: new Int32Array(size),
      sureness: new Float64Array(size),
      truth: new Int32Array(size),
    };
    for (let i = 0; i < size; i++) {
      const row = labelled[spread(i, size, count)];
      sample.said[i] = outcomes[row] >> 1;
      sample.sureness[i] = probabilities[outcomes[row] >> 1]?.[row] ?? 0;
      sample.truth[i] = truth[row];
    }
    if (size > 0) this.samples.push({ end, classes: JSON.stringify(classes), ...sample });
  }

  /**
   * Calibrates on the folds that are over by `time`. `shift` is how far the estimate of the fold before would move, if
   * it were calibrated the same.
   */
  estimate(scored: Scored, time: number): Estimate & { values: Float64Array; shift: number } {
    const calibrator = this.calibratorAt(time, scored.classes);
    const { last } = this;
    const isChanged =
      last && last.calibrator !== calibrator && String(last.scored.classes) === String(scored.classes);
    const shift = isChanged
      ? expectedScores(last.scored, calibrator).macroF1 - expectedScores(last.scored, last.calibrator).macroF1
      : 0;
    this.last = { scored: thin(scored), calibrator };
    return { ...expectedScores(scored, calibrator), shift };
  }

  private calibratorAt(time: number, classList: readonly string[]): Calibrator | undefined {
    const classes = JSON.stringify(classList);
    const usable = this.samples.filter((sample) => sample.end <= time && sample.classes === classes);
    const available = usable.reduce((sum, { truth }) => sum + truth.length, 0);
    const { fitted } = this;
    const growth = fitted?.classes === classes ? available - fitted.available : -1;
    if (fitted && growth >= 0 && growth < REFIT_SHARE * fitted.rowCount) return fitted;
    if (available < MIN_CALIBRATION_ROWS) return undefined;

    const taken: LabelledSample[] = [];
    let rowCount = 0;
    for (const sample of usable.reverse()) {
      if (rowCount >= ENOUGH_CALIBRATION_ROWS) break;
      taken.push(sample);
      rowCount += sample.truth.length;
    }
    const joined = <Column extends Int32Array | Float64Array>(
      into: Column,
      key: 'said' | 'sureness' | 'truth',
    ) => {
      taken.reduce((at, sample) => {
        into.set(sample[key], at);
        return at + sample[key].length;
      }, 0);
      return into;
    };
    const [truth, sureness] = [
      joined(new Int32Array(rowCount), 'truth'),
      joined(new Float64Array(rowCount), 'sureness'),
    ];
    // Labels of one class, such as confirmed frauds, say nothing of how often the model is right.
    if (truth.every((code) => code === truth[0])) return undefined;
    const byClass = rowsBySaid(joined(new Int32Array(rowCount), 'said'), classList.length).map(
      (rows, said) =>
        rows.length < MIN_ROWS_OF_CLASS
          ? undefined
          : calibrateClass(rows, said, truth, sureness, classList.length),
    );
    this.fitted = { classes, byClass, rowCount, available };
    return this.fitted;
  }
}

/** `values` are the rows' shares in macro F1; see `linearize`. */
function expectedScores(scored: Scored, calibrator?: Calibrator): Estimate & { values: Float64Array } {
  const { classes, outcomes } = scored;
  const { chances, saidCounts, rightCounts } = findChances(scored, calibrator);
  const sums = { ...noSums(classes.length), count: outcomes.length };
  const { hits, totals } = sums;
  let ownErrors: Float64Array[] | undefined;
  const errorShares = Array.from(saidCounts, (count, said) => {
    const counted = calibrator?.byClass[said]?.errors;
    if (count > 0 && !counted) ownErrors ??= expectedErrors(scored);
    const errors = toShares(counted ?? ownErrors?.[said] ?? new Float64Array(classes.length));
    for (const [code, share] of errors.entries()) totals[code] += share * (count - rightCounts[said]);
    if (said < classes.length) {
      hits[said] = rightCounts[said];
      totals[said] += rightCounts[said] + count;
    }
    return errors;
  });

  const { macroF1, perHit, perTotal } = linearize(sums);
  const ifRight = saidCounts.map((_, said) => macroF1 + (perHit[said] ?? 0) + 2 * (perTotal[said] ?? 0));
  const ifWrong = Float64Array.from(
    errorShares,
    (errors, said) =>
      macroF1 + (perTotal[said] ?? 0) + errors.reduce((sum, share, code) => sum + share * perTotal[code], 0),
  );
  weigh(chances, outcomes, ifRight, ifWrong);
  const accuracy = hits.reduce((sum, count) => sum + count) / outcomes.length;
  return { accuracy, macroF1, calibrationRows: calibrator?.rowCount ?? 0, values: chances };
}

/** Each row's probability of being right and, by predicted class, the rows and the sum of those probabilities. */
function findChances({ classes, outcomes, probabilities }: Scored, calibrator?: Calibrator) {
  const chances = new Float64Array(outcomes.length);
  const [saidCounts, rightCounts] = [0, 1].map(() => new Float64Array(classes.length + 1));
  for (let row = 0; row < outcomes.length; row++) {
    const said = outcomes[row] >> 1;
    saidCounts[said]++;
    if (said === classes.length) continue;
    const given = probabilities[said]?.[row] ?? 0;
    const curve = calibrator?.byClass[said]?.curve;
    chances[row] = curve ? interpolateIndexed(curve, given) : given;
    rightCounts[said] += chances[row];
  }
  return { chances, saidCounts, rightCounts };
}

/** Turns each chance into the expected value of its row. */
function weigh(
  chances: Float64Array,
  outcomes: Int32Array,
  ifRight: Float64Array,
  ifWrong: Float64Array,
): void {
  for (let row = 0; row < chances.length; row++) {
    const said = outcomes[row] >> 1;
    chances[row] = ifWrong[said] + chances[row] * (ifRight[said] - ifWrong[said]);
  }
}

/** Enough rows to compare two calibrators on. */
function thin({ classes, outcomes, probabilities }: Scored): Scored {
  const size = Math.min(outcomes.length, COMPARED_ROWS);
  const rows = new Int32Array(size).map((_, i) => spread(i, size, outcomes.length));
  return {
    classes,
    outcomes: gather(outcomes, rows),
    probabilities: probabilities.map((column) => column && gather(column, rows)),
  };
}

function rowsBySaid(said: Int32Array, classCount: number): Int32Array[] {
  const { rows, offsets } = groupRows(said, classCount + 1);
  return Array.from({ length: classCount + 1 }, (_, code) => rows.subarray(offsets[code], offsets[code + 1]));
}

function calibrateClass(
  rows: Int32Array,
  said: number,
  truth: Int32Array,
  sureness: Float64Array,
  classCount: number,
): ClassCalibrator {
  const [scores, errors] = [new Float64Array(rows.length), new Float64Array(classCount)];
  let [right, wrong] = [0, rows.length];
  for (const row of rows) {
    if (truth[row] !== said) errors[truth[row]]++;
    scores[truth[row] === said ? right++ : --wrong] = sureness[row];
  }
  return { curve: indexCurve(fitCurve(scores, right)), errors };
}

/** By predicted class, the probability that the model gives each other class. */
function expectedErrors({ classes, outcomes, probabilities }: Scored): Float64Array[] {
  const errors = Array.from({ length: classes.length + 1 }, () => new Float64Array(classes.length));
  probabilities.slice(0, classes.length).forEach((column, code) => {
    for (let row = 0; column && row < outcomes.length; row++) errors[outcomes[row] >> 1][code] += column[row];
    errors[code][code] = 0;
  });
  return errors;
}

function toShares(counts: Float64Array): Float64Array {
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / (total || 1));
}
