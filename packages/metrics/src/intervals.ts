// One jackknife serves every metric and every difference: leave out each unit in turn, and see how far it moves.
import { studentQuantile } from './quantiles';
import { addToSum, SUM_SIZE, valueOfSum } from './statistics/exact-sums';
import type { Deviations } from './statistics/statistic';

/** The jackknife's unit: what is assumed to vary independently. */
export type Unit = 'user' | 'day' | 'row';

export interface Interval {
  low: number;
  high: number;
}

/** Beyond this many, users or days are grouped into this many pools, and the jackknife leaves out a pool at a time. */
export const MAX_POOLS = 1024;

/** Each user's pool. `allUsers` is for a shard that lists only its own; any `MAX_POOLS + 1` of them will do. */
export function poolsOfUsers(users: readonly string[], allUsers = users): Int32Array {
  if (allUsers.length <= MAX_POOLS) return Int32Array.from(users, (user) => allUsers.indexOf(user));
  return Int32Array.from(users, (user) => {
    let hash = 0x811c9dc5;
    for (let i = 0; i < user.length; i++) hash = Math.imul(hash ^ user.charCodeAt(i), 0x01000193);
    return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> (Math.clz32(MAX_POOLS) + 1);
  });
}

export interface Uncertainty {
  standardError: number;
  units: number;
}

/** Null with fewer than two units, or if the metric is not defined without one of them. */
export function jackknife({ values, counts }: Deviations): Uncertainty | null {
  const squares = new Float64Array(SUM_SIZE);
  let units = 0;
  for (let i = 0; i < values.length; i++) {
    const count = counts ? counts[i] : 1;
    if (count === 0) continue;
    const square = count * values[i] * values[i];
    if (!(square < 1e280)) return null;
    addToSum(squares, 0, square);
    units += count;
  }
  return units < 2
    ? null
    : { standardError: Math.sqrt(((units - 1) / units) * valueOfSum(squares, 0)), units };
}

/** Two models' deviations for the same units give those of their difference. */
export function subtractDeviations(ours: Deviations, theirs: Deviations): Deviations {
  return { values: ours.values.map((value, unit) => value - theirs.values[unit]) };
}

/** The 95% interval, clipped to `range`. */
export function toInterval(
  estimate: number | null,
  uncertainty: Uncertainty | null,
  [lowest, highest]: readonly [number, number],
): Interval | null {
  if (estimate === null || !uncertainty) return null;
  const margin = studentQuantile(0.975, uncertainty.units - 1) * uncertainty.standardError;
  return { low: Math.max(lowest, estimate - margin), high: Math.min(highest, estimate + margin) };
}

export const rangeOfDifference = ([lowest, highest]: readonly [number, number]) =>
  [lowest - highest, highest - lowest] as const;
