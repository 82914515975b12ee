import type { Metric, RankedModel } from '@chronosplit/benchmark/internal';
import { METRICS, metricNamed } from '@chronosplit/metrics/internal';

export const METRIC_NAMES = Object.fromEntries(METRICS.map(({ name, label }) => [name, label])) as Record<
  Metric,
  string
>;

/** Errors are in the target's unit, whatever its size, so they keep four significant digits. */
export function formatMetric(metric: Metric, value: number | null | undefined, signed = false): string {
  if (value === null || value === undefined) return '-';
  const size = Math.abs(value);
  const isShare = metricNamed(metric).range[1] === 1 && size < 1000;
  const text = isShare
    ? value.toFixed(4)
    : size >= 1000 && size < 1e9
      ? value.toFixed(0)
      : value.toPrecision(4);
  return signed && value > 0 ? `+${text}` : text;
}

export function verdictOf({ rank, againstBest, clearlyWorse }: RankedModel): string {
  if (!againstBest) return 'best';
  return rank === 1 ? 'tied' : clearlyWorse ? 'worse' : 'within noise';
}
