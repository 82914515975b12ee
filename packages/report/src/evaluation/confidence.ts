import { formatShare, plural } from '@chronosplit/core/internal';
import type { Evaluation, Slice } from '@chronosplit/metrics/internal';
import { linearAxis, percentTick } from '../charts/axis';
import { lineChart } from '../charts/lines';
import type { Html } from '../kit/html';
import { columns, legend, note, panel, section } from '../kit/page';
import { cohorts } from './cohorts';

export function confidenceSection(evaluation: Evaluation): Html {
  if (!evaluation.overall?.rejectCurve) {
    return section(
      'Confidence',
      note(
        'The predictions have no confidences or probabilities, so there is no reliability diagram or reject curve.',
      ),
    );
  }
  return section('Confidence', confidenceCharts(cohorts(evaluation), evaluation.rejectThreshold));
}

/** The reliability diagram and the reject curves, with a colour for each slice. */
export function confidenceCharts(
  slices: readonly { label: string; color: string; slice: Slice }[],
  rejectThreshold: number,
): Html {
  const axes = { x: linearAxis([0, 1]), y: linearAxis([0, 1], percentTick) };
  const reliability = slices.map(({ label, color, slice }) => ({
    label,
    color,
    points: (slice.calibration.curve ?? []).map(({ count, meanConfidence, accuracy }) => ({
      x: meanConfidence ?? 0,
      y: accuracy,
      radius: 2 + 8 * Math.sqrt(count / slice.count),
      title: `${plural(count, 'row')}, ${formatShare(accuracy ?? 0)} correct`,
    })),
  }));
  const rejection = slices.flatMap(({ label, color, slice }) =>
    (['rejectRate', 'accuracy'] as const).map((measure) => ({
      label: measure === 'accuracy' ? `${label} accuracy` : label,
      color,
      dashed: measure === 'accuracy',
      points: (slice.rejectCurve ?? []).map((point) => ({
        x: point.threshold,
        y: point[measure],
        radius: 0,
      })),
    })),
  );
  return columns(
    panel(
      'Reliability',
      note('Dots under the diagonal are overconfident. Larger dots hold more rows.'),
      slices.length === 1 && legend(slices),
      lineChart(reliability, { ...axes, xLabel: 'Mean confidence', yLabel: 'Accuracy', guides: [{}] }),
    ),
    panel(
      'Reject rate against threshold',
      note('Dashed curves are the accuracy of the rows that remain.'),
      lineChart(rejection, {
        ...axes,
        xLabel: 'Confidence threshold',
        yLabel: 'Share of rows',
        guides: [{ x: rejectThreshold, label: `in use: ${rejectThreshold}` }],
      }),
    ),
  );
}
