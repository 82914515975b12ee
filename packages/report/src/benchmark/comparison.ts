import type { Comparison, RankedModel, Ranking } from '@chronosplit/benchmark/internal';
import { formatCount, plural } from '@chronosplit/core/internal';
import { intervalChart } from '../charts/rows';
import { capitalize } from '../kit/format';
import type { Content } from '../kit/html';
import { displayName } from '../kit/names';
import { code, facts, note, page, section, tiles, warningsBlock } from '../kit/page';
import { PALETTE } from '../kit/palette';
import { table } from '../kit/table';
import { formatMetric, METRIC_NAMES, verdictOf } from './format';

export function comparisonReport(comparison: Comparison & { snapshot: string; target: string }): string {
  const { task, target, rankedBy, models, count, duplicateCount, withoutDuplicates } = comparison;
  const [best, ...others] = models;
  const interval = best.intervals[rankedBy];
  const close = others.filter(({ clearlyWorse }) => !clearlyWorse).length;
  return page(
    {
      title: 'Model comparison',
      subtitle: `${task} of ${displayName(target)} · ranked by ${METRIC_NAMES[rankedBy]}`,
    },
    tiles([
      {
        label: 'best',
        value: displayName(best.name),
        detail: close > 0 && `${plural(close, 'other')} within noise`,
      },
      {
        label: METRIC_NAMES[rankedBy],
        value: formatMetric(rankedBy, best.scores[rankedBy]),
        detail:
          interval && `${formatMetric(rankedBy, interval.low)} to ${formatMetric(rankedBy, interval.high)}`,
      },
      {
        label: 'test rows',
        value: formatCount(count),
        detail: `${plural(duplicateCount, 'duplicate')} of training rows`,
      },
    ]),
    warningsBlock(comparison.warnings),
    section('All test rows', ranking(comparison, comparison)),
    withoutDuplicates &&
      section(
        'Without duplicates',
        note(`The ${plural(withoutDuplicates.count, 'test row')} that no model could have seen in training.`),
        ranking(withoutDuplicates, comparison),
      ),
    section(
      'Record',
      facts([
        ['Snapshot', code(comparison.snapshot)],
        [
          'Intervals',
          '95%, from a jackknife that leaves out each test row in turn. A difference from the best leaves the same row out of both models, so it can be clear even where their own intervals overlap.',
        ],
        [
          'Worse',
          models.length > 2
            ? `The gap to the best is beyond chance, allowing for every pair among ${models.length} models. The intervals drawn make no such allowance, so one can leave out 0 for a model that is within noise.`
            : 'The gap to the best is beyond chance at the 5% level.',
        ],
      ]),
    ),
  );
}

function ranking({ models }: Ranking, { metrics, rankedBy }: Comparison): Content {
  const label = METRIC_NAMES[rankedBy];
  const shown = [rankedBy, ...metrics.filter((metric) => metric !== rankedBy)];
  const mark = ({ name, againstBest, clearlyWorse }: RankedModel) => ({
    label: name,
    color: !againstBest ? PALETTE.green : clearlyWorse ? PALETTE.red : PALETTE.blue,
  });
  const scores = models.map((model) => ({
    ...mark(model),
    group: label,
    value: model.scores[rankedBy] ?? null,
    interval: model.intervals[rankedBy],
  }));
  const differences = models.slice(1).map((model) => {
    const paired = model.againstBest?.[rankedBy];
    const group = `${label} less that of ${displayName(models[0].name)}`;
    return { ...mark(model), group, value: paired?.difference ?? null, interval: paired };
  });
  return [
    table(
      `rll${'r'.repeat(shown.length)}`,
      ['Rank', 'Model', 'Against the best', ...shown.map((metric) => capitalize(METRIC_NAMES[metric]))],
      models.map((model) => [
        model.rank,
        displayName(model.name),
        verdictOf(model),
        ...shown.map((metric) => formatMetric(metric, model.scores[metric])),
      ]),
    ),
    intervalChart(scores, { format: (value) => formatMetric(rankedBy, value) }),
    differences.length > 0 &&
      intervalChart(differences, { reference: 0, format: (value) => formatMetric(rankedBy, value, true) }),
  ];
}
