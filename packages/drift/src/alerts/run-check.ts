// The one test behind every alert: is a mean over windows worse lately than it was for the same users before?
import { type Interval, studentQuantile } from '@chronosplit/metrics/internal';
import { CHECKS, type Check, type CheckCode } from './checks';
import { type Cells, type Fit, fitChange } from './fit';

/** Fewer windows than this, on either side of a change, are no grounds for an alert or an all-clear. */
export const MIN_WINDOWS = 100;
const MAX_HISTORY = 52;
const MAX_FOLDS_BEFORE_STEP = 8;
const MIN_TREND_FOLDS = 6;
/** With fewer degrees of freedom hardly any change could be confirmed, so the check does not count as made. */
const MIN_FREEDOM = 4;
/** Keeps "a tenth or more" true of exactly a tenth. */
const ROUNDING = 1e-12;

/** The values of one statistic in the folds of a history, of which the last is the fold to test. */
export interface Series {
  cells: readonly Cells[];
  /** Its value over some positions in the history and some units, if that is not the mean of their windows. */
  pool?(positions: readonly number[], units: ReadonlySet<number>): number;
}

/** A large change. It is an alert if it is confirmed, and otherwise a near miss. */
export interface Finding {
  code: CheckCode;
  feature?: string;
  isConfirmed: boolean;
  /** How many folds it spans, and whether it grew over them or came at their start. */
  folds: number;
  isGradual: boolean;
  unitCount: number;
  reference: number;
  current: number;
  interval: Interval;
}

export interface CheckResult {
  code: CheckCode;
  /** Whether the check had enough data for a pass to mean something. */
  isMade: boolean;
  finding?: Finding;
}

export const NO_CELLS: Cells = {
  units: new Int32Array(0),
  counts: new Int32Array(0),
  means: new Float64Array(0),
};

/** The indices of a fold and of those that it is compared with, oldest first. They share no window. */
export function historyOf(fold: number, stride: number): number[] {
  const length = Math.min(MAX_HISTORY, Math.floor(fold / stride) + 1);
  return Array.from({ length }, (_, position) => fold - (length - 1 - position) * stride);
}

interface Shape extends Pick<Finding, 'folds' | 'isGradual'> {
  /** For the last folds of the history. */
  x: number[];
  /**
   * Widens the margin: a user's fluctuations last for weeks, so a longer change is likelier to be chance than it
   * seems.
   */
  marginFactor: number;
}

/** A step in the last 1, 2 or 4 folds, and an even trend through all of them. */
function shapesFor(length: number): Shape[] {
  const steps = [1, 2, 4].flatMap((folds, index) => {
    const before = Math.min(MAX_FOLDS_BEFORE_STEP, length - folds);
    const x = Array.from({ length: before + folds }, (_, position) => +(position >= before));
    return before > 0 ? { x, folds, isGradual: false, marginFactor: 1 + 0.15 * index } : [];
  });
  const x = Array.from({ length }, (_, position) => position / (length - 1));
  return length < MIN_TREND_FOLDS
    ? steps
    : [...steps, { x, folds: length, isGradual: true, marginFactor: 1.5 }];
}

function* usableFits(cells: readonly Cells[], unitCount: number): Generator<[Shape, Fit]> {
  for (const shape of shapesFor(cells.length)) {
    const fit = fitChange(cells.slice(-shape.x.length), shape.x, unitCount);
    if (fit && fit.freedom >= 1 && Math.min(fit.countBefore, fit.countLatest) >= MIN_WINDOWS)
      yield [shape, fit];
  }
}

/** Whether cells of these sizes are enough for a check. */
export function canCheck(cells: readonly Cells[], unitCount: number): boolean {
  return usableFits(cells, unitCount).some(([, fit]) => isRepresentative(fit, cells));
}

/** Whether the returning users are enough to represent a fold that may be mostly new ones. */
function isRepresentative({ freedom, countLatest }: Fit, cells: readonly Cells[]): boolean {
  const all = cells[cells.length - 1].counts.reduce((sum, count) => sum + count, 0);
  return freedom >= MIN_FREEDOM && 2 * countLatest >= all;
}

/** `tests` is the number of tests that share its false-alarm rate. */
export function runCheck(code: CheckCode, series: Series, unitCount: number, tests = 1): CheckResult {
  const check: Check = CHECKS[code];
  const fits = [...usableFits(series.cells, unitCount)];
  const [best] = fits
    .filter(([, fit]) => isLarge(check, fit) && Math.abs(fit.slope) > plainMargin(fit))
    .map(([shape, fit]) => {
      const error = Math.hypot(fit.standardError, (check.sharedSwing ?? 0) * fit.level);
      const margin =
        shape.marginFactor * studentQuantile(1 - check.significance / tests, fit.freedom) * error;
      return { shape, fit, margin: Math.max(margin, jackknifeMargin(check, fit)) };
    })
    .sort((a, b) => a.margin / Math.abs(a.fit.slope) - b.margin / Math.abs(b.fit.slope));
  const isMade = fits.some(([, fit]) => isRepresentative(fit, series.cells) && !check.isAtLimit(fit.level));
  if (!best) return { code, isMade };

  const { shape, fit, margin } = best;
  const { x, folds, isGradual } = shape;
  const units = new Set(fit.units);
  const pool = (isWanted: (x: number) => boolean) => {
    const positions = x.flatMap((at, index) => (isWanted(at) ? series.cells.length - x.length + index : []));
    return (
      series.pool?.(positions, units) ??
      meanOver(
        positions.map((at) => series.cells[at]),
        units,
      )
    );
  };
  const current = pool((at) => at === 1);
  const finding = {
    code,
    isConfirmed: Math.abs(fit.slope) > margin && !check.mayBeNormalUse?.(current, units.size),
    folds,
    isGradual,
    unitCount: units.size,
    reference: pool((at) => at < 0.5),
    current,
    interval: { low: fit.slope - margin, high: fit.slope + margin },
  };
  return { code, isMade: isMade || finding.isConfirmed, finding };
}

/** At least a third of the change must remain in the latest fold, so that one which is over raises no alert. */
function isLarge({ worse, largeChange }: Check, { slope, level, latestChange }: Fit): boolean {
  const loss = worse * slope;
  return loss > ROUNDING && loss >= largeChange(level) * (1 - ROUNDING) && worse * latestChange >= loss / 3;
}

const plainMargin = ({ freedom, standardError }: Fit) => studentQuantile(0.975, freedom) * standardError;

/** Keeps a change in one or two users from passing for a change in all. */
const jackknifeMargin = ({ jackknifeSignificance }: Check, { units: { length }, jackknifeError }: Fit) =>
  length < 2 ? 0 : studentQuantile(1 - jackknifeSignificance(length), length - 1) * jackknifeError;

export function meanOver(folds: readonly Cells[], wanted?: ReadonlySet<number>): number {
  let sum = 0;
  let count = 0;
  for (const { units, counts, means } of folds) {
    for (let cell = 0; cell < units.length; cell++) {
      if (counts[cell] === 0 || wanted?.has(units[cell]) === false) continue;
      sum += counts[cell] * means[cell];
      count += counts[cell];
    }
  }
  return sum / count;
}
