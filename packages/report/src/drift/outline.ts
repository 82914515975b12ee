// The formatted summary of a drift or monitoring run, shared by the report and the CLI.
import { formatCount, formatShare, plural, quoteList } from '@chronosplit/core/internal';
import type { AnyDriftResult, AnyFoldResult, CheckCode } from '@chronosplit/drift/internal';
import { type Metric, type MetricName, metricNamed, valueIn } from '@chronosplit/metrics/internal';
import { formatValue } from '../evaluation/estimates';
import { formatScore, NO_VALUE } from '../kit/format';

export const foldName = ({ start }: Pick<AnyFoldResult, 'start'>): string =>
  start
    .replace('T00:00:00Z', '')
    .replace(/:00Z$|Z$/, '')
    .replace('T', ' ');

const CHECK_NAMES: Record<CheckCode, string> = {
  feature_missing: 'missing cells',
  feature_constant: 'constant features',
  feature_stuck: 'stuck features',
  output_missing: 'missing predictions',
  output_constant: 'constant output',
  macro_f1_drop: 'macro F1',
  roc_auc_drop: 'ROC AUC',
  mae_rise: 'MAE',
  estimated_macro_f1_drop: 'estimated macro F1',
  reject_rate_rise: 'reject rate',
};

/** The measured scores that alerts watch, the main one first. None without labels. */
export function watchedMetrics({ task, folds }: AnyDriftResult): (Metric & { check: CheckCode })[] {
  const watch = (name: MetricName, check: CheckCode) => ({ ...metricNamed(name), check });
  if (!folds.some(({ metrics }) => metrics)) return [];
  if (task === 'regression') return [watch('mae', 'mae_rise')];
  const isRanked = folds.some(
    ({ metrics }) => (metrics?.overall as { rocAuc?: number } | undefined)?.rocAuc != null,
  );
  return [...(isRanked ? [watch('rocAuc', 'roc_auc_drop')] : []), watch('macroF1', 'macro_f1_drop')];
}

export function describeVerdict({ verdict, folds, latest, alertCount }: AnyDriftResult): string {
  const alerting = folds.filter(({ alerts }) => alerts.length > 0);
  if (verdict === 'alert')
    return `${plural(alertCount, 'alert')} in ${plural(alerting.length, 'fold')}, the first in that of ${foldName(alerting[0])}.`;
  if (latest === null) return 'Nothing was checked.';
  const fold = folds[latest];
  if (verdict === 'untested') return `No check could be made of the fold of ${foldName(fold)}.`;
  const checks = fold.checks.map((code) => CHECK_NAMES[code]).join(', ');
  const moved = fold.psi?.marked ?? [];
  const note = moved.length ? ` PSI marks ${quoteList(moved)} as moved, which alone raises no alert.` : '';
  return `No alerts. The fold of ${foldName(fold)} passed these checks: ${checks}.${note}`;
}

export function describeWindows({ windows }: AnyDriftResult): string {
  const { total, inFolds, unlabelled, history, trained, betweenFolds, dropped } = windows;
  const parts = [
    [history, 'before the first fold'],
    [trained, 'trained on'],
    [betweenFolds, 'between folds'],
    [dropped, 'invalid or out of range'],
  ] as const;
  const others = parts.flatMap(([count, where]) => (count ? `${formatCount(count)} ${where}` : []));
  const inside = `${formatCount(inFolds)} in folds${unlabelled ? ` (${formatCount(unlabelled)} without a label)` : ''}`;
  return `${plural(total, 'window')}: ${[inside, ...others].join(', ')}.`;
}

export function describeRun({ mode, model }: AnyDriftResult & { model?: string | null }): string {
  const name = model === 'baseline' ? 'the built-in baseline' : 'the model';
  return {
    retrain: `retraining ${name}`,
    frozen: `with ${name} frozen`,
    'folds-only': 'with no model',
    log: 'from the log of a deployed model',
  }[mode];
}

export function foldNotes({ reference }: AnyDriftResult, fold: AnyFoldResult, index: number): string[] {
  return [
    fold.nearMisses.length > 0 && fold.alerts.length === 0 && 'near miss',
    index === reference && 'reference',
    fold.windowCount === 0 && 'empty',
    fold.partial && 'partial',
  ].filter((text) => text !== false);
}

export const hasCohorts = ({ folds }: AnyDriftResult) => folds.some(({ metrics }) => metrics?.unseen);

type Column = [title: string, cell: (fold: AnyFoldResult) => string];

/** The columns of the table of folds, without those that are empty in this run. */
export function foldColumns(result: AnyDriftResult): Column[] {
  const { folds, mode } = result;
  const metrics = watchedMetrics(result);
  const share = (value: number | null) => (value === null ? NO_VALUE : formatShare(value));
  const score = (title: string, slice: 'overall' | 'seen' | 'unseen', metric = metrics[0]): Column => [
    title,
    (fold) => formatValue(metric, valueIn(fold.metrics?.[slice], metric)),
  ];
  const only = (isShown: boolean, ...shown: Column[]) => (isShown ? shown : []);
  return [
    ...only(mode === 'retrain' || mode === 'folds-only', ['train', (fold) => formatCount(fold.trainCount)]),
    ['windows', (fold) => formatCount(fold.windowCount)],
    ...only(result.windows.unlabelled > 0, ['labelled', (fold) => share(fold.labelled)]),
    ['users', (fold) => formatCount(fold.users.total)],
    // The main metric comes last, beside its seen and unseen values.
    ...metrics.map((metric) => score(metric.label, 'overall', metric)).reverse(),
    ...(hasCohorts(result) ? (['seen', 'unseen'] as const).map((slice) => score(slice, slice)) : []),
    ...only(
      folds.some(({ estimated }) => estimated),
      ['estimated F1', (fold) => formatScore(fold.estimated?.macroF1)],
    ),
    ...only(
      folds.some(({ rejectRate }) => rejectRate !== null),
      ['rejected', (fold) => share(fold.rejectRate)],
    ),
    ...only(mode !== 'folds-only', ['checks', (fold) => formatCount(fold.checks.length)]),
  ];
}
