import { formatShare, plural } from '@chronosplit/core';
import type { Change, Interval } from '@chronosplit/metrics';

/** Fewer windows than this are neither a reference nor grounds for an alert. */
export const FEWEST_WINDOWS = 100;
const MACRO_F1_FALL = 0.1;
const REJECT_RATE_RISE = 0.1;
/** Keeps "a tenth or more" true of exactly a tenth. */
const ROUNDING = 1e-12;

export interface Alert {
  code: 'macro_f1_drop' | 'reject_rate_rise';
  message: string;
  /** Both over the users present in this fold and the one that the message names. */
  reference: number;
  current: number;
  /** Of current less reference, at 99.5%. */
  interval: Interval;
}

/** Whether a comparison rests on enough to raise an alert. */
export function canAlert(change: Change | null): change is Change {
  return change !== null && Math.min(change.current.count, change.reference.count) >= FEWEST_WINDOWS;
}

/** Degrees of freedom, and the 99.75th percentile of Student's t from there on. */
// biome-ignore format: a table
const STUDENT = [
  [1, 127.321], [2, 14.089], [3, 7.453], [4, 5.598], [5, 4.773], [6, 4.317], [7, 4.029], [8, 3.833], [9, 3.69],
  [10, 3.581], [12, 3.428], [15, 3.286], [20, 3.153], [30, 3.03], [60, 2.915], [120, 2.86], [1000, 2.813],
];
const NORMAL_95 = 1.96;

/**
 * How much to widen a 95% bootstrap interval. Ten folds and two metrics are twenty chances of a false alarm,
 * so each gets 0.25%; and a bootstrap of few units is too narrow, which Student's t makes up for.
 * The level is fixed so that new data never changes an earlier alert.
 */
function widening(units: number): number {
  const [, percentile] = STUDENT.findLast(([freedom]) => freedom < units) ?? STUDENT[0];
  return (percentile / NORMAL_95) * Math.sqrt(units / (units - 1));
}

/** With `isStrict` false, the plain 95% interval is enough. */
export function findAlerts(change: Change | null, against = 'the reference', isStrict = true): Alert[] {
  if (!canAlert(change)) return [];
  const { current, reference, difference, intervals, sharedUsers } = change;
  const over = `for the ${plural(sharedUsers, 'user')} also in ${against}`;
  const factor = isStrict ? widening(intervals.units) : 1;
  const facts = (score: 'macroF1' | 'rejectRate') => {
    const widen = (bound: number) => difference[score] + factor * (bound - difference[score]);
    const interval = { low: widen(intervals[score].low), high: widen(intervals[score].high) };
    return { reference: reference[score], current: current[score], interval };
  };
  const alerts: Alert[] = [];
  const [macroF1, rejectRate] = [facts('macroF1'), facts('rejectRate')];
  if (-difference.macroF1 >= MACRO_F1_FALL * reference.macroF1 - ROUNDING && macroF1.interval.high < 0) {
    const message = `Macro F1 fell from ${reference.macroF1.toFixed(3)} to ${current.macroF1.toFixed(3)} ${over}.`;
    alerts.push({ code: 'macro_f1_drop', message, ...macroF1 });
  }
  if (difference.rejectRate >= REJECT_RATE_RISE - ROUNDING && rejectRate.interval.low > 0) {
    const message = `The reject rate rose from ${formatShare(reference.rejectRate)} to ${formatShare(current.rejectRate)} ${over}.`;
    alerts.push({ code: 'reject_rate_rise', message, ...rejectRate });
  }
  return alerts;
}
