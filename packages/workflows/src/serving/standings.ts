// The models of one snapshot as a table, best first.
import { plural } from '@chronosplit/core/internal';
import { badness, hasInterval, type Interval, valueIn } from '@chronosplit/metrics/internal';
import { formatMetric, METRIC_NAMES, outlineOf, verdictOf } from '@chronosplit/report/internal';
import type { BenchmarkComparison } from '../benchmark/compare-files';
import type { AnyEvaluationSummary } from '../evaluate/write-evaluation';
import { type ShownEstimate, showEstimate } from './shown-estimate';

const MAX_METRICS = 3;
/** These are the same whichever of two classes is called positive. */
const SYMMETRIC = ['rocAuc', 'balancedAccuracy', 'mcc', 'macroF1', 'accuracy'];

export interface Standings {
  /** The first one ranks. */
  columns: string[];
  /** Of two classes, the one that all ranked models were scored for. */
  positive?: string;
  /** Equal scores share a rank. `verdict` is given where the gap to the best was tested. */
  ranked: { model: string; rank: number; cells: ShownEstimate[]; verdict?: string }[];
  /** Models whose scores cannot be set beside the others'. */
  unranked: { model: string; reason: string }[];
}

type Scored = { model: string; evaluation: AnyEvaluationSummary };

/** Ranks evaluations of one snapshot by the first headline metric that all of them have. */
export function rankEvaluations(models: readonly Scored[]): Standings {
  const unranked: Standings['unranked'] = [];
  const comparable = models.filter(({ model, evaluation }) => {
    const reason = whyUnranked(evaluation);
    if (reason) unranked.push({ model, reason });
    return !reason;
  });
  const first = comparable.at(0)?.evaluation;
  if (!first) return { columns: [], ranked: [], unranked };

  const positives = new Set(
    comparable.flatMap(({ evaluation }) => ('positive' in evaluation ? (evaluation.positive ?? []) : [])),
  );
  const [leading, ...others] = outlineOf(first)
    .metrics.filter((metric) => hasInterval(metric) && metric.direction !== 'zero')
    .filter(({ name }) => positives.size < 2 || SYMMETRIC.includes(name))
    .filter((metric) => comparable.every(({ evaluation }) => valueIn(evaluation.overall, metric) !== null))
    .slice(0, MAX_METRICS);
  const loss = ({ evaluation }: Scored) => badness(leading, valueIn(evaluation.overall, leading) as number);
  const columns = [
    { title: leading.label, slice: 'overall', metric: leading } as const,
    ...(first.unseen
      ? [{ title: `${leading.label}, unseen users`, slice: 'unseen', metric: leading } as const]
      : []),
    ...others.map((metric) => ({ title: metric.label, slice: 'overall', metric }) as const),
  ];
  return {
    columns: columns.map(({ title }) => title),
    positive: positives.size === 1 ? [...positives][0] : undefined,
    ranked: comparable
      .toSorted((a, b) => loss(a) - loss(b))
      .map((each) => ({
        model: each.model,
        rank: 1 + comparable.filter((other) => loss(other) < loss(each)).length,
        cells: columns.map(({ slice, metric }) => showEstimate(each.evaluation[slice], metric)),
      })),
    unranked,
  };
}

function whyUnranked(evaluation: AnyEvaluationSummary): string | undefined {
  const dropped = evaluation.droppedRows?.total;
  if (!evaluation.overall) return 'no row was scored';
  if (evaluation.snapshot?.split !== 'test') return 'it was not scored on the test rows';
  return dropped ? `it was scored without ${plural(dropped, 'row')} that it trained on` : undefined;
}

/** A benchmark's ranking in the same form. */
export function benchmarkStandings({ models, metrics, rankedBy }: BenchmarkComparison): Standings {
  const others = metrics.filter((metric) => metric !== rankedBy).slice(0, MAX_METRICS - 2);
  const show = (metric: typeof rankedBy, value?: number | null, ends?: Interval | null, signed = false) => {
    const format = (number?: number | null) => formatMetric(metric, number, signed);
    return {
      value: format(value),
      interval: ends ? `${format(ends.low)} to ${format(ends.high)}` : undefined,
    };
  };
  return {
    columns: [METRIC_NAMES[rankedBy], 'less the best', ...others.map((name) => METRIC_NAMES[name])],
    ranked: models.map((model) => {
      const score = (metric: typeof rankedBy) => show(metric, model.scores[metric], model.intervals[metric]);
      const gap = model.againstBest?.[rankedBy];
      return {
        model: model.name,
        rank: model.rank,
        cells: [score(rankedBy), show(rankedBy, gap?.difference, gap, true), ...others.map(score)],
        verdict: verdictOf(model),
      };
    }),
    unranked: [],
  };
}
