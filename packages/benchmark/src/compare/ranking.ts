import {
  compareCodePoints,
  InputError,
  MISSING,
  msg,
  option,
  plural,
  quote,
  type TextColumn,
  type Warning,
} from '@chronosplit/core/internal';
import {
  badness,
  countRows,
  hasInterval,
  type Interval,
  type MetricName,
  type ModelValues,
  metricNamed,
  metricsOfTask,
  OVERALL,
  rangeOfDifference,
  type SliceScores,
  sliceReader,
  studentQuantile,
  takeLabels,
  takeModel,
  toInterval,
} from '@chronosplit/metrics/internal';
import { requireOnePerRow } from '../split-columns';
import type { Task } from '../task';

export type Metric = MetricName;

/** These rank by default: accuracy would let a model win by ignoring the rare classes. */
const USUAL_METRIC: Record<Task, Metric> = { classification: 'macroF1', regression: 'r2' };

/** Leaves out the reject rate, as a benchmark rejects nothing, and bias, as a model can be unbiased and useless. */
function metricsToRank(task: Task): Metric[] {
  const names = metricsOfTask(task)
    .filter((metric) => hasInterval(metric) && metric.name !== 'rejectRate' && metric.direction !== 'zero')
    .map(({ name }) => name as Metric);
  return [...new Set([USUAL_METRIC[task], ...names])];
}

/** No class is the empty text, so with this reject label nothing is rejected. */
const NO_REJECT_LABEL = '';

export type ByMetric<Value> = Partial<Record<Metric, Value>>;

export interface Model<Predictions> {
  name: string;
  /** One for each test row, in the order of the truth. */
  predictions: Predictions;
}

