// Estimates scores without labels. Each window has a probability that its prediction is right, and the remainder goes
// to the other classes. Summed over windows, these give an expected confusion matrix.
import { type Curve, fitCurve } from '@chronosplit/calibration/internal';
import { gather, groupRows, indexAll, type TextColumn } from '@chronosplit/core/internal';
import type { Decisions } from '@chronosplit/metrics/internal';
import { linearize, noSums } from './alerts/macro-f1';
import { applyCurves, type CurveTable, tabulateCurves } from './curve-table';
import type { Fold } from './folds';
import { labelledPositions } from './positions';
import { spreadOver } from './spread';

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

type Output = Required<Pick<Decisions, 'classes' | 'outcomes' | 'probabilities'>>;

interface Scored extends Omit<Output, 'outcomes'> {
  /** Each row's predicted class, and its probability. */
  said: Int32Array;
  sureness: Float64Array;
}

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
  curve: Curve;
  /** How many were wrong, by their true class. */
  errors: Float64Array;
}

interface Calibrator {
  classes: string;
  /** By predicted class; the last is for abstaining. A class that was seldom predicted has none. */
  byClass: (ClassCalibrator | undefined)[];
  table: CurveTable;
  rowCount: number;
  /** How many labelled rows there were when it was fitted. */
  available: number;
}

/** Takes folds in order, and calibrates each on the labelled rows of earlier ones. */
export class Estimator {
  private readonly samples: LabelledSample[] = [];
  private fitted?: Calibrator;
  private last?: { scored: Scored; calibrator?: Calibrator };

  /**
   * Estimates a fold's scores, calibrated on the folds that were over when it began, and then learns from its labels.
   * `shift` is how far the estimate of the fold before would move, if it were calibrated the same.
   */
  add(
    output: Output,
    truth: TextColumn,
    { start, end }: Pick<Fold, 'start' | 'end'>,
  ): Estimate & { values: Float64Array; shift: number } {
    const scored = readOutput(output);
    const calibrator = this.calibratorAt(start, scored.classes);
    const { last } = this;
    const isChanged =
      last && last.calibrator !== calibrator && String(last.scored.classes) === String(scored.classes);
    const shift = isChanged
      ? expectedScores(last.scored, calibrator).macroF1 - expectedScores(last.scored, last.calibrator).macroF1
      : 0;
    this.last = { scored: thin(scored), calibrator };
    this.learn(scored, truth, end);
    return { ...expectedScores(scored, calibrator), shift };
  }

  private learn({ classes, said, sureness }: Scored, { codes, values }: TextColumn, end: number): void {
    const labelled = labelledPositions(codes);
    if (labelled.length === 0) return;
    const rows = gather(labelled, spreadOver(labelled.length, ENOUGH_CALIBRATION_ROWS));
    this.samples.push({
      end,
      classes: JSON.stringify(classes),
      said: gather(said, rows),
      sureness: gather(sureness, rows),
      truth: gather(indexAll(values, classes), gather(codes, rows)),
    });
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
    this.fitted = { classes, byClass, table: chanceTable(classList.length, byClass), rowCount, available };
    return this.fitted;
  }
}

function readOutput({ classes, outcomes, probabilities }: Output): Scored {
  const said = new Int32Array(outcomes.length);
  const sureness = new Float64Array(outcomes.length);
  const scored = { classes, probabilities, said, sureness };
  for (let row = 0; row < outcomes.length; row++) {
    const code = outcomes[row] >> 1;
    const column = probabilities[code];
    said[row] = code;
    if (column !== undefined) sureness[row] = column[row];
  }
  return scored;
}

const AS_GIVEN: Curve = { x: [0, 1], y: [0, 1] };
const NEVER_RIGHT: Curve = { x: [0], y: [0] };

/** A curve for each predicted class, and one for abstaining. */
function chanceTable(classCount: number, byClass: Calibrator['byClass'] = []): CurveTable {
  const curves = Array.from({ length: classCount }, (_, said) => byClass[said]?.curve ?? AS_GIVEN);
  return tabulateCurves([...curves, NEVER_RIGHT]);
}

/** `values` are the rows' shares in macro F1; see `linearize`. */
function expectedScores(scored: Scored, calibrator?: Calibrator): Estimate & { values: Float64Array } {
  const { classes, sureness } = scored;
  const chances = applyCurves(calibrator?.table ?? chanceTable(classes.length), scored.said, sureness);
  const [saidCounts, rightCounts] = [0, 1].map(() => new Float64Array(classes.length + 1));
  addChances(scored.said, chances, saidCounts, rightCounts);
  const sums = { ...noSums(classes.length), count: chances.length };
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
  weigh(chances, scored.said, ifRight, ifWrong);
  const accuracy = hits.reduce((sum, count) => sum + count) / chances.length;
  return { accuracy, macroF1, calibrationRows: calibrator?.rowCount ?? 0, values: chances };
}

/** Counts the rows of each predicted class, and sums their chances of being right. */
function addChances(said: Int32Array, chances: Float64Array, counts: Float64Array, sums: Float64Array): void {
  for (let row = 0; row < said.length; row++) {
    const code = said[row];
    counts[code]++;
    sums[code] += chances[row];
  }
}

/** Turns each chance into the expected value of its row. */
function weigh(chances: Float64Array, said: Int32Array, ifRight: Float64Array, ifWrong: Float64Array): void {
  for (let row = 0; row < chances.length; row++) {
    const code = said[row];
    chances[row] = ifWrong[code] + chances[row] * (ifRight[code] - ifWrong[code]);
  }
}

/** Enough rows to compare two calibrators on. */
function thin({ classes, said, sureness, probabilities }: Scored): Scored {
  const rows = spreadOver(said.length, COMPARED_ROWS);
  return {
    classes,
    probabilities: probabilities.map((column) => column && gather(column, rows)),
    said: gather(said, rows),
    sureness: gather(sureness, rows),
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
  let right = 0;
  for (let i = 0, wrong = rows.length; i < rows.length; i++) {
    const row = rows[i];
    if (truth[row] !== said) errors[truth[row]]++;
    scores[truth[row] === said ? right++ : --wrong] = sureness[row];
  }
  return { curve: fitCurve(scores, right), errors };
}

/** By predicted class, the probability that the model gives each other class. */
function expectedErrors({ classes, said, probabilities }: Scored): Float64Array[] {
  const errors = Array.from({ length: classes.length + 1 }, () => new Float64Array(classes.length));
  probabilities.slice(0, classes.length).forEach((column, code) => {
    for (let row = 0; column && row < said.length; row++) errors[said[row]][code] += column[row];
    errors[code][code] = 0;
  });
  return errors;
}

function toShares(counts: Float64Array): Float64Array {
  const total = counts.reduce((sum, count) => sum + count);
  return counts.map((count) => count / (total || 1));
}
