import { compareCodePoints, InputError, plural, quote, type Warning } from '@chronosplit/core';
import type { Interval } from '@chronosplit/metrics';
import { requireOnePerRow } from '../split-columns';
import type { Task } from '../task';

export type Metric = 'macroF1' | 'accuracy' | 'r2' | 'mse' | 'rmse' | 'mae';

/** The first ranks by default: accuracy would let a model win by ignoring the rare classes. */
export const METRICS = {
  classification: ['macroF1', 'accuracy'],
  regression: ['r2', 'mse', 'rmse', 'mae'],
} as const satisfies Record<Task, readonly Metric[]>;

export type ByMetric<Value> = Partial<Record<Metric, Value>>;

export interface Model<Predictions> {
  name: string;
  /** One for each test row, in the order of the truth. */
  predictions: Predictions;
}

export interface CompareOptions {
  rankBy?: Metric;
  /** 1 for each test row that duplicates a training row. */
  isDuplicate?: ArrayLike<number | boolean>;
}

/** This model's score less the best one's, with a paired 95% interval. */
export interface AgainstBest extends Interval {
  difference: number;
}

export interface RankedModel {
  name: string;
  /** From 1. Models with equal scores share one. */
  rank: number;
  /** R² is null for a single row. */
  scores: ByMetric<number | null>;
  /** 95% bootstrap intervals of the scores. */
  intervals: ByMetric<Interval | null>;
  /** Null for the best. */
  againstBest: ByMetric<AgainstBest | null> | null;
  /** Whether the paired interval of the ranking metric leaves out 0. */
  clearlyWorse: boolean;
}

export interface Ranking {
  count: number;
  /** Best first. */
  models: RankedModel[];
}

export interface Comparison extends Ranking {
  task: Task;
  metrics: Metric[];
  rankedBy: Metric;
  duplicateCount: number;
  /** Ranked anew. Null if no test row is a duplicate, or all are. */
  withoutDuplicates: Ranking | null;
  warnings: Warning[];
}

/** All models on one set of rows. */
export interface Scoring {
  models: Pick<RankedModel, 'scores' | 'intervals'>[];
  against(model: number, best: number): ByMetric<AgainstBest | null>;
}

export function rankingMetric(task: Task, rankBy: string = METRICS[task][0]): Metric {
  const metric = METRICS[task].find((name) => name === rankBy);
  if (metric) return metric;
  const fix = `Give --rank-by one of ${METRICS[task].join(', ')}.`;
  throw new InputError('invalid_options', `${quote(rankBy)} is not a metric of ${task}.`, fix);
}

export function checkModels(models: readonly Model<{ length: number }>[], rowCount: number): void {
  if (models.length === 0 || rowCount === 0) {
    throw new InputError(
      'empty_input',
      'There is nothing to compare.',
      'Give test rows and a model or more.',
    );
  }
  for (const [index, { name, predictions }] of models.entries()) {
    requireOnePerRow('prediction', predictions.length, rowCount);
    if (models.findIndex((model) => model.name === name) === index) continue;
    throw new InputError(
      'repeated_model',
      `Two models are called ${quote(name)}.`,
      'Give each its own name.',
    );
  }
}

/** Ranks the models on all rows, and again without the duplicates. `score` is given positions of rows. */
export function compare(
  { task, names, rowCount }: { task: Task; names: readonly string[]; rowCount: number },
  { rankBy, isDuplicate }: CompareOptions,
  score: (rows: Int32Array) => Scoring,
): Comparison {
  const rankedBy = rankingMetric(task, rankBy);
  if (isDuplicate) requireOnePerRow('duplicate flag', isDuplicate.length, rowCount);
  const rows = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++) rows[row] = row;
  const ranking = (kept: Int32Array) => ({ count: kept.length, models: rank(names, score(kept), rankedBy) });
  const all = ranking(rows);

  let fresh = 0;
  for (let row = 0; row < rowCount; row++) if (!isDuplicate?.[row]) rows[fresh++] = row;
  const withoutDuplicates = fresh > 0 && fresh < rowCount ? ranking(rows.subarray(0, fresh)) : null;
  return {
    task,
    metrics: [...METRICS[task]],
    rankedBy,
    ...all,
    duplicateCount: rowCount - fresh,
    withoutDuplicates,
    warnings: rankingWarnings(all, withoutDuplicates, fresh),
  };
}

function rank(names: readonly string[], { models, against }: Scoring, metric: Metric): RankedModel[] {
  // R² falls as MSE rises, and MSE still tells models apart when the target is constant.
  const loss = models.map(({ scores }) =>
    'mse' in scores ? (scores[metric === 'mae' ? 'mae' : 'mse'] as number) : -(scores[metric] as number),
  );
  const order = [...names.keys()].sort((a, b) => loss[a] - loss[b] || compareCodePoints(names[a], names[b]));
  return order.map((model) => {
    const againstBest = model === order[0] ? null : against(model, order[0]);
    const paired = againstBest?.[metric];
    return {
      name: names[model],
      rank: 1 + loss.filter((other) => other < loss[model]).length,
      ...models[model],
      againstBest,
      clearlyWorse: !!paired && (paired.low > 0 || paired.high < 0),
    };
  });
}

/** With fewer rows than this, a percentile bootstrap is too sure of itself. */
const FEWEST_ROWS = 30;

function rankingWarnings(all: Ranking, without: Ranking | null, fresh: number): Warning[] {
  const warnings: Warning[] = [];
  if (all.count < FEWEST_ROWS) {
    const message = `The intervals resample only ${plural(all.count, 'row')}, so they are likely too narrow.`;
    warnings.push({ code: 'narrow_interval', message });
  }
  if (fresh === 0) {
    const message =
      'Every test row duplicates a training row, so no score shows how a model does on new rows.';
    warnings.push({ code: 'all_duplicates', message });
  }
  const best = all.models[0].name;
  if (without && without.models.find(({ name }) => name === best)?.rank !== 1) {
    const other = without.models[0].name;
    warnings.push({
      code: 'duplicates_change_best',
      message: `${quote(best)} leads only with the test rows that duplicate a training row; without them ${quote(other)} does.`,
      details: { best, withoutDuplicates: other },
    });
  }
  return warnings;
}

export function mapMetrics<Name extends Metric, Value>(
  metrics: readonly Name[],
  value: (metric: Name) => Value,
): Record<Name, Value> {
  return Object.fromEntries(metrics.map((metric) => [metric, value(metric)])) as Record<Name, Value>;
}
