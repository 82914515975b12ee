import { formatCount } from '@chronosplit/core/internal';
import { type Metric, valueIn } from '@chronosplit/metrics/internal';
import { type Content, type Html, html } from '../kit/html';
import { displayName } from '../kit/names';
import { columns, note, panel, section } from '../kit/page';
import { table } from '../kit/table';
import { estimateOf, formatInterval, formatValue, whyNoInterval } from './estimates';
import { metricChart, titleOf } from './metric-charts';
import { comparedMetric, type Outline, type Scored, type SlicedColumn } from './outline';

const MAX_SLICES = 15;

/** A section for each column that the scores are sliced by. */
export const sliceSections = (outline: Outline): Content =>
  outline.columns.map((column) => sliceSection(column, outline));

function sliceSection({ column, slices, byDifference }: SlicedColumn, outline: Outline): Html {
  const { headline, named } = outline;
  const [[leading], [overall], compared] = [headline, named, comparedMetric(outline)];
  const shown = slices.slice(0, MAX_SLICES);
  const behind = byDifference.slice(0, MAX_SLICES);
  const unranked = slices.filter(({ own }) => valueIn(own, leading) === null).length;
  const sentences = [
    shown.length < slices.length &&
      `The worst ${shown.length} of ${formatCount(slices.length)} slices; metrics.json has them all. Among so many, some look bad by chance.`,
    `The vertical line is the overall ${leading.label}.`,
    unranked > 0 &&
      `${titleOf(leading)} has no value in ${formatCount(unranked)} of the slices, which have only one class; they rank last.`,
    ...whyNoInterval([...shown, ...behind], headline, overall),
  ];
  const rows = shown.map(({ label, count, own, difference }) => [
    displayName(label),
    formatCount(count),
    ...headline.map((metric) => estimateCell(own, metric)),
    ...(compared ? [estimateCell(difference, compared, true)] : []),
  ]);
  const header = [displayName(column), 'Rows', ...headline.map(titleOf)];
  if (compared) header.push(`${titleOf(compared)} less the other's`);
  return section(
    `By ${displayName(column)}, worst first`,
    note(sentences.filter(Boolean).join(' ')),
    columns(
      panel(titleOf(leading), metricChart(leading, shown, 'own', valueIn(overall.own, leading) ?? undefined)),
      compared &&
        behind.length > 0 &&
        panel(
          `${titleOf(compared)} less the other model's, worst first`,
          metricChart(compared, behind, 'difference'),
        ),
    ),
    table(`l${'r'.repeat(header.length - 1)}`, header, rows),
  );
}

export function estimateCell(slice: Scored | null | undefined, metric: Metric, signed = false): Html {
  const { value, interval } = estimateOf(slice, metric);
  return html`${formatValue(metric, value, signed)}${interval && html`<small>${formatInterval(metric, interval, signed)}</small>`}`;
}
