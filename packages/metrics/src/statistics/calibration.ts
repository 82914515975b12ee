import { ratio } from './confusion';
import { runsOfGroups } from './group-runs';
import { BLOCK_ROWS, type Rows, type Shape, type Statistic } from './statistic';
import {
  addExactly,
  BIN_SIZE,
  BINS,
  BRIER,
  binOf,
  CURVE_SIZE,
  LOG_LOSS,
  LOG_LOSS_SCALE,
  onGrid,
  RECORD_SIZE,
  STEPS,
  stepOf,
  sumAt,
  THRESHOLDS,
  trimDigits,
} from './sums';

/** In the curve of one class, its mean probability and how often it was the truth. */
export interface Bin {
  readonly count: number;
  readonly meanConfidence: number | null;
  readonly accuracy: number | null;
}

export interface Calibration {
  ece: number | null;
  brier: number | null;
  logLoss: number | null;
  curve: Bin[] | null;
}

export interface SliceCalibration extends Calibration {
  perClass: { label: string; curve: Bin[] }[] | null;
}

export interface RejectPoint {
  threshold: number;
  rejectRate: number;
  /** Of the rows accepted. */
  accuracy: number | null;
}

/** Each holds a run of sums for each group. */
export interface CalibrationState {
  records: Float64Array;
  /** A curve for each class. */
  classCurves: Float64Array;
  /** Rows and correct rows for each step of confidence. */
  steps: Float64Array;
}

const sizesOf = ({
  classCount,
  isDetailed,
  hasProbabilities,
}: Shape): Record<keyof CalibrationState, number> => ({
  records: RECORD_SIZE,
  classCurves: isDetailed && hasProbabilities ? classCount * CURVE_SIZE : 0,
  steps: isDetailed ? 2 * STEPS : 0,
});
const PARTS = ['records', 'classCurves', 'steps'] as const;

export const calibration: Statistic<CalibrationState> = {
  create(shape) {
    // Filled on purpose: a new memory page that is read before it is written costs two page faults instead of one.
    const [records, classCurves, steps] = PARTS.map((part) =>
      new Float64Array(shape.groupCount * sizesOf(shape)[part]).fill(0),
    );
    return { records, classCurves, steps };
  },

  add(
    { records, classCurves, steps },
    { groupCount, classCount, isDetailed, hasProbabilities },
    rows,
    group,
  ) {
    addConfidences(records, rows, group, classCount);
    if (hasProbabilities) addLosses(records, rows, group);
    if (isDetailed) addSteps(steps, rows, group, classCount);
    if (!isDetailed || !hasProbabilities) return;
    for (const [index, run] of runsOfGroups(group, rows.size, groupCount))
      addClassCurves(classCurves, index * classCount * CURVE_SIZE, rows, run, classCount);
  },

  merge(into, from, shape, groupOf) {
    for (const part of PARTS) {
      const size = sizesOf(shape)[part];
      for (let group = 0; group * size < from[part].length; group++)
        addSums(into[part], (groupOf?.[group] ?? group) * size, from[part], group * size, size);
    }
  },
};

function addSums(into: Float64Array, at: number, from: Float64Array, fromAt: number, size: number): void {
  for (let i = 0; i < size; i++) into[at + i] += from[fromAt + i];
}

function addToBin(sums: Float64Array, curve: number, probability: number, cameTrue: number): void {
  const at = curve + binOf(probability) * BIN_SIZE;
  sums[at]++;
  sums[at + 1] += cameTrue;
  addExactly(sums, at + 2, probability);
}

function addConfidences(
  records: Float64Array,
  { size, truth, outcome, confidence }: Rows,
  group: Int32Array,
  abstention: number,
): void {
  for (let i = 0; i < size; i++) {
    const said = outcome[i] >> 1;
    if (group[i] >= 0 && said !== abstention)
      addToBin(records, group[i] * RECORD_SIZE, confidence[i], +(said === truth[i]));
  }
}

function addLosses(records: Float64Array, { size, brier, logLoss }: Rows, group: Int32Array): void {
  for (let i = 0; i < size; i++) {
    if (group[i] < 0) continue;
    addExactly(records, group[i] * RECORD_SIZE + BRIER, brier[i]);
    addExactly(records, group[i] * RECORD_SIZE + LOG_LOSS, logLoss[i] / LOG_LOSS_SCALE);
  }
}

function addSteps(
  steps: Float64Array,
  { size, truth, outcome, confidence }: Rows,
  group: Int32Array,
  abstention: number,
): void {
  for (let i = 0; i < size; i++) {
    const said = outcome[i] >> 1;
    if (group[i] < 0 || said === abstention) continue;
    const at = 2 * (group[i] * STEPS + stepOf(confidence[i]));
    steps[at]++;
    steps[at + 1] += +(said === truth[i]);
  }
}

