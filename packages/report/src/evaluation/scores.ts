import { formatCount } from '@chronosplit/core/internal';
import {
  type AnyEvaluation,
  type Evaluation,
  hasInterval,
  type Metric,
  type Slice,
  valueIn,
} from '@chronosplit/metrics/internal';
import type { Content, Html } from '../kit/html';
import { displayName } from '../kit/names';
import { code, columns, note, panel, section, verdict } from '../kit/page';
import { table } from '../kit/table';
import { describeUnits, formatValue, whyNoInterval } from './estimates';
import { metricCharts, titleOf } from './metric-charts';
import type { Outline, ShownSlice } from './outline';

export function gateSection({ gates }: Pick<AnyEvaluation, 'gates'>): Content {
  const rows = gates.map(({ gate, value, passed }) => [
    code(displayName(gate)),
    // Three decimals could round a failing value onto its bound.
    value === null ? 'no value' : String(Number(value.toPrecision(10))),
    verdict(passed),
  ]);
  return gates.length > 0 && section('Gates', table('lrr', ['Gate', 'Value', 'Result'], rows));
}

export function scoreSection(evaluation: AnyEvaluation, { metrics, named }: Outline): Html {
  const units = named.flatMap(({ label, own: { intervals } }) =>
    intervals ? describeUnits(intervals) + (named.length > 1 ? ` for ${label}` : '') : [],
  );
  // An evaluation without a task is from the release that used a bootstrap.
  const method = evaluation.task
    ? 'jackknife intervals, from leaving out in turn each of'
    : 'intervals from resampling';
  const sentences = [
    (evaluation.seen || evaluation.unseen) &&
      'Seen users had windows in training; unseen users are new to the model.',
    evaluation.afterTraining && 'After training means the windows that start after every training window.',
    units.length > 0 && `Bars are 95% ${method} ${units.join(', ')}.`,
    named.length > 1 && 'Each chart has its own axis.',
    ...whyNoInterval(named, metrics, named[0]),
  ];
  const withoutIntervals = metrics.filter(
    (metric) => !hasInterval(metric) && valueIn(named[0].own, metric) !== null,
  );
  return section(
    'Scores',
    note(sentences.filter(Boolean).join(' ')),
    metricCharts(metrics, named, 'own'),
    columns(
      evaluation.task !== 'regression' && acceptedPanel(evaluation, metrics, named),
      withoutIntervals.length > 0 &&
        panel(
          'Probabilities (lower is better; no intervals)',
          bySlice(
            named,
            withoutIntervals.map((metric) => [
              titleOf(metric),
              ({ own }) => formatValue(metric, valueIn(own, metric)),
            ]),
          ),
        ),
    ),
  );
}

type Line = [title: string, cell: (slice: ShownSlice) => string];

/** A table with a column for each slice. */
function bySlice(slices: readonly ShownSlice[], lines: readonly Line[], corner = ''): Html {
  return table(
    `l${'r'.repeat(slices.length)}`,
    [corner, ...slices.map(({ label }) => label)],
    lines.map(([title, cell]) => [title, ...slices.map(cell)]),
  );
}

function acceptedPanel({ overall }: Evaluation, metrics: Metric[], slices: ShownSlice[]): Html {
  const accepted = ({ own }: ShownSlice) => (own as Slice).accepted;
  const scores = metrics
    .filter(({ name }) => overall && name in overall.accepted)
    .map(
      (metric): Line => [titleOf(metric), (slice) => formatValue(metric, valueIn(accepted(slice), metric))],
    );
  return panel(
    'Among rows not rejected',
    bySlice(slices, [
      ['Rows', (slice) => formatCount(accepted(slice).count)],
      ['Out of', ({ count }) => formatCount(count)],
      ...scores,
    ]),
  );
}

export function differenceSection({ metrics, named }: Outline, otherName: string): Content {
  if (!named[0].difference) return null;
  const pairs = metrics.map(
    (metric): Line => [
      titleOf(metric),
      ({ own, other }) => [own, other].map((side) => formatValue(metric, valueIn(side, metric))).join(' / '),
    ],
  );
  return section(
    `Against ${otherName}`,
    note(
      'This model less the other, on the same rows, with paired 95% intervals. An interval that covers 0 does not show a difference.',
    ),
    metricCharts(metrics, named, 'difference'),
    bySlice(named, pairs, 'This / other'),
  );
}
