import {
  compareCodePoints,
  DAY,
  groupRows,
  InputError,
  MISSING,
  rowsWhere,
  sortGroups,
  type TextColumn,
  TRAIN,
  VALIDATION,
} from '@chronosplit/core/internal';
import { markCodes } from '@chronosplit/metrics/internal';
import { requireLength } from './probabilities';

const ENOUGH = { windows: 200, days: 3, classes: 3 };

export interface SplitWindows {
  user: TextColumn;
  truth: TextColumn;
  /** Microseconds since the epoch. */
  start: Float64Array;
  /** Codes into core's `SPLITS`. */
  split: Uint8Array;
}

export type Shortfall = 'too_few_windows' | 'too_few_days' | 'too_few_classes';

export interface PlannedUser {
  user: string;
  /** Why the user has no calibration set, or null when they have one. */
  shortfall: Shortfall | null;
  /** Positions in the plan's `rows`, earliest first. */
  calibration: Int32Array;
  validation: Int32Array;
}

/** All that a fit may see: calibration and validation windows, and never a test window. */
export interface CalibrationPlan {
  /** The rows that the model must score for the fit, in ascending order. */
  rows: Uint32Array;
  /** The truth and start of each of `rows`. */
  truth: TextColumn;
  start: Float64Array;
  /** The classes of the training set, or without one of validation, if there are just two; else empty. */
  pair: string[];
  /** Whether the model scores no training window, so that no user can get a calibrator of their own. */
  globalOnly: boolean;
  /** Users with a training or validation window, in code point order. */
  users: PlannedUser[];
}

/**
 * Chooses the calibration sets: the earliest half of the training windows of each user with enough data.
 * `globalOnly` is for a model whose training windows have no predictions: the plan then has validation only.
 */
export function planCalibration(windows: SplitWindows, { globalOnly = false } = {}): CalibrationPlan {
  const { user, truth, start, split } = windows;
  const rowsOf = groupWindows(windows);
  const trainedOn = split.includes(TRAIN) ? TRAIN : VALIDATION;
  const trained = firstClasses(truth, rowsWhere(split, trainedOn));
  const pair = trained.length === 2 ? trained : [];

  const users: PlannedUser[] = [];
  const needed = new Uint8Array(split.length);
  user.values.forEach((name, code) => {
    const [own, later] = [rowsOf(code, TRAIN), rowsOf(code, VALIDATION)];
    if (own.length + later.length === 0) return;
    const shortfall = globalOnly
      ? 'too_few_windows'
      : findShortfall(windows, own, pair.length || ENOUGH.classes);
    const calibration = own.subarray(0, shortfall ? 0 : earliestHalf(own, start));
    for (const rows of [calibration, later]) for (let i = 0; i < rows.length; i++) needed[rows[i]] = 1;
    users.push({ user: name, shortfall, calibration, validation: later });
  });
  users.sort((a, b) => compareCodePoints(a.user, b.user));

  const rows = rowsWhere(needed, 1);
  const position = new Int32Array(split.length);
  const kept = { codes: new Int32Array(rows.length), start: new Float64Array(rows.length) };
  for (let i = 0; i < rows.length; i++) {
    position[rows[i]] = i;
    kept.codes[i] = truth.codes[rows[i]];
    kept.start[i] = start[rows[i]];
  }
  for (const set of users.flatMap(({ calibration, validation }) => [calibration, validation])) {
    for (let i = 0; i < set.length; i++) set[i] = position[set[i]];
  }
  return {
    rows,
    truth: { codes: kept.codes, values: truth.values },
    start: kept.start,
    pair,
    globalOnly,
    users,
  };
}

/** Checks the training and validation windows, and gives a way to find each user's, earliest first. */
function groupWindows({ user, truth, start, split }: SplitWindows) {
  requireLength([user.codes, truth.codes, start], split.length, 'user, truth and start for each split code');
  const groupOf = (code: number, partition: number) => 2 * code + partition - TRAIN;
  const groups = new Int32Array(split.length).fill(MISSING);
  for (let rowId = 0; rowId < split.length; rowId++) {
    if (split[rowId] > VALIDATION) continue;
    if (user.codes[rowId] === MISSING || truth.codes[rowId] === MISSING || !Number.isFinite(start[rowId])) {
      throw new InputError(
        'incomplete_window',
        'This training or validation window lacks a user, a label or a readable time.',
        'Fill it in, or mark the window as excluded.',
        { rowId },
      );
    }
    groups[rowId] = groupOf(user.codes[rowId], split[rowId]);
  }
  const { rows, offsets } = sortGroups(groupRows(groups, 2 * user.values.length), start);
  return (code: number, partition: number) =>
    rows.subarray(offsets[groupOf(code, partition)], offsets[groupOf(code, partition) + 1]);
}

/** The labels that the plan's rows have. */
export function labelsIn({ truth: { codes, values } }: CalibrationPlan): string[] {
  const occurs = markCodes(codes, values.length);
  return values.filter((_, code) => occurs[code]);
}

function findShortfall(windows: SplitWindows, rows: Int32Array, classesNeeded: number): Shortfall | null {
  if (rows.length < ENOUGH.windows) return 'too_few_windows';
  const days = new Set<number>();
  for (let i = 0; i < rows.length && days.size < ENOUGH.days; i++) {
    days.add(Math.floor(windows.start[rows[i]] / DAY));
  }
  if (days.size < ENOUGH.days) return 'too_few_days';
  return firstClasses(windows.truth, rows).length < classesNeeded ? 'too_few_classes' : null;
}

/** Stops looking once there are enough. */
function firstClasses(truth: TextColumn, rows: ArrayLike<number>): string[] {
  const classes = new Set<number>();
  for (let i = 0; i < rows.length && classes.size < ENOUGH.classes; i++) classes.add(truth.codes[rows[i]]);
  return [...classes].map((code) => truth.values[code]);
}

/** The cut is a time, so windows with equal starts stay together. */
function earliestHalf(rows: Int32Array, start: Float64Array): number {
  let count = rows.length >> 1;
  while (count > 0 && start[rows[count - 1]] === start[rows[count]]) count--;
  return count;
}
