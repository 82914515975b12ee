import { formatShare } from '@chronosplit/core/internal';
import type { Evaluation, Slice, ThresholdPoint } from '@chronosplit/metrics/internal';
import { linearAxis, percentTick } from '../charts/axis';
import { lineChart, type Series } from '../charts/lines';
import type { Content, Html } from '../kit/html';
import { quoteName } from '../kit/names';
import { columns, note, panel, section } from '../kit/page';
import { table } from '../kit/table';
import { cohorts } from './cohorts';

/** The table has the highest threshold that reaches each of these. */
const RECALLS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.99];

/** Of two classes: the ROC and precision-recall curves, and what some thresholds would do. */
export function thresholdSection(evaluation: Evaluation, overall: Slice): Content {
  const { positive } = evaluation;
  if (positive === undefined) return null;
  const title = `Detecting ${quoteName(positive)}`;
  if (!overall.thresholds?.length) {
    const why = 'ROC AUC, average precision and their curves need probabilities, and rows of both classes.';
    return section(title, note(why));
  }
  const curves = (trace: (points: ThresholdPoint[]) => number[][]): Series[] =>
    cohorts(evaluation).flatMap(({ label, color, slice: { thresholds } }) =>
      thresholds?.length
        ? { label, color, points: trace(thresholds).map(([x, y]) => ({ x, y, radius: 0 })) }
        : [],
    );
  const roc = curves((points) => [[0, 0], ...points.map((point) => [point.falsePositiveRate, point.recall])]);
  // Steps, as in average precision: a straight line between two points would flatter the model.
  const precision = curves((points) =>
    points.flatMap((point, i) => [
      [points[i - 1]?.recall ?? 0, point.precision],
      [point.recall, point.precision],
    ]),
  );
  const positives = overall.perClass.find(({ label }) => label === positive)?.support ?? 0;
  const prevalence = positives / overall.count;
  const share = linearAxis([0, 1], percentTick);
  const axes = { x: share, y: share, hasLegend: cohorts(evaluation).length > 1 };
  return section(
    title,
    columns(
      panel(
        'ROC curve',
        note('Guessing gives the diagonal.'),
        lineChart(roc, { ...axes, xLabel: 'False positive rate', yLabel: 'Recall', guides: [{}] }),
      ),
      panel(
        'Precision against recall',
        note(`Guessing gives the dashed line: ${formatShare(prevalence)} of the rows are positive.`),
        lineChart(precision, { ...axes, xLabel: 'Recall', yLabel: 'Precision', guides: [{ y: prevalence }] }),
      ),
    ),
    panel(
      'Thresholds',
      note(
        'What flagging every row with at least this probability would do, overall. A threshold chosen on these rows may do worse on new ones.',
      ),
      thresholdTable(overall.thresholds),
    ),
  );
}

function thresholdTable(points: ThresholdPoint[]): Html {
  const chosen = new Set(RECALLS.map((recall) => points.findIndex((point) => point.recall >= recall)));
  const rows = [...chosen].map((i) => {
    const { threshold, flagged, recall, precision, falsePositiveRate } = points[i];
    return [
      roundDown(threshold, points[i + 1]?.threshold),
      ...[flagged, recall, precision, falsePositiveRate].map((share) => formatShare(share)),
    ];
  });
  return table('lrrrr', ['Threshold', 'Rows flagged', 'Recall', 'Precision', 'False positive rate'], rows);
}

/** Rounding up would miss the rows that have this very score. Enough digits stay to keep it above `next`. */
function roundDown(threshold: number, next = -1): string {
  for (let digits = 4; digits < 16; digits++) {
    const nearest = Number(threshold.toPrecision(digits));
    const lastDigit = 10 ** (Math.floor(Math.log10(threshold)) - digits + 1);
    const rounded = nearest <= threshold ? nearest : Number((nearest - lastDigit).toPrecision(digits));
    if (rounded > next) return String(rounded);
  }
  return String(threshold);
}
