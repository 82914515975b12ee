import { formatCount, formatShare, plural } from '@chronosplit/core/internal';
import { type Evaluation, metricsOfTask, type Slice, valueIn } from '@chronosplit/metrics/internal';
import { heatMap } from '../charts/heat-map';
import { meter } from '../charts/rows';
import { formatScore } from '../kit/format';
import type { Html } from '../kit/html';
import { Lowest, largest, sum } from '../kit/lists';
import { displayName } from '../kit/names';
import { columns, note, panel, section } from '../kit/page';
import { SLICE_COLORS } from '../kit/palette';
import { table } from '../kit/table';
import { cohorts } from './cohorts';
import { titleOf } from './metric-charts';

const MAX_LISTED = 30;
const MAX_MAPPED = 30;
const MAX_SIDE_BY_SIDE = 5;
const MAX_MISTAKES = 10;
const MAX_COLUMN_NAME = 24;

export function classSection(evaluation: Evaluation, { perClass }: Slice): Html {
  const slices = cohorts(evaluation).filter(({ label }) => label !== 'overall');
  const metrics = metricsOfTask('classification').filter((metric) =>
    perClass.some((scores) => valueIn(scores, metric) !== null),
  );
  const codes = perClass.map((_, code) => code);
  const isCut = codes.length > MAX_LISTED;
  // A class with no F1 has no rows, so it sorts after the best.
  const f1 = (code: number) => perClass[code].f1 ?? 2;
  if (isCut) codes.sort((a, b) => f1(a) - f1(b) || perClass[b].support - perClass[a].support);
  const rows = codes.slice(0, MAX_LISTED).map((code) => {
    const { label, support, precision, recall, f1 } = perClass[code];
    return [
      displayName(label),
      formatCount(support),
      formatScore(precision),
      formatScore(recall),
      meter(f1, SLICE_COLORS.overall),
      ...slices.map(({ slice, color }) => meter(slice.perClass[code].f1, color)),
      ...metrics.map((metric) => formatScore(valueIn(perClass[code], metric))),
    ];
  });
  const header = [
    'Class',
    'Rows',
    'Precision',
    'Recall',
    'F1',
    ...slices.map(({ label }) => `F1 ${label}`),
    ...metrics.map(titleOf),
  ];
  return section(
    'Classes',
    isCut &&
      note(
        `The ${MAX_LISTED} of ${formatCount(codes.length)} classes with the lowest F1. metrics.json has them all.`,
      ),
    table(`l${'r'.repeat(header.length - 1)}`, header, rows),
  );
}

export function confusionSection(evaluation: Evaluation, overall: Slice): Html {
  const { classes } = evaluation;
  const supports = overall.perClass.map(({ support }) => support);
  const shown = largest(supports, MAX_MAPPED);
  const draw = (slice: Slice) => confusionMap(classes, slice, shown, sum(overall.abstentions) > 0);
  const slices = cohorts(evaluation);
  return section(
    'Confusion',
    note(
      'Each cell is a share of its true class, in a stronger colour for more. Point at one for its count.',
      sum(overall.abstentions) > 0 && ' The last column holds abstentions.',
      shown.length < classes.length &&
        ` These are the ${shown.length} largest of ${formatCount(classes.length)} classes.`,
    ),
    slices.length > 1 && classes.length <= MAX_SIDE_BY_SIDE
      ? columns(slices.map(({ label, slice }) => panel(label, draw(slice))))
      : draw(overall),
    classes.length > MAX_SIDE_BY_SIDE && mistakes(classes, overall),
  );
}

function confusionMap(classes: string[], slice: Slice, shown: number[], hasAbstentions: boolean): Html {
  const { confusion, abstentions, perClass } = slice;
  // Long names do not fit above a column, so the columns take their rows' numbers.
  const isNumbered = shown.some((code) => classes[code].length > MAX_COLUMN_NAME);
  const outcomes = shown.map((predicted, i) => ({
    label: isNumbered ? String(i + 1) : classes[predicted],
    count: (truth: number) => confusion[truth][predicted],
  }));
  if (shown.length < classes.length) {
    outcomes.push({
      label: `(${plural(classes.length - shown.length, 'other')})`,
      count: (truth) => sum(confusion[truth]) - sum(shown.map((predicted) => confusion[truth][predicted])),
    });
  }
  if (hasAbstentions) outcomes.push({ label: '(none)', count: (truth) => abstentions[truth] });
  return heatMap({
    rows: shown.map((truth, i) => (isNumbered ? `${i + 1}. ${classes[truth]}` : classes[truth])),
    columns: outcomes.map(({ label }) => label),
    rowTitle: 'True',
    columnTitle: isNumbered ? 'Predicted, by row number' : 'Predicted',
    cell(row, column) {
      const count = outcomes[column].count(shown[row]);
      if (count === 0) return null;
      const { support } = perClass[shown[row]];
      const share = count / support;
      return {
        // The root keeps small confusions visible beside a strong diagonal.
        level: Math.sqrt(share),
        text: wholePercent(share),
        title: `${formatCount(count)} of ${formatCount(support)}`,
      };
    },
  });
}

function wholePercent(share: number): string {
  if (share < 0.01) return '<1%';
  return share > 0.99 && share < 1 ? '>99%' : `${Math.round(100 * share)}%`;
}

function mistakes(classes: string[], { confusion, perClass }: Slice): Html | null {
  const worst = new Lowest<{ truth: number; predicted: number; count: number }>(
    MAX_MISTAKES,
    (a, b) => b.count - a.count,
  );
  confusion.forEach((counts, truth) => {
    counts.forEach((count, predicted) => {
      if (count > 0 && predicted !== truth) worst.add({ truth, predicted, count });
    });
  });
  const rows = worst.items.map(({ truth, predicted, count }) => [
    displayName(classes[truth]),
    displayName(classes[predicted]),
    formatCount(count),
    formatShare(count / perClass[truth].support),
  ]);
  if (rows.length === 0) return null;
  return panel(
    'Most frequent mistakes',
    table('llrr', ['True', 'Predicted', 'Rows', 'Of the true class'], rows),
  );
}
