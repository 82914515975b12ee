import { COHORTS_OF, type SliceName } from './counts/cells';
import type { Counts } from './counts/counts';
import {
  BIN_SIZE,
  BINS,
  BRIER,
  CURVE_SIZE,
  LOG_LOSS,
  LOG_LOSS_SCALE,
  RECORD_SIZE,
  STEPS,
  sumAt,
  THRESHOLDS,
  trimDigits,
} from './counts/sums';
import { ratio } from './scores';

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

export function readCalibration(
  { given }: Counts,
  records: Float64Array,
  from: number,
  rows: number,
): Calibration {
  if (!given?.confidence) return { ece: null, brier: null, logLoss: null, curve: null };
  let answered = 0;
  let gaps = 0;
  for (let at = from; at < from + CURVE_SIZE; at += BIN_SIZE) {
    answered += records[at];
    gaps += Math.abs(records[at + 1] - sumAt(records, at + 2));
  }
  const { probabilities } = given;
  return {
    ece: answered ? trimDigits(gaps / answered) : null,
    brier: probabilities ? trimDigits(sumAt(records, from + BRIER) / rows) : null,
    logLoss: probabilities ? trimDigits((LOG_LOSS_SCALE * sumAt(records, from + LOG_LOSS)) / rows) : null,
    curve: readCurve(records, from),
  };
}

function sumCohorts(sums: Float64Array, size: number, slice: SliceName): Float64Array {
  const total = new Float64Array(size);
  for (const cohort of COHORTS_OF[slice]) for (let i = 0; i < size; i++) total[i] += sums[cohort * size + i];
  return total;
}

export function sliceCalibration(counts: Counts, slice: SliceName, rows: number): SliceCalibration {
  const { classes, given, records, classCurves } = counts;
  const record = given?.confidence ? sumCohorts(records, RECORD_SIZE, slice) : records;
  const curves = given?.probabilities ? sumCohorts(classCurves, classes.length * CURVE_SIZE, slice) : null;
  return {
    ...readCalibration(counts, record, 0, rows),
    perClass:
      curves && classes.map((label, code) => ({ label, curve: readCurve(curves, code * CURVE_SIZE) })),
  };
}

export function rejectCurve(counts: Counts, slice: SliceName, rows: number): RejectPoint[] | null {
  if (!counts.given?.confidence) return null;
  const steps = sumCohorts(counts.steps, 2 * STEPS, slice);
  const curve: RejectPoint[] = [];
  for (let step = STEPS - 1, accepted = 0, correct = 0; step >= 0; step--) {
    accepted += steps[2 * step];
    correct += steps[2 * step + 1];
    const rejectRate = (rows - accepted) / rows;
    curve.push({ threshold: THRESHOLDS[step], rejectRate, accuracy: ratio(correct, accepted) });
  }
  return curve.reverse();
}
