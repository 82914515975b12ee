import { badness, hasInterval, type Metric, valueIn } from '@chronosplit/metrics/internal';
import {
  comparedMetric,
  describeUnits,
  estimateOf,
  outlineOf,
  type ShownSlice,
} from '@chronosplit/report/internal';
import type { AnyEvaluationSummary } from '../evaluate/write-evaluation';
import { type ShownEstimate, showEstimate } from './shown-estimate';

const MAX_METRICS = 4;

export interface PairedVerdict {
  /** Of the first model, on the first row alone. `untested` where the difference has no interval to rely on. */
  verdict: 'better' | 'worse' | 'unclear' | 'untested';
  /** What the interval rests on, such as `12 users`. */
  units?: string;
  /** The leading metric overall and in each named slice, then the other headline metrics overall. */
  rows: { metric: string; slice: string; first: string; second: string; difference: ShownEstimate }[];
}

/** Says in a word whether one model beats another. Gives nothing for an evaluation of one model. */
export function judgeDifference(evaluation: AnyEvaluationSummary): PairedVerdict | undefined {
  const outline = outlineOf(evaluation);
  const leading = comparedMetric(outline);
  if (!leading) return undefined;
  const [overall] = outline.named;
  const others = outline.metrics
    .filter((metric) => metric !== leading && hasInterval(metric) && metric.direction !== 'zero')
    .filter((metric) => valueIn(overall.difference, metric) !== null)
    .slice(0, MAX_METRICS - 1);
  const row = ({ label, own, other, difference }: ShownSlice, metric: Metric) => ({
    metric: metric.label,
    slice: label,
    first: showEstimate(own, metric).value,
    second: showEstimate(other, metric).value,
    difference: showEstimate(difference, metric, true),
  });
  const intervals = overall.difference?.intervals;
  return {
    // Evaluations stored before there was a task have intervals of an earlier method.
    verdict: evaluation.task ? verdictOn(overall, leading) : 'untested',
    units: intervals ? describeUnits(intervals) : undefined,
    rows: [...outline.named.map((slice) => row(slice, leading)), ...others.map((each) => row(overall, each))],
  };
}

/** One metric decides, and it is fixed beforehand, so the interval's error rate is the verdict's. */
function verdictOn({ difference }: ShownSlice, metric: Metric): PairedVerdict['verdict'] {
  const { interval } = estimateOf(difference, metric);
  if (!interval) return 'untested';
  if (interval.low <= 0 && interval.high >= 0) return 'unclear';
  return badness(metric, interval.low) < 0 ? 'better' : 'worse';
}
