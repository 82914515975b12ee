import { formatShare, plural } from '@chronosplit/core';
import { type Change, type Interval, studentQuantile } from '@chronosplit/metrics';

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

/**
 * How much to widen a 95% interval. Ten folds and two metrics are twenty chances of a false alarm, so each
 * gets 0.25%. The level is fixed so that new data never changes an earlier alert.
 */
function widening(units: number): number {
  const freedom = Math.max(1, units - 1);
  return studentQuantile(0.9975, freedom) / studentQuantile(0.975, freedom);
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
