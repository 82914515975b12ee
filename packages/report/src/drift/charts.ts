import { formatShare, plural } from '@chronosplit/core/internal';
import type {
  CheckCode,
  AnyDriftResult as DriftResult,
  AnyFoldResult as FoldResult,
} from '@chronosplit/drift/internal';
import type { Metric } from '@chronosplit/metrics/internal';
import { type Axis, amountAxis, percentTick, timeAxis } from '../charts/axis';
import { lineChart, type Point, type Series } from '../charts/lines';
import { estimateOf, formatValue, isAmount } from '../evaluation/estimates';
import { capitalize, formatScore } from '../kit/format';
import type { Html } from '../kit/html';
import { PALETTE, SLICE_COLORS } from '../kit/palette';
import { foldName } from './outline';

const timeOf = ({ start }: FoldResult) => 1000 * Date.parse(start);

const MAX_TICKS = 4;

/** Ticks fall on folds, and a margin keeps the first and last off the frame. */
function foldAxis(folds: readonly FoldResult[]): Axis {
  const [first, last] = [timeOf(folds[0]), timeOf(folds[folds.length - 1])];
  const margin = (last - first) / 12;
  const ticked = folds.filter((_, index) => index % Math.ceil(folds.length / MAX_TICKS) === 0);
  return {
    position: timeAxis(first - margin, last + margin).position,
    ticks: ticked.map((fold) => ({ value: timeOf(fold), label: foldName(fold) })),
  };
}

function chart(
  { folds }: DriftResult,
  series: Series[],
  yLabel: string,
  cover: number[],
  tick?: typeof percentTick,
): Html {
  const values = series.flatMap(({ points }) =>
    points.flatMap(({ y, interval }) => [y, interval?.low, interval?.high]),
  );
  return lineChart(series, {
    x: foldAxis(folds),
    y: amountAxis([...cover, ...values.filter((value) => typeof value === 'number')], tick),
    xLabel: 'Start of fold (UTC)',
    yLabel,
  });
}

/** Dots on some folds. The gap after each keeps them from being joined. */
function marks(label: string, color: string, points: Point[], radius: number): Series[] {
  if (points.length === 0) return [];
  return [
    {
      label,
      color,
      points: points.flatMap(({ x, y, title }) => [
        { x, y, title, radius },
        { x, y: null },
      ]),
    },
  ];
}

function scorePoint(fold: FoldResult, slice: 'overall' | 'seen' | 'unseen', metric: Metric): Point {
  const found = fold.metrics?.[slice];
  const { value, interval } = estimateOf(found, metric);
  const title =
    found && `${foldName(fold)}: ${formatValue(metric, value)} on ${plural(found.count, 'window')}`;
  return { x: timeOf(fold), y: value, interval, title: title ?? undefined };
}

/** Values for the y axis to cover. Without them, noise in the third decimal would fill the chart. */
function minimumRange(series: Series[], metric?: Metric): number[] {
  if (metric && isAmount(metric)) return [0];
  const values = series.flatMap(({ points }) => points.flatMap(({ y }) => y ?? []));
  return [Math.max(0, Math.min(...values) - 0.05), Math.min(1, Math.max(...values) + 0.05)];
}

/** A line, with a dot on each fold that is partial, or where `check` gave an alert or a near miss. */
function markedLine({ folds }: DriftResult, line: Series, check: CheckCode): Series[] {
  const where = (keep: (fold: FoldResult) => boolean) =>
    line.points.filter(({ y }, index) => y !== null && keep(folds[index]));
  const has = (list: 'alerts' | 'nearMisses') => (fold: FoldResult) =>
    fold[list].some(({ code }) => code === check);
  return [
    line,
    ...marks('alert', PALETTE.red, where(has('alerts')), 6.5),
    ...marks('near miss', PALETTE.orange, where(has('nearMisses')), 5.5),
    ...marks(
      'partial fold',
      PALETTE.sky,
      where((fold) => fold.partial),
      4,
    ),
  ];
}

