import { formatCount } from '@chronosplit/core/internal';
import { hasInterval, metricNamed } from '@chronosplit/metrics/internal';
import type { RecordedCalibrators, RecordedEvaluation } from '@chronosplit/snapshot/internal';
import {
  describeUnits,
  estimateOf,
  formatInterval,
  formatValue,
  whyNoInterval,
} from '../evaluation/estimates';
import { titleOf } from '../evaluation/metric-charts';
import { type Outline, outlineOf } from '../evaluation/outline';
import { gateSection } from '../evaluation/scores';
import { estimateCell } from '../evaluation/slices';
import { formatScore } from '../kit/format';
import type { Content, Html } from '../kit/html';
import { displayName, quoteName } from '../kit/names';
import { columns, note, panel, section, type Tile } from '../kit/page';
import { table } from '../kit/table';

/** A record keeps each slice in the layout of `metrics.json`, so it is shown by the same rules. */
export const outlineOfRecorded = ({ worstSlices, ...evaluation }: RecordedEvaluation): Outline =>
  outlineOf({ ...evaluation, slices: worstSlices } as unknown as Parameters<typeof outlineOf>[0]);

export function scoreTiles(evaluation: RecordedEvaluation): Tile[] {
  const { headline, named } = outlineOfRecorded(evaluation);
  const [leading] = headline;
  return named.map(({ label, color, own }) => {
    const { value, interval } = estimateOf(own, leading);
    const detail = interval ? formatInterval(leading, interval) : 'no interval';
    return { label: `${leading.label}, ${label}`, value: formatValue(leading, value), detail, color };
  });
}

export function scoreSections(evaluation: RecordedEvaluation): Content {
  const outline = outlineOfRecorded(evaluation);
  return [gateSection(evaluation), scoreSection(evaluation, outline), weakestSection(evaluation, outline)];
}

function scoreSection({ split, unseen, positive }: RecordedEvaluation, { metrics, named }: Outline): Html {
  const units = named.flatMap(({ label, own }) =>
    own.intervals ? `${describeUnits(own.intervals)} for ${label}` : [],
  );
  const sentences = [
    'Seen users had windows in training; unseen users are new to the model.',
    !unseen && 'No unseen user was scored, so nothing here tells how it does for new users.',
    positive !== undefined && `The positive class is ${quoteName(positive)}.`,
    units.length > 0 && `Under each score is its 95% interval, from ${units.join(', ')}.`,
    ...whyNoInterval(named, metrics.filter(hasInterval), named[0]),
  ];
  return section(
    `Scores on the ${split} set`,
    note(sentences.filter(Boolean).join(' ')),
    table(
      `l${'r'.repeat(named.length)}`,
      ['', ...named.map(({ label }) => label)],
      [
        ['Rows', ...named.map(({ count }) => formatCount(count))],
        ...metrics.map((metric) => [titleOf(metric), ...named.map(({ own }) => estimateCell(own, metric))]),
      ],
    ),
  );
}

function weakestSection({ task, worstClasses, worstUsers }: RecordedEvaluation, outline: Outline): Html {
  const [leading] = outline.headline;
  const ofUsers = metricNamed(task === 'regression' ? 'mae' : 'macroF1');
  const classRows = worstClasses.map(({ label, support, precision, recall, f1 }) => [
    displayName(label),
    formatCount(support),
    ...[precision, recall, f1].map(formatScore),
  ]);
  const userRows = worstUsers.map(({ user, unseen, count, mae, macroF1 }) => [
    displayName(user),
    unseen ? 'unseen' : 'seen',
    formatCount(count),
    formatValue(ofUsers, mae ?? macroF1),
  ]);
  return section(
    'Where it does worst',
    note(
      'Worst first. Among many slices some look bad by chance, most of all those with few rows.',
      outline.columns.length === 0 && ' The evaluation was not sliced by any column.',
    ),
    columns(
      outline.columns.map(({ column, slices }) =>
        panel(
          `By ${displayName(column)}`,
          table(
            'lrr',
            ['Value', 'Rows', titleOf(leading)],
            slices.map(({ label, count, own }) => [
              displayName(label),
              formatCount(count),
              estimateCell(own, leading),
            ]),
          ),
        ),
      ),
      classRows.length > 0 &&
        panel('Classes', table('lrrrr', ['Class', 'Rows', 'Precision', 'Recall', 'F1'], classRows)),
      userRows.length > 0 &&
        panel('Users', table('llrr', ['User', 'Cohort', 'Rows', titleOf(ofUsers)], userRows)),
    ),
  );
}

export function calibratorSection({ method, before, after }: RecordedCalibrators): Html {
  const rows = (['logLoss', 'ece', 'brier', 'macroF1'] as const).map((name) => [
    titleOf(metricNamed(name)),
    ...[before, after].map((scores) => formatScore(scores?.[name])),
  ]);
  return section(
    'Calibration',
    note(
      `By the method ${method}.`,
      after && ' Scores are of the test set; lower is better for all but macro F1.',
    ),
    after && table('lrr', ['', 'Before', 'After'], rows),
  );
}
