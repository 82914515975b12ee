// Every metric is one entry here. Slices, intervals, differences, gates, rankings and reports all read this list.
import type { Calibration } from './statistics/calibration';
import type { ConfusionTotal } from './statistics/confusion';
import type { LossTotal } from './statistics/losses';
import { averagePrecision, type CurveMetric, rocAuc } from './statistics/rank-curve';
import type { RankTotal } from './statistics/ranks';

export type ScoredTask = 'classification' | 'regression';

export interface Totals {
  confusion: ConfusionTotal;
  ranks: RankTotal;
  losses: LossTotal;
  calibration: Calibration;
}

export interface Metric<Total = never> {
  /** Its key in a slice, or in the slice's `calibration` if that is its statistic. */
  name: string;
  label: string;
  task: ScoredTask;
  /** Which values are the better ones. */
  direction: 'higher' | 'lower' | 'zero';
  /** Intervals are clipped to this. */
  range: readonly [lowest: number, highest: number];
  /** Whether its sampling distribution is skewed near an end of the range; see `skewed-intervals.ts`. */
  isSkewed?: boolean;
  statistic: keyof Totals;
  /** Null where it is not defined. */
  value(total: Total): number | null;
  /** For ranked scores, the same of one class. */
  ofCurve?: CurveMetric;
}

type Entry<Total> = Pick<Metric<Total>, 'label' | 'value' | 'ofCurve'> &
  Partial<Pick<Metric, 'direction' | 'range' | 'isSkewed'>>;

const UNBOUNDED = Number.POSITIVE_INFINITY;

function metric<const Name extends string, const Statistic extends keyof Totals>(
  name: Name,
  statistic: Statistic,
  entry: Entry<Totals[Statistic]>,
): Metric<Totals[Statistic]> & { name: Name; statistic: Statistic } {
  const task = statistic === 'losses' ? 'regression' : 'classification';
  return { name, task, statistic, direction: 'higher', range: [0, 1], ...entry };
}

const ranked = (label: string, ofCurve: CurveMetric): Entry<RankTotal> => ({
  label,
  ofCurve,
  isSkewed: true,
  value: (total) => total.overall(ofCurve),
});
const LOSS = { direction: 'lower', range: [0, UNBOUNDED], isSkewed: true } as const;

export const METRICS = [
  metric('accuracy', 'confusion', {
    label: 'accuracy',
    value: (total) => total.sum((k) => total.hits[k]) / total.count,
  }),
  metric('macroF1', 'confusion', {
    label: 'macro F1',
    isSkewed: true,
    // Over the classes in the truths or the predictions, as in scikit-learn.
    value: (total) => total.sum((k) => total.f1(k) ?? 0) / total.sum((k) => +(total.f1(k) !== null)),
  }),
  metric('weightedF1', 'confusion', {
    label: 'weighted F1',
    value: (total) => total.sum((k) => (total.f1(k) ?? 0) * total.support[k]) / total.count,
  }),
  metric('balancedAccuracy', 'confusion', {
    label: 'balanced accuracy',
    isSkewed: true,
    value: (total) =>
      total.sum((k) => total.support[k] && total.hits[k] / total.support[k]) /
      total.sum((k) => +(total.support[k] > 0)),
  }),
  metric('mcc', 'confusion', { label: 'MCC', range: [-1, 1], isSkewed: true, value: matthewsCorrelation }),
  metric('rejectRate', 'confusion', {
    label: 'reject rate',
    direction: 'lower',
    value: ({ rejected, count }) => rejected / count,
  }),
  metric('rocAuc', 'ranks', ranked('ROC AUC', rocAuc)),
  metric('averagePrecision', 'ranks', ranked('average precision', averagePrecision)),
  metric('ece', 'calibration', { label: 'ECE', direction: 'lower', value: ({ ece }) => ece }),
  metric('brier', 'calibration', {
    label: 'Brier score',
    direction: 'lower',
    range: [0, 2],
    value: ({ brier }) => brier,
  }),
  metric('logLoss', 'calibration', { label: 'log loss', ...LOSS, value: ({ logLoss }) => logLoss }),
  metric('mae', 'losses', {
    label: 'MAE',
    ...LOSS,
    value: ({ absoluteErrors, count }) => absoluteErrors / count,
  }),
  metric('rmse', 'losses', {
    label: 'RMSE',
    ...LOSS,
    value: ({ squaredErrors, count }) => Math.sqrt(squaredErrors / count),
  }),
  metric('mse', 'losses', {
    label: 'MSE',
    ...LOSS,
    value: ({ squaredErrors, count }) => squaredErrors / count,
  }),
  metric('r2', 'losses', { label: 'R²', range: [-UNBOUNDED, 1], isSkewed: true, value: explainedShare }),
  metric('bias', 'losses', {
    label: 'bias',
    direction: 'zero',
    range: [-UNBOUNDED, UNBOUNDED],
    value: ({ errors, count }) => errors / count,
  }),
] as const;

type Registered = (typeof METRICS)[number];
export type MetricName<Statistic extends keyof Totals = keyof Totals> = Extract<
  Registered,
  { statistic: Statistic }
>['name'];

export function metricsOf<Statistic extends keyof Totals>(statistic: Statistic) {
  return METRICS.filter((entry) => entry.statistic === statistic) as unknown as (Metric<Totals[Statistic]> & {
    name: MetricName<Statistic>;
  })[];
}

export const metricsOfTask = (task: ScoredTask): Metric[] => METRICS.filter((entry) => entry.task === task);

export const metricNamed = (name: MetricName): Metric =>
  METRICS.find((entry) => entry.name === name) as Metric;

/** Where a slice has the metric, as in a gate. */
export const pathOf = ({ name, statistic }: Metric) =>
  statistic === 'calibration' ? `calibration.${name}` : name;

/** Calibration is kept for whole slices only, so it has none. */
export const hasInterval = ({ statistic }: Metric) => statistic !== 'calibration';

/** A metric's value in a slice or a difference. */
export function valueIn(slice: object | null | undefined, { name, statistic }: Metric): number | null {
  const holder = statistic === 'calibration' ? (slice as { calibration?: object })?.calibration : slice;
  return (holder as Record<string, number | null> | undefined)?.[name] ?? null;
}

/** Turns a value so that higher is worse. */
export function badness({ direction }: Metric, value: number): number {
  return direction === 'higher' ? -value : direction === 'lower' ? value : Math.abs(value);
}

/** Abstaining counts as predicting one more class. Like scikit-learn, it is 0 where either side is constant. */
function matthewsCorrelation(total: ConfusionTotal): number {
  const { count, hits, support, predicted } = total;
  const abstained = count - total.sum((k) => predicted[k]);
  const covariance = count * total.sum((k) => hits[k]) - total.sum((k) => support[k] * predicted[k]);
  const ofTruths = total.sum((k) => support[k] * (count - support[k]));
  const ofPredictions =
    total.sum((k) => predicted[k] * (count - predicted[k])) + abstained * (count - abstained);
  return ofTruths && ofPredictions ? covariance / Math.sqrt(ofTruths * ofPredictions) : 0;
}

function explainedShare({ count, squaredErrors, pivot, shifts, squaredShifts }: LossTotal): number | null {
  if (count < 2) return null;
  const variation = squaredShifts - shifts * (shifts / count);
  // A constant target's variance is only rounding error. scikit-learn gives 1 to a perfect model of it, and 0 to any
  // other.
  const rounding = 1e-12 * squaredShifts + 1e-29 * count * pivot * pivot;
  return variation > rounding ? 1 - squaredErrors / variation : Number(squaredErrors === 0);
}
