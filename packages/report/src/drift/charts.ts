import { formatShare, plural } from '@chronosplit/core';
import type { DriftResult, FoldResult } from '@chronosplit/drift';
import type { SliceName } from '@chronosplit/metrics';
import { type Axis, linearAxis, percentTick, timeAxis } from '../charts/axis';
import { lineChart, type Point, type Series } from '../charts/lines';
import { formatScore } from '../kit/format';
import type { Html } from '../kit/html';
import { PALETTE, SLICE_COLORS } from '../kit/palette';

type Score = 'macroF1' | 'rejectRate';
const SCORES = {
  macroF1: { name: 'Macro F1', alert: 'macro_f1_drop', format: formatScore, tick: undefined },
  rejectRate: { name: 'Reject rate', alert: 'reject_rate_rise', format: formatShare, tick: percentTick },
};

const timeOf = ({ start }: FoldResult) => 1000 * Date.parse(start);
export const foldName = ({ start }: FoldResult): string =>
  start
    .replace('T00:00:00Z', '')
    .replace(/:00Z$|Z$/, '')
    .replace('T', ' ');

const MOST_TICKS = 4;

/** Ticks fall on folds, and a margin keeps the first and last off the frame. */
function foldAxis(folds: readonly FoldResult[]): Axis {
  const [first, last] = [timeOf(folds[0]), timeOf(folds[folds.length - 1])];
  const margin = (last - first) / 12;
  const ticked = folds.filter((_, index) => index % Math.ceil(folds.length / MOST_TICKS) === 0);
  return {
    position: timeAxis(first - margin, last + margin).position,
    ticks: ticked.map((fold) => ({ value: timeOf(fold), label: foldName(fold) })),
  };
}

function chart(
  { folds, reference }: DriftResult,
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
    y: linearAxis([...cover, ...values], tick),
    xLabel: 'Start of fold (UTC)',
    yLabel,
    guides: reference === null ? [] : [{ x: timeOf(folds[reference]), label: 'reference' }],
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

function scorePoint(fold: FoldResult, slice: Exclude<SliceName, 'afterTraining'>, score: Score): Point {
  const found = fold.metrics?.[slice];
  const title =
    found && `${foldName(fold)}: ${SCORES[score].format(found[score])} on ${plural(found.count, 'window')}`;
  return {
    x: timeOf(fold),
    y: found?.[score] ?? null,
    interval: found?.intervals?.[score],
    title: title ?? undefined,
  };
}

/** Without a least range, noise in the third decimal would fill the chart. */
function leastRange(series: Series[]): number[] {
  const values = series.flatMap(({ points }) => points.flatMap(({ y }) => y ?? []));
  return [Math.max(0, Math.min(...values) - 0.05), Math.min(1, Math.max(...values) + 0.05)];
}

export function scoreChart(result: DriftResult, score: Score): Html {
  const { name, alert, tick } = SCORES[score];
  const points = (keep: (fold: FoldResult) => boolean) =>
    result.folds.filter(keep).map((fold) => scorePoint(fold, 'overall', score));
  const series = [
    { label: 'all users', color: SLICE_COLORS.overall, points: points(() => true) },
    ...marks(
      'alert',
      PALETTE.red,
      points((fold) => fold.alerts.some(({ code }) => code === alert)),
      6.5,
    ),
    ...marks(
      'partial fold',
      PALETTE.sky,
      points((fold) => fold.partial && fold.metrics !== null),
      4,
    ),
  ];
  return chart(result, series, name, leastRange(series), tick);
}

export function cohortChart(result: DriftResult): Html {
  const series = (['seen', 'unseen'] as const).map((slice) => ({
    label: slice,
    color: SLICE_COLORS[slice],
    points: result.folds.map((fold) => scorePoint(fold, slice, 'macroF1')),
  }));
  return chart(result, series, 'Macro F1', leastRange(series));
}

/** What alerts are judged on. */
export function changeChart(result: DriftResult): Html {
  const points = result.folds.map((fold, index) => ({
    x: timeOf(fold),
    y: index === result.reference ? 0 : (fold.change?.difference.macroF1 ?? null),
    interval: index === result.reference ? { low: 0, high: 0 } : fold.change?.intervals.macroF1,
    title: `${foldName(fold)}: ${plural(fold.change?.sharedUsers ?? fold.users.total, 'user')}`,
  }));
  const alerts = points.filter((_, index) =>
    result.folds[index].alerts.some(({ code }) => code === 'macro_f1_drop'),
  );
  const series = [
    { label: 'change', color: PALETTE.ink, points },
    ...marks('alert', PALETTE.red, alerts, 6.5),
  ];
  return chart(result, series, 'Change in macro F1', [-0.05, 0.05]);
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
  const all = countSeries(folds, 'all users', SLICE_COLORS.overall, (fold) => fold.evaluationCount);
  const where = (keep: (fold: FoldResult) => boolean) => all.points.filter((_, index) => keep(folds[index]));
  const series = [
    countSeries(folds, 'unseen', SLICE_COLORS.unseen, (fold) => fold.unseenCount),
    all,
    ...marks(
      'empty fold',
      PALETTE.grey,
      where((fold) => fold.evaluationCount === 0),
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
