import type { Metric, RankedModel } from '@chronosplit/benchmark';

export const METRIC_NAMES: Record<Metric, string> = {
  macroF1: 'macro F1',
  accuracy: 'accuracy',
  r2: 'R²',
  mse: 'MSE',
  rmse: 'RMSE',
  mae: 'MAE',
};

/** Errors are in the target's unit, whatever its size, so they keep four significant digits. */
export function formatMetric(metric: Metric, value: number | null | undefined, signed = false): string {
  if (value === null || value === undefined) return '-';
  const size = Math.abs(value);
  const isShare = (metric === 'accuracy' || metric === 'macroF1' || metric === 'r2') && size < 1000;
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
