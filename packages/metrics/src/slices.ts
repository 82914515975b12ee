import { type Interval, MAX_POOLS, rangeOfDifference, toInterval, type Unit } from './intervals';
import { hasInterval, type Metric, type MetricName, metricsOf, metricsOfTask } from './registry';
import type { SliceScores } from './slice-scores';
import type { RejectPoint, SliceCalibration } from './statistics/calibration';
import { type Cells, ConfusionTotal, ratio } from './statistics/confusion';
import type { ThresholdPoint } from './statistics/rank-curve';
import { trimDigits } from './statistics/sums';

export type Scores = Record<MetricName<'confusion'>, number>;
/** Null without probabilities, or without both positives and negatives. */
export type RankScores = Record<MetricName<'ranks'>, number | null>;
export type RegressionScores = Record<Exclude<MetricName<'losses'>, 'r2'>, number> & { r2: number | null };

/** 95% jackknife intervals. One is null if its metric is not defined without some unit. */
export type Intervals<Name extends string = MetricName<'confusion' | 'ranks'>> = {
  unit: Unit;
  /** How many were left out in turn. */
  units: number;
  /** Set if users were so many that they were left out in pools, which `units` then counts. */
  pooled?: true;
} & Record<Name, Interval | null>;

export interface ClassScores {
  label: string;
  precision: number | null;
  recall: number | null;
  f1: number | null;
  support: number;
}

/** What slices and single users share. */
export interface Headline extends Scores {
  count: number;
  perClass: ClassScores[];
  accepted: { count: number; accuracy: number | null; macroF1: number | null; weightedF1: number | null };
}

export interface Slice extends Headline, RankScores {
  /** With approximate ranks, the most by which `rocAuc` or `averagePrecision` can be off. */
  rankError?: number;
  perClass: (ClassScores & RankScores)[];
  /** Rows are truths and columns predictions, both in the order of `classes`. */
  confusion: number[][];
  /** For each true class. */
  abstentions: number[];
  calibration: SliceCalibration;
  rejectCurve: RejectPoint[] | null;
  /** Of two classes, points on the positive one's ROC and precision-recall curves, from the highest score down. */
  thresholds: ThresholdPoint[] | null;
  /** Null for a slice with a single user of several, a single day or a single row. */
  intervals: Intervals | null;
}

export interface RegressionSlice extends RegressionScores {
  count: number;
  intervals: Intervals<MetricName<'losses'>> | null;
}

/** The first model's metrics less the second's. */
export interface Difference extends Omit<Scores, 'rejectRate'>, RankScores {
  /** Null if only one of the models has confidences. */
  rejectRate: number | null;
  /** The sum of the two models' own. */
  rankError?: number;
  calibration: Record<MetricName<'calibration'>, number | null>;
  intervals: Intervals | null;
}

export type RegressionDifference = Omit<RegressionSlice, 'count'>;

export function byMetric<Entry extends Metric, Value>(
  metrics: readonly Entry[],
  value: (metric: Entry) => Value,
) {
  const values: Record<string, Value> = {};
  for (const metric of metrics) values[metric.name] = value(metric);
  return values as Record<Entry['name'], Value>;
}

const CONFUSION_METRICS = metricsOf('confusion');
const ACCEPTED_METRICS = CONFUSION_METRICS.filter(({ name }) =>
  ['accuracy', 'macroF1', 'weightedF1'].includes(name),
);

/** `accepted` is the same rows without the rejected. */
export function describeTotals(
  all: ConfusionTotal,
  accepted: ConfusionTotal,
  labels: readonly string[],
): Headline {
  return {
    count: all.count,
    ...byMetric(CONFUSION_METRICS, (metric) => metric.value(all) as number),
    perClass: all.classes.map((code) => ({
      label: labels[code],
      precision: ratio(all.hits[code], all.predicted[code]),
      recall: ratio(all.hits[code], all.support[code]),
      f1: all.f1(code),
      support: all.support[code],
    })),
    accepted: {
      count: accepted.count,
      ...byMetric(ACCEPTED_METRICS, (metric) => (accepted.count ? metric.value(accepted) : null)),
    },
  };
}

