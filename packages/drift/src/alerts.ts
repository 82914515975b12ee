import { formatShare, MISSING, plural } from '@chronosplit/core';
import { addBatch, type Change, comparePeriods, createCounts, type Interval } from '@chronosplit/metrics';

/** Fewer windows than this are neither a reference nor grounds for an alert. */
export const FEWEST_WINDOWS = 100;
const MACRO_F1_FALL = 0.1;
const REJECT_RATE_RISE = 0.1;
/** Keeps "a tenth or more" true of exactly a tenth. */
const ROUNDING = 1e-12;

export interface Alert {
  code: 'macro_f1_drop' | 'reject_rate_rise';
  message: string;
  /** Both over the users present in this fold and the reference. */
  reference: number;
  current: number;
  /** Of current less reference. */
  interval: Interval;
}

/** What a model did on the comparable windows of one fold. */
export interface Outcomes {
  user: Int32Array;
  start: Float64Array;
  truth: Int32Array;
  prediction: Int32Array;
  rejected: Uint8Array;
}

/**
 * Compares two folds over the users in both; null if there are none. Other users are dropped before
 * counting, so that when few remain, their days are resampled and not their rows.
 */
export function compareFolds(
  current: Outcomes,
  reference: Outcomes,
  classes: readonly string[],
  allUsers: readonly string[],
): Change | null {
  const presence = new Uint8Array(allUsers.length);
  for (let i = 0; i < reference.user.length; i++) presence[reference.user[i]] = 1;
  for (let i = 0; i < current.user.length; i++) presence[current.user[i]] |= 2;
  const users: string[] = [];
  const codeOf = Int32Array.from(presence, (both, user) =>
    both === 3 ? users.push(allUsers[user]) - 1 : MISSING,
  );
  if (users.length === 0) return null;
  const [now, before] = [current, reference].map((outcomes) => {
    const counts = createCounts({ classes, users });
    addBatch(counts, sharedRows(outcomes, codeOf, users.length < FEW_USERS));
    return counts;
  });
  return comparePeriods(now, before);
}

/** Under this many users, the metrics resample days. */
export const FEW_USERS = 5;

function sharedRows(outcomes: Outcomes, codeOf: Int32Array, withDays: boolean) {
  const size = outcomes.user.length;
  const [user, truth, confidence] = [new Int32Array(size), new Int32Array(size), new Float64Array(size)];
  for (let i = 0; i < size; i++) {
    user[i] = codeOf[outcomes.user[i]];
    truth[i] = user[i] === MISSING ? MISSING : outcomes.truth[i];
    confidence[i] = 1 - outcomes.rejected[i];
  }
  const { prediction, start } = outcomes;
  return { user, truth, confidence, prediction, start: withDays ? start : undefined };
}

/** Whether a comparison rests on enough to raise an alert. */
export function canAlert(change: Change | null): change is Change {
  return change !== null && Math.min(change.current.count, change.reference.count) >= FEWEST_WINDOWS;
}

export function findAlerts(change: Change | null): Alert[] {
  if (!canAlert(change)) return [];
  const { current, reference, difference, intervals, sharedUsers } = change;
  const over = `for the ${plural(sharedUsers, 'user')} also in the reference`;
  const facts = (score: 'macroF1' | 'rejectRate') => ({
    reference: reference[score],
    current: current[score],
    interval: intervals[score],
  });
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