/** Adds some rows of one group to its curves, which start at `first`. */
function addClassCurves(
  curves: Float64Array,
  first: number,
  { truth, probabilities, stride }: Rows,
  run: Int32Array,
  classCount: number,
): void {
  for (let code = 0; code < classCount; code++)
    addToCurve(curves, first + code * CURVE_SIZE, probabilities, code * stride, run);
  for (let i = 0; i < run.length; i++) {
    const code = truth[run[i]];
    curves[first + code * CURVE_SIZE + binOf(probabilities[code * stride + run[i]]) * BIN_SIZE + 1]++;
  }
}

const beyondFirstBin = new Float64Array(BLOCK_ROWS);

/** Most of a class's probabilities are in the first bin. So only the others are binned, and it gets what is left. */
function addToCurve(
  curves: Float64Array,
  curve: number,
  probabilities: Float64Array,
  start: number,
  run: Int32Array,
): void {
  const others = beyondFirstBin;
  let count = 0;
  let left = 0;
  for (let i = 0; i < run.length; i++) {
    const probability = probabilities[start + run[i]];
    left += onGrid(probability);
    others[count] = probability;
    count += +(probability > 0.1);
  }
  for (let i = 0; i < count; i++) {
    const at = curve + binOf(others[i]) * BIN_SIZE;
    left -= onGrid(others[i]);
    curves[at]++;
    addExactly(curves, at + 2, others[i]);
  }
  curves[curve] += run.length - count;
  addExactly(curves, curve + 2, left);
}

/** Shared, because most bins of most users are empty. */
const EMPTY_BIN: Bin = Object.freeze({ count: 0, meanConfidence: null, accuracy: null });

function readCurve(sums: Float64Array, from: number): Bin[] {
  const curve = new Array<Bin>(BINS);
  for (let bin = 0, at = from; bin < BINS; bin++, at += BIN_SIZE) {
    const count = sums[at];
    curve[bin] = count
      ? { count, meanConfidence: trimDigits(sumAt(sums, at + 2) / count), accuracy: sums[at + 1] / count }
      : EMPTY_BIN;
  }
  return curve;
}

export const NO_CALIBRATION: Calibration = { ece: null, brier: null, logLoss: null, curve: null };

/** The calibration of one record, which `rows` rows went into. */
export function readCalibration(
  records: Float64Array,
  record: number,
  rows: number,
  hasProbabilities: boolean,
): Calibration {
  const from = record * RECORD_SIZE;
  let answered = 0;
  let gaps = 0;
  for (let at = from; at < from + CURVE_SIZE; at += BIN_SIZE) {
    answered += records[at];
    gaps += Math.abs(records[at + 1] - sumAt(records, at + 2));
  }
  return {
    ece: answered ? trimDigits(gaps / answered) : null,
    brier: hasProbabilities ? trimDigits(sumAt(records, from + BRIER) / rows) : null,
    logLoss: hasProbabilities ? trimDigits((LOG_LOSS_SCALE * sumAt(records, from + LOG_LOSS)) / rows) : null,
    curve: readCurve(records, from),
  };
}

/** The calibration and the reject curve of some groups, which have `rows` rows. */
export function sliceCalibration(
  state: CalibrationState,
  shape: Shape,
  groups: readonly number[],
  rows: number,
  classes: readonly string[],
): { calibration: SliceCalibration; rejectCurve: RejectPoint[] } {
  const [record, curves, steps] = PARTS.map((part) => {
    const total = new Float64Array(sizesOf(shape)[part]);
    for (const group of groups) addSums(total, 0, state[part], group * total.length, total.length);
    return total;
  });
  const { hasProbabilities } = shape;
  const perClass = hasProbabilities
    ? classes.map((label, code) => ({ label, curve: readCurve(curves, code * CURVE_SIZE) }))
    : null;
  return {
    calibration: { ...readCalibration(record, 0, rows, hasProbabilities), perClass },
    rejectCurve: rejectCurve(steps, rows),
  };
}

function rejectCurve(steps: Float64Array, rows: number): RejectPoint[] {
  const curve: RejectPoint[] = [];
  for (let step = STEPS - 1, accepted = 0, correct = 0; step >= 0; step--) {
    accepted += steps[2 * step];
    correct += steps[2 * step + 1];
    const rejectRate = (rows - accepted) / rows;
    curve.push({ threshold: THRESHOLDS[step], rejectRate, accuracy: ratio(correct, accepted) });
  }
  return curve.reverse();
}