export function describeSlice(scores: SliceScores, withIntervals: boolean): Slice | RegressionSlice {
  const { counts, statistics, cells, calibration, rejectCurve } = scores;
  const intervals = withIntervals ? describeIntervals(scores, (metric) => scores.interval(metric)) : null;
  if (!statistics.confusion || !cells) {
    return {
      count: scores.count,
      ...byMetric(metricsOf('losses'), (metric) => scores.value(metric)),
      intervals,
    } as RegressionSlice;
  }
  const { classes } = counts;
  const accepted = new ConfusionTotal(classes.length).addCells(cells, 0, cells.count.length, 1, true);
  const {
    perClass,
    accepted: acceptedScores,
    ...headline
  } = describeTotals(statistics.confusion.total, accepted, classes);
  const ranks = statistics.ranks?.total;
  const ofClasses = byMetric(metricsOf('ranks'), ({ ofCurve }) => ofCurve && ranks?.perClass(ofCurve));
  return {
    ...headline,
    ...byMetric(metricsOf('ranks'), (metric) => scores.value(metric)),
    ...(ranks && ranks.roundingError !== null && { rankError: ranks.roundingError }),
    perClass: perClass.map((own, code) => ({
      ...own,
      ...byMetric(metricsOf('ranks'), ({ name }) => ofClasses[name]?.[code] ?? null),
    })),
    accepted: acceptedScores,
    ...confusionMatrix(cells, classes),
    calibration,
    rejectCurve,
    thresholds: ranks?.thresholds ?? null,
    intervals: intervals as Intervals | null,
  };
}

function confusionMatrix({ truth, outcome, count }: Cells, classes: readonly string[]) {
  const confusion = classes.map(() => classes.map(() => 0));
  const abstentions = classes.map(() => 0);
  count.forEach((rows, i) => {
    if (outcome[i] >> 1 === classes.length) abstentions[truth[i]] += rows;
    else confusion[truth[i]][outcome[i] >> 1] += rows;
  });
  return { confusion, abstentions };
}

function describeIntervals(
  scores: SliceScores,
  intervalOf: (metric: Metric) => Interval | null,
): Intervals<string> | null {
  const { counts, tallies, units } = scores;
  if (units < 2) return null;
  const isPooled = tallies.unit === 'user' && (counts.users?.length ?? 0) > MAX_POOLS;
  const metrics = metricsOfTask(counts.task).filter(hasInterval);
  return {
    unit: tallies.unit,
    units,
    ...(isPooled && { pooled: true }),
    ...byMetric(metrics, intervalOf),
  } as Intervals<string>;
}

export function describeDifference(
  ours: SliceScores,
  theirs: SliceScores,
): Difference | RegressionDifference {
  const { task } = ours.counts;
  // A model without confidences never rejects, so its reject rate cannot be compared.
  const isComparable = ({ name }: Metric) =>
    name !== 'rejectRate' || ours.tallies.given.confidence === theirs.tallies.given.confidence;
  const difference = (metric: Metric) => {
    const [own, other] = [ours.value(metric), theirs.value(metric)];
    if (own === null || other === null || !isComparable(metric)) return null;
    return metric.statistic === 'calibration' ? trimDigits(own - other) : own - other;
  };
  const intervalOf = (metric: Metric) =>
    toInterval(difference(metric), ours.uncertaintyAgainst(theirs, metric), rangeOfDifference(metric.range));
  const rankError = [ours, theirs].reduce(
    (sum, { statistics }) => sum + (statistics.ranks?.total.roundingError ?? 0),
    0,
  );
  return {
    ...byMetric(metricsOfTask(task).filter(hasInterval), difference),
    ...(rankError > 0 && { rankError }),
    ...(task === 'classification' && { calibration: byMetric(metricsOf('calibration'), difference) }),
    intervals: describeIntervals(ours, intervalOf),
  } as Difference;
}