export interface CompareOptions {
  rankBy?: Metric;
  /** Of two classes, the one whose ROC AUC and average precision count. Default: the last. */
  positive?: string;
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
  /** R² is null for a single row, and ROC AUC without probabilities. */
  scores: ByMetric<number | null>;
  /** 95% jackknife intervals of the scores. */
  intervals: ByMetric<Interval | null>;
  /** Null for the best. */
  againstBest: ByMetric<AgainstBest | null> | null;
  /** Whether its gap to the best is beyond chance, allowing for the number of models. */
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

export function rankingMetric(task: Task, rankBy: string = USUAL_METRIC[task]): Metric {
  const metric = metricsToRank(task).find((name) => name === rankBy);
  if (metric) return metric;
  const fix = msg`Give ${option('rankBy')} one of ${metricsToRank(task).join(', ')}.`;
  throw new InputError('invalid_options', `${quote(rankBy)} is not a metric of ${task}.`, fix);
}

/**
 * Ranks models on all rows, and again without the duplicates. The truth is classes, or a regression's numbers.
 * An error about a model has its name as its `file`.
 */
export function rankModels(
  truth: TextColumn | Float64Array,
  models: readonly Model<ModelValues>[],
  options: CompareOptions = {},
): Comparison {
  const { isDuplicate, positive } = options;
  const task = truth instanceof Float64Array ? 'regression' : 'classification';
  const rankedBy = rankingMetric(task, options.rankBy);
  const rowCount = checkRows(truth, models);
  if (isDuplicate) requireOnePerRow('duplicate flag', isDuplicate.length, rowCount);
  const warnings = new Map<string, Warning>();
  const score = (rows?: Int32Array) =>
    models.map(({ name, predictions }) => {
      try {
        const label = rows ? takeLabels(truth, rows) : truth;
        const settings = { positive, rejectLabel: NO_REJECT_LABEL, isPaired: true };
        const counted = countRows({ label }, rows ? takeModel(predictions, rows) : predictions, settings);
        for (const warning of counted.warnings) warnings.set(warning.message, warning);
        return { name, scores: sliceReader(counted.counts)(OVERALL) as SliceScores };
      } catch (error) {
        throw error instanceof InputError ? error.at({ file: name }) : error;
      }
    });

  const scored = score();
  const lacking = scored.find(
    ({ scores }) =>
      metricNamed(rankedBy).statistic === 'ranks' && scores.value(metricNamed(rankedBy)) === null,
  );
  if (lacking) {
    const fix = msg`Give every model its probabilities, as p_<class> or with ${option('probabilities')}, or rank by another metric.`;
    throw new InputError(
      'invalid_options',
      `${rankedBy} needs probabilities and test rows of two classes, which ${quote(lacking.name)} lacks.`,
      fix,
    );
  }
  const metrics = metricsToRank(task).filter(
    (name) =>
      metricNamed(name).statistic !== 'ranks' ||
      scored.some(({ scores }) => scores.value(metricNamed(name)) !== null),
  );
  const all = { count: rowCount, models: rank(scored, metrics, rankedBy) };
  const fresh = new Int32Array(rowCount).map((_, row) => row).filter((row) => !isDuplicate?.[row]);
  const hasBoth = fresh.length > 0 && fresh.length < rowCount;
  const withoutDuplicates = hasBoth
    ? { count: fresh.length, models: rank(score(fresh), metrics, rankedBy) }
    : null;
  return {
    task,
    metrics,
    rankedBy,
    ...all,
    duplicateCount: rowCount - fresh.length,
    withoutDuplicates,
    warnings: [
      ...warnings.values(),
      ...models.flatMap(emptyPredictions),
      ...rankingWarnings(all, withoutDuplicates, fresh.length),
    ],
  };
}

/** Gives the number of rows. */
function checkRows(truth: TextColumn | Float64Array, models: readonly Model<ModelValues>[]): number {
  const { length } = truth instanceof Float64Array ? truth : truth.codes;
  if (models.length === 0 || length === 0) {
    throw new InputError(
      'empty_input',
      'There is nothing to compare.',
      'Give test rows and a model or more.',
    );
  }
  for (const [index, { name, predictions }] of models.entries()) {
    const { prediction, quantity, probabilities } = predictions;
    requireOnePerRow('prediction', (prediction ?? quantity ?? probabilities[0]).length, length);
    if (models.findIndex((model) => model.name === name) === index) continue;
    throw new InputError(
      'repeated_model',
      `Two models are called ${quote(name)}.`,
      'Give each its own name.',
    );
  }
  const rowId = truth instanceof Float64Array ? -1 : truth.codes.indexOf(MISSING);
  if (rowId < 0) return length;
  throw new InputError('missing_target', 'This row has no true class.', 'Leave it out.', { rowId });
}

function rank(
  models: readonly { name: string; scores: SliceScores }[],
  metrics: Metric[],
  rankedBy: Metric,
): RankedModel[] {
  // R² falls as MSE rises, and MSE still tells models apart when the target is constant.
  const deciding = metricNamed(rankedBy === 'r2' ? 'mse' : rankedBy);
  const lossOf = (scores: SliceScores) => {
    const value = scores.value(deciding);
    return value === null ? Number.MAX_VALUE : badness(deciding, value);
  };
  const ordered = models.toSorted(
    (a, b) => lossOf(a.scores) - lossOf(b.scores) || compareCodePoints(a.name, b.name),
  );
  const best = ordered[0].scores;
  // A Bonferroni correction: any model could have led and any other trailed it, so each such pair gets a share of the
  // 5%.
  const level = 1 - 0.05 / Math.max(2, models.length * (models.length - 1));
  const each = <Value>(value: (metric: ReturnType<typeof metricNamed>) => Value): ByMetric<Value> =>
    Object.fromEntries(metrics.map((name) => [name, value(metricNamed(name))]));

  return ordered.map(({ name, scores }) => {
    const uncertainties = scores === best ? {} : each((metric) => scores.uncertaintyAgainst(best, metric));
    const againstBest = each((metric) => {
      const [own, leading] = [scores.value(metric), best.value(metric)];
      const difference = own === null || leading === null ? null : own - leading;
      const interval = toInterval(
        difference,
        uncertainties[metric.name as Metric] ?? null,
        rangeOfDifference(metric.range),
      );
      return interval && { difference: difference as number, ...interval };
    });
    const gap = Math.abs(againstBest[rankedBy]?.difference ?? 0);
    const ofGap = uncertainties[rankedBy];
    return {
      name,
      rank: 1 + models.filter((other) => lossOf(other.scores) < lossOf(scores)).length,
      scores: each((metric) => scores.value(metric)),
      intervals: each((metric) => scores.interval(metric)),
      againstBest: scores === best ? null : againstBest,
      clearlyWorse: !!ofGap && gap > studentQuantile(level, ofGap.units - 1) * ofGap.standardError,
    };
  });
}

function emptyPredictions({
  name,
  predictions: { prediction = new Int32Array(0) },
}: Model<ModelValues>): Warning[] {
  let count = 0;
  for (let row = 0; row < prediction.length; row++) if (prediction[row] === MISSING) count++;
  if (count === 0) return [];
  const message = `${quote(name)} has ${plural(count, 'empty prediction')}, counted as wrong.`;
  return [{ code: 'empty_predictions', message, details: { model: name, count } }];
}

/** With fewer rows than this, a few of them decide an interval's width. */
const MIN_ROWS = 30;

function rankingWarnings(all: Ranking, without: Ranking | null, fresh: number): Warning[] {
  const warnings: Warning[] = [];
  if (all.count < MIN_ROWS) {
    const message = `The intervals rest on only ${plural(all.count, 'row')}, so they may be too narrow.`;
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
