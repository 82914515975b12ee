// Which metrics and slices of an evaluation are shown, and in what order. The report and the CLI both read this.
import {
  badness,
  type Evaluation,
  hasInterval,
  type Intervals,
  type Metric,
  type MetricName,
  metricsOfTask,
  type RegressionEvaluation,
  SLICES,
  valueIn,
} from '@chronosplit/metrics/internal';
import { PALETTE, SLICE_COLORS } from '../kit/palette';

type WithoutUsers = Omit<Evaluation, 'users'> | Omit<RegressionEvaluation, 'users'>;

/** A slice of any task, or the difference of two. */
export interface Scored {
  intervals: Pick<Intervals, 'unit' | 'units' | 'pooled'> | null;
}

export interface ShownSlice {
  label: string;
  color: string;
  count: number;
  own: Scored;
  /** With a second model: its scores, and this model's less them. */
  other?: Scored | null;
  difference?: Scored | null;
}

/** The slices of one column of `by`. */
export interface SlicedColumn {
  column: string;
  /** Worst first by the leading metric. Those that lack it come last. */
  slices: ShownSlice[];
  /** With a second model: the slices that have a difference, from where this model compares worst. */
  byDifference: ShownSlice[];
}

export interface Outline {
  /** Every metric to show, the headline ones first. The very first ranks the slices. */
  metrics: Metric[];
  headline: Metric[];
  /** Overall, seen, unseen and after training, if they have rows. */
  named: ShownSlice[];
  columns: SlicedColumn[];
}

/** These go first. Every other metric of the task follows in the registry's order. */
const LEADING: Record<'regression' | 'twoClasses' | 'manyClasses', MetricName[]> = {
  regression: ['mae', 'rmse', 'r2', 'bias'],
  twoClasses: ['rocAuc', 'averagePrecision', 'balancedAccuracy', 'mcc', 'macroF1'],
  manyClasses: ['macroF1', 'accuracy', 'balancedAccuracy', 'mcc'],
};
const HEADLINE_COUNT = 4;

export function outlineOf(evaluation: WithoutUsers): Outline {
  const { against, difference } = evaluation;
  const metrics = metricsToShow(evaluation);
  const named = SLICES.flatMap((name): ShownSlice[] => {
    const own = evaluation[name];
    if (!own) return [];
    const label = name === 'afterTraining' ? 'after training' : name;
    const compared = { other: against?.[name], difference: difference?.[name] };
    return [{ label, color: SLICE_COLORS[name], count: own.count, own, ...compared }];
  });
  const byColumn = new Map<string, ShownSlice[]>();
  evaluation.slices?.forEach((own, i) => {
    const compared = { other: against?.slices?.[i], difference: difference?.slices?.[i] };
    const slices = byColumn.get(own.column) ?? [];
    slices.push({ label: own.value ?? '(missing)', color: PALETTE.blue, count: own.count, own, ...compared });
    byColumn.set(own.column, slices);
  });
  const headline = metrics.slice(0, HEADLINE_COUNT);
  const compared = comparedMetric({ metrics, named });
  const columns = [...byColumn].map(([column, slices]) => ({
    column,
    slices: worstFirst(slices, 'own', headline),
    byDifference: compared
      ? worstFirst(slices, 'difference', [compared]).filter(
          (slice) => valueIn(slice.difference, compared) !== null,
        )
      : [],
  }));
  return { metrics, headline, named, columns };
}

/** The first metric that both models have: the second may lack probabilities. */
export function comparedMetric({ metrics, named }: Pick<Outline, 'metrics' | 'named'>): Metric | undefined {
  return metrics.find((metric) => valueIn(named[0]?.difference, metric) !== null);
}

function metricsToShow(evaluation: WithoutUsers): Metric[] {
  // Evaluations stored before there was regression have no task.
  const { task = 'classification', overall, against } = evaluation;
  const hasPositive = 'positive' in evaluation && evaluation.positive !== undefined;
  const leading: string[] =
    LEADING[task === 'regression' ? task : hasPositive ? 'twoClasses' : 'manyClasses'];
  const place = (metric: Metric) =>
    leading.includes(metric.name) && valueIn(overall, metric) !== null
      ? leading.indexOf(metric.name)
      : leading.length + Number(!hasInterval(metric));
  return metricsOfTask(task)
    .filter((metric) => (valueIn(overall, metric) ?? valueIn(against?.overall, metric)) !== null)
    .sort((a, b) => place(a) - place(b));
}

/** Each metric breaks the ties of the one before it. Then the larger slice goes first. */
function worstFirst(slices: ShownSlice[], side: 'own' | 'difference', metrics: Metric[]): ShownSlice[] {
  const badnessOf = (slice: ShownSlice, metric: Metric) => {
    const value = valueIn(slice[side], metric);
    return value === null ? -Number.MAX_VALUE : badness(metric, value);
  };
  return slices.toSorted(
    (a, b) =>
      metrics.reduce((order, metric) => order || badnessOf(b, metric) - badnessOf(a, metric), 0) ||
      b.count - a.count,
  );
}
