// Reads a metric's value and interval from a slice, and formats them.
import { formatShare, plural } from '@chronosplit/core/internal';
import {
  hasInterval,
  type Interval,
  type Intervals,
  type Metric,
  valueIn,
} from '@chronosplit/metrics/internal';
import { formatAmount, formatScore, NO_VALUE } from '../kit/format';
import type { Scored, ShownSlice } from './outline';

export interface Estimate {
  value: number | null;
  interval: Interval | null;
}

export function estimateOf(slice: Scored | null | undefined, metric: Metric): Estimate {
  const intervals = slice?.intervals as Intervals<string> | null | undefined;
  return { value: valueIn(slice, metric), interval: intervals?.[metric.name] ?? null };
}

/** Whether it is in the target's unit, or a power of it, and so may have any size. */
export const isAmount = ({ task, range }: Metric) => task === 'regression' && range[1] !== 1;

export const isPercentage = ({ name }: Metric) => name === 'rejectRate';

/** `signed` is for a difference. */
export function formatValue(metric: Metric, value: number | null | undefined, signed = false): string {
  if (value === null || value === undefined) return NO_VALUE;
  const format = isPercentage(metric)
    ? formatShare
    : isAmount(metric) || Math.abs(value) >= 1000
      ? formatAmount
      : formatScore;
  const sign = value < 0 ? '−' : value > 0 && (signed || metric.direction === 'zero') ? '+' : '';
  return sign + format(Math.abs(value));
}

export const formatInterval = (metric: Metric, { low, high }: Interval, signed = false): string =>
  `${formatValue(metric, low, signed)} to ${formatValue(metric, high, signed)}`;

/** Such as `12 users` or `1,024 pools of users`. */
export function describeUnits({ unit, units, pooled }: NonNullable<Scored['intervals']>): string {
  return pooled ? `${plural(units, 'pool')} of ${unit}s` : plural(units, unit);
}

/** Sentences on why some of these values have no interval. `overall` tells what the unit is. */
export function whyNoInterval(
  slices: readonly ShownSlice[],
  metrics: readonly Metric[],
  overall: ShownSlice,
): string[] {
  const { unit = 'row', pooled } = overall.own.intervals ?? {};
  const one = pooled ? `one pool of ${unit}s` : `one ${unit}`;
  const undefinedWithoutOne = metrics.filter(hasInterval).filter((metric) =>
    slices.some(({ own }) => {
      const { value, interval } = estimateOf(own, metric);
      return own.intervals && value !== null && !interval;
    }),
  );
  const labels = undefinedWithoutOne.map(({ label }) => label).join(' or ');
  return [
    ...(slices.some(({ own }) => !own.intervals) ? [`A slice of only ${one} has no intervals.`] : []),
    ...(labels
      ? [`There is no interval for ${labels} where it cannot be computed with ${one} left out.`]
      : []),
  ];
}
