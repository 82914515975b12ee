import { MISSING } from '@chronosplit/core';
import type { Truths } from '../counts/batch';
import {
  type BySlice,
  type Cells,
  collapseCells,
  distinctUnits,
  mapSlices,
  type SliceCells,
  sliceCells,
} from '../counts/cells';
import type { Counts } from '../counts/counts';
import { mapScores, type ScoreName, type Scores } from '../scores';
import { resampleCohorts, resampleRows, resampleUnits } from './resample';

export const FEWEST_USERS = 5;
/** Resampling a single day would give an interval of no width. */
const FEWEST_DAYS = 2;

export interface Interval {
  low: number;
  high: number;
}

/** 95% percentile bootstrap intervals, and what was resampled. */
export interface Intervals extends Record<ScoreName, Interval> {
  unit: 'user' | 'day' | 'row';
  units: number;
}

export interface Resampling extends Pick<Intervals, 'unit' | 'units'> {
  cells: Cells;
}

/** Like `needsDays`, for rows that have been counted. */
export function lacksUsers(counts: Counts): boolean {
  return Object.values(sliceCells(counts)).some(
    (slice) => slice && distinctUnits(slice.byUser).length < FEWEST_USERS,
  );
}

/** Whether some slice has too few users to resample, so that start times are worth reading. */
export function needsDays({ truth, user, unseen }: Truths): boolean {
  if (!user) return true;
  const cohorts = [new Set<number>(), new Set<number>()];
  for (let row = 0; row < truth.length; row++) {
    if (truth[row] === MISSING) continue;
    const users = cohorts[+(unseen?.[row] === 1)];
    if (users.size >= FEWEST_USERS) continue;
    users.add(user[row]);
    if (cohorts[0].size + cohorts[1].size === 2 * FEWEST_USERS) return false;
  }
  return cohorts.some(({ size }) => size > 0 && size < FEWEST_USERS);
}

export function chooseResampling({ counts, byUser, read }: SliceCells): Resampling {
  const users = distinctUnits(byUser).length;
  if (users >= FEWEST_USERS) return { unit: 'user', units: users, cells: byUser };
  const byDay = read('byDay');
  const days = distinctUnits(byDay).length;
  if (days >= FEWEST_DAYS) return { unit: 'day', units: days, cells: byDay };
  return byRows(byUser, counts.classes.length);
}

export function byRows(cells: Cells, classCount: number): Resampling {
  const units = cells.count.reduce((sum, count) => sum + count, 0);
  return { unit: 'row', units, cells: collapseCells(cells, classCount) };
}

export function resampleOne({ unit, cells }: Resampling, classCount: number, seed: string): Scores[] {
  return (unit === 'row' ? resampleRows : resampleUnits)([cells], classCount, seed)[0];
}

/** With this many users, how many of a cohort a resample of all users draws is all but fixed. */
const STEADY_COHORT = 250;

/** Large cohorts are scored within the resamples of all users, at half the cost of resampling each alone. */
export function sliceIntervals(slices: BySlice<SliceCells>): BySlice<Intervals> {
  const chosen = mapSlices(slices, chooseResampling);
  const { overall, seen, unseen } = chosen;
  const classCount = slices.overall?.counts.classes.length ?? 0;
  if (
    !overall ||
    !seen ||
    !unseen ||
    [seen, unseen].some(({ unit, units }) => unit !== 'user' || units < STEADY_COHORT)
  )
    return mapSlices(chosen, (resampling) =>
      toIntervals(resampling, resampleOne(resampling, classCount, 'slice')),
    );
  const [ofSeen, ofUnseen, ofAll] = resampleCohorts(overall.cells, classCount, 'slice');
  return {
    overall: toIntervals(overall, ofAll),
    seen: toIntervals(seen, ofSeen),
    unseen: toIntervals(unseen, ofUnseen),
  };
}

/** The intervals of `scores`, or of their differences from `baseline`. */
export function toIntervals({ unit, units }: Resampling, scores: Scores[], baseline?: Scores[]): Intervals {
  const interval = (name: ScoreName) =>
    percentileInterval(scores.map((resample, i) => resample[name] - (baseline?.[i][name] ?? 0)));
  return { unit, units, ...mapScores(interval) };
}

/** The 2.5th and 97.5th percentiles, interpolated as NumPy does. */
export function percentileInterval(values: ArrayLike<number>): Interval {
  const sorted = Float64Array.from(values).sort();
  const percentile = (share: number) => {
    const position = share * (sorted.length - 1);
    const below = sorted[Math.floor(position)];
    return below + (position % 1) * (sorted[Math.ceil(position)] - below);
  };
  return { low: percentile(0.025), high: percentile(0.975) };
}
