import { hasInterval, type Metric } from '@chronosplit/metrics/internal';
import { type Axis, amountAxis, linearAxis, percentTick } from '../charts/axis';
import { intervalChart } from '../charts/rows';
import { capitalize } from '../kit/format';
import type { Html } from '../kit/html';
import { columns, panel } from '../kit/page';
import { type Estimate, estimateOf, formatValue, isAmount, isPercentage } from './estimates';
import type { ShownSlice } from './outline';

type Side = 'own' | 'difference';

const BETTER = { higher: 'higher is better', lower: 'lower is better', zero: 'nearer 0 is better' };

export const titleOf = ({ label }: Metric): string => capitalize(label);

/** The sign of a difference in bias does not say which model is better. */
function titleWithDirection(metric: Metric, side: Side): string {
  const isPlain = metric.direction === (side === 'own' ? 'higher' : 'zero');
  return isPlain ? titleOf(metric) : `${titleOf(metric)} (${BETTER[metric.direction]})`;
}

const endsOf = ({ value, interval }: Estimate) =>
  [value, interval?.low, interval?.high].filter((end) => typeof end === 'number');

function axisOf(metric: Metric, side: Side, ends: number[]): Axis {
  if (isAmount(metric)) return amountAxis([0, ...ends]);
  const format = isPercentage(metric) ? percentTick : undefined;
  if (side === 'difference') return linearAxis([-0.01, 0.01, ...ends], format);
  // Close enough to show the intervals, and at least a tenth wide.
  const lowest = metric.direction === 'lower' ? 0 : Math.min(0.9, ...ends);
  return amountAxis([lowest, lowest + 0.1, ...ends], format);
}

/** One metric, with a row for each slice. A line marks `reference`, or else 0 for a difference or a bias. */
export function metricChart(
  metric: Metric,
  slices: readonly ShownSlice[],
  side: Side,
  reference?: number,
): Html {
  const rows = slices.map((slice) => ({
    label: slice.label,
    color: slice.color,
    ...estimateOf(slice[side], metric),
  }));
  const line = reference ?? (side === 'difference' || metric.direction === 'zero' ? 0 : undefined);
  return intervalChart(rows, {
    axis: axisOf(metric, side, [...rows.flatMap(endsOf), ...(line === undefined ? [] : [line])]),
    reference: line,
    format: (value) => formatValue(metric, value, side === 'difference'),
  });
}

/** A chart for each metric that has intervals, or one for all if a classifier has a single slice. */
export function metricCharts(all: readonly Metric[], slices: readonly ShownSlice[], side: Side): Html {
  const [overall] = slices;
  const metrics = all.filter(
    (metric) => hasInterval(metric) && estimateOf(overall[side], metric).value !== null,
  );
  if (slices.length > 1 || metrics.some(isAmount)) {
    return columns(
      metrics.map((metric) => panel(titleWithDirection(metric, side), metricChart(metric, slices, side))),
    );
  }
  const signed = side === 'difference';
  const rows = metrics.map((metric) => ({
    label: titleOf(metric),
    color: overall.color,
    format: (value: number) => formatValue(metric, value, signed),
    ...estimateOf(overall[side], metric),
  }));
  const axis = linearAxis([...(signed ? [-0.01, 0.01] : [0, 1]), ...rows.flatMap(endsOf)]);
  return intervalChart(rows, { axis, reference: signed ? 0 : undefined });
}
