import type { Metric } from '../registry';
import { LongSum, productError } from './double-precision';
import { addToSum, mergeSum, SUM_SIZE, valueOfSum } from './exact-sums';
import { mapHeldRows, type Shape, type SliceStatistic, type Statistic } from './statistic';

/** The sums that a regression's metrics are made of. An error is the prediction less the truth. */
export interface LossTotal {
  count: number;
  errors: number;
  absoluteErrors: number;
  squaredErrors: number;
  targets: number;
  /**
   * Near the targets' mean. Sums are of `target - pivot`, the "shift", which avoids cancellation when the spread is
   * small.
   */
  pivot: number;
  shifts: number;
  squaredShifts: number;
}

const SUMS = 6;
/** A count and the sums, for each group and pool. */
const RECORD_SIZE = 1 + SUMS * SUM_SIZE;

export const losses: Statistic<Float64Array> = {
  create: ({ groupCount, poolCount }) => new Float64Array(groupCount * poolCount * RECORD_SIZE),

  add(records, { poolCount }, { size, pool, target, error }, group) {
    const poolMask = poolCount === 1 ? 0 : -1;
    for (let i = 0; i < size; i++) {
      if (group[i] < 0) continue;
      const at = (group[i] * poolCount + (pool[i] & poolMask)) * RECORD_SIZE;
      records[at]++;
      addToSum(records, at + 1, error[i]);
      addToSum(records, at + 1 + SUM_SIZE, Math.abs(error[i]));
      addToSum(records, at + 1 + 2 * SUM_SIZE, error[i] * error[i]);
      addToSum(records, at + 1 + 3 * SUM_SIZE, target[i]);
      addToSum(records, at + 1 + 4 * SUM_SIZE, target[i] * target[i]);
      addToSum(records, at + 1 + 5 * SUM_SIZE, productError(target[i], target[i]));
    }
  },

  merge(into, from, { poolCount }, groupOf) {
    for (let record = 0; record * RECORD_SIZE < from.length; record++) {
      const target = groupOf
        ? groupOf[Math.floor(record / poolCount)] * poolCount + (record % poolCount)
        : record;
      mergeRecord(into, target, from, record);
    }
  },
};

function mergeRecord(into: Float64Array, target: number, from: Float64Array, source: number): void {
  const [at, fromAt] = [target * RECORD_SIZE, source * RECORD_SIZE];
  if (from[fromAt] === 0) return;
  into[at] += from[fromAt];
  for (let sum = 1; sum < RECORD_SIZE; sum += SUM_SIZE) mergeSum(into, at + sum, from, fromAt + sum);
}

/** Totals that are to be subtracted need the same `pivot`. */
export function lossTotal(records: Float64Array, record: number, givenPivot?: number): LossTotal {
  const startOf = (index: number) => record * RECORD_SIZE + 1 + index * SUM_SIZE;
  const sum = (index: number) => valueOfSum(records, startOf(index));
  const count = records[record * RECORD_SIZE];
  const pivot = givenPivot ?? sum(3) / count;
  // Σ(t - p) = Σt - np, and Σ(t - p)² = Σt² - pΣt - pΣ(t - p).
  const [shifts, squaredShifts] = [new LongSum(), new LongSum()];
  for (let part = 1; part < SUM_SIZE; part++) {
    shifts.add(records[startOf(3) + part]);
    squaredShifts.add(records[startOf(4) + part]);
    squaredShifts.add(records[startOf(5) + part]);
    squaredShifts.addProduct(-pivot, records[startOf(3) + part]);
  }
  shifts.addProduct(-pivot, count);
  squaredShifts.addProduct(-pivot, shifts.value);
  return {
    count,
    errors: sum(0),
    absoluteErrors: sum(1),
    squaredErrors: sum(2),
    targets: sum(3),
    pivot,
    shifts: shifts.value,
    squaredShifts: squaredShifts.value,
  };
}

export function readLosses(
  records: Float64Array,
  { poolCount }: Shape,
  groups: readonly number[],
): SliceStatistic<LossTotal> {
  // A record for each pool, and one for the whole.
  const merged = new Float64Array((poolCount + 1) * RECORD_SIZE);
  for (const group of groups) {
    for (let pool = 0; pool < poolCount; pool++) {
      mergeRecord(merged, pool, records, group * poolCount + pool);
      mergeRecord(merged, poolCount, records, group * poolCount + pool);
    }
  }
  const total = lossTotal(merged, poolCount);
  const pools = Array.from({ length: poolCount }, (_, pool) => lossTotal(merged, pool, total.pivot)).filter(
    ({ count }) => count,
  );
  const deviationWithout = (metric: Metric<LossTotal>) => {
    const estimate = metric.value(total) ?? Number.NaN;
    return (part: LossTotal) => (metric.value(less(total, part)) ?? Number.NaN) - estimate;
  };
  return {
    total,
    withoutEachPool: (metric) => ({ values: Float64Array.from(pools, deviationWithout(metric)) }),
    withoutEachRow(metric, held) {
      const deviation = deviationWithout(metric);
      return mapHeldRows(held, ({ error, target }, row) =>
        deviation({
          count: 1,
          errors: error[row],
          absoluteErrors: Math.abs(error[row]),
          squaredErrors: error[row] * error[row],
          targets: target[row],
          pivot: total.pivot,
          shifts: target[row] - total.pivot,
          squaredShifts: (target[row] - total.pivot) ** 2,
        }),
      );
    },
    // This cannot be derived from sums, so a regression always keeps its rows when they are the jackknife's units.
    withoutAnyRow: () => [],
  };
}

function less(whole: LossTotal, part: LossTotal): LossTotal {
  // Rounding must not leave a sum of squares below zero.
  return {
    count: whole.count - part.count,
    errors: whole.errors - part.errors,
    absoluteErrors: Math.max(0, whole.absoluteErrors - part.absoluteErrors),
    squaredErrors: Math.max(0, whole.squaredErrors - part.squaredErrors),
    targets: whole.targets - part.targets,
    pivot: whole.pivot,
    shifts: whole.shifts - part.shifts,
    squaredShifts: Math.max(0, whole.squaredShifts - part.squaredShifts),
  };
}
