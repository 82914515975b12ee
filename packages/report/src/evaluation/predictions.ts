import { formatCount } from '@chronosplit/core/internal';
import type { RegressionEvaluation } from '@chronosplit/metrics/internal';
import { amountAxis } from '../charts/axis';
import { lineChart, type Series } from '../charts/lines';
import type { Content } from '../kit/html';
import { columns, note, panel, section } from '../kit/page';
import { PALETTE } from '../kit/palette';

/** Of a regression: its sample of rows, as predictions against truths and as errors against predictions. */
export function predictionSection({ sample, overall }: RegressionEvaluation): Content {
  if (!overall || sample.length === 0) return null;
  const radius = sample.length > 200 ? 2 : 3.5;
  const dots = (pairs: number[][]): Series[] => [
    {
      label: 'rows',
      color: PALETTE.blue,
      scattered: true,
      points: pairs.map(([x, y]) => ({ x, y, radius })),
    },
  ];
  const errors = sample.map(([truth, prediction]) => [prediction, prediction - truth]);
  // One axis for both, so that the diagonal is where they agree.
  const values = amountAxis(sample.flat());
  return section(
    'Predictions',
    sample.length < overall.count &&
      note(
        `A sample of ${formatCount(sample.length)} distinct pairs from the ${formatCount(overall.count)} rows. It may miss the largest errors.`,
      ),
    columns(
      panel(
        'Predicted against true',
        note('Dots above the diagonal are predicted too high.'),
        lineChart(dots(sample), { x: values, y: values, xLabel: 'True', yLabel: 'Predicted', guides: [{}] }),
      ),
      panel(
        'Error against predicted',
        note('A slope or a bend is an error that the model could learn.'),
        lineChart(dots(errors), {
          x: amountAxis(errors.map(([prediction]) => prediction)),
          y: amountAxis([0, ...errors.map(([, error]) => error)]),
          xLabel: 'Predicted',
          yLabel: 'Predicted less true',
          guides: [{ y: 0 }],
        }),
      ),
    ),
  );
}