export function scoreChart(result: DriftResult, metric: Metric, check: CheckCode): Html {
  const points = result.folds.map((fold) => scorePoint(fold, 'overall', metric));
  const series = markedLine(result, { label: 'measured', color: SLICE_COLORS.overall, points }, check);
  return chart(result, series, capitalize(metric.label), minimumRange(series, metric));
}

export function cohortChart(result: DriftResult, metric: Metric): Html {
  const series = (['seen', 'unseen'] as const).map((slice) => ({
    label: slice,
    color: SLICE_COLORS[slice],
    points: result.folds.map((fold) => scorePoint(fold, slice, metric)),
  }));
  return chart(result, series, capitalize(metric.label), minimumRange(series, metric));
}

export function estimateChart(result: DriftResult): Html {
  const points = result.folds.map((fold) => ({
    x: timeOf(fold),
    y: fold.estimated?.macroF1 ?? null,
    title: `${foldName(fold)}: about ${formatScore(fold.estimated?.macroF1)}`,
  }));
  const line = { label: 'estimated', color: PALETTE.purple, dashed: true, points };
  const series = markedLine(result, line, 'estimated_macro_f1_drop');
  return chart(result, series, 'Estimated macro F1', minimumRange(series));
}

export function rejectChart(result: DriftResult): Html {
  const points = result.folds.map((fold) => ({
    x: timeOf(fold),
    y: fold.rejectRate,
    title: `${foldName(fold)}: ${formatShare(fold.rejectRate ?? 0)}`,
  }));
  const series = markedLine(result, { label: 'all windows', color: PALETTE.ink, points }, 'reject_rate_rise');
  return chart(result, series, 'Reject rate', minimumRange(series), percentTick);
}

function countSeries(
  folds: readonly FoldResult[],
  label: string,
  color: string,
  count: (fold: FoldResult) => number | null,
): Series {
  const title = (fold: FoldResult) => `${foldName(fold)}: ${count(fold)}`;
  return {
    label,
    color,
    points: folds.map((fold) => ({ x: timeOf(fold), y: count(fold), title: title(fold) })),
  };
}

const COUNT_UNITS = [
  [1e6, 'M'],
  [1e3, 'k'],
  [1, ''],
] as const;
function countTick(count: number): string {
  const [size, suffix] = COUNT_UNITS.find(([size]) => count >= size) ?? [1, ''];
  return `${count / size}${suffix}`;
}

export function volumeChart(result: DriftResult): Html {
  const { folds } = result;
  const all = countSeries(folds, 'all', SLICE_COLORS.overall, (fold) => fold.windowCount);
  const where = (keep: (fold: FoldResult) => boolean) => all.points.filter((_, index) => keep(folds[index]));
  const series = [
    ...(folds.some((fold) => fold.unseenCount)
      ? [countSeries(folds, 'unseen', SLICE_COLORS.unseen, (fold) => fold.unseenCount)]
      : []),
    ...(folds.some((fold) => fold.evaluationCount < fold.windowCount)
      ? [countSeries(folds, 'scored against a label', PALETTE.green, (fold) => fold.evaluationCount)]
      : []),
    all,
    ...marks(
      'empty fold',
      PALETTE.grey,
      where((fold) => fold.windowCount === 0),
      6,
    ),
    ...marks(
      'partial fold',
      PALETTE.sky,
      where((fold) => fold.partial),
      4,
    ),
  ];
  return chart(result, series, 'Windows', [0, 5], countTick);
}

export function userChart(result: DriftResult): Html {
  const { folds } = result;
  const active = countSeries(folds, 'active', PALETTE.ink, ({ users }) => users.total);
  const mix = [
    countSeries(folds, 'also in the reference', PALETTE.green, ({ users }) => users.shared),
    countSeries(folds, 'not in the reference', PALETTE.purple, ({ users }) => users.joined),
  ];
  return chart(result, [...(result.reference === null ? [] : mix), active], 'Users', [0, 5], countTick);
}
