import type { Metric } from '@chronosplit/metrics/internal';
import { estimateOf, formatInterval, formatValue, type ShownSlice } from '@chronosplit/report/internal';

/** A score and its 95% interval, written as the reports write them. */
export interface ShownEstimate {
  value: string;
  interval?: string;
}

export function showEstimate(slice: ShownSlice['other'], metric: Metric, signed = false): ShownEstimate {
  const { value, interval } = estimateOf(slice, metric);
  return {
    value: formatValue(metric, value, signed),
    interval: interval ? formatInterval(metric, interval, signed) : undefined,
  };
}
