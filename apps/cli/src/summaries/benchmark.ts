import { join } from 'node:path';
import type { BenchmarkComparison, BenchmarkManifest, Ranking } from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { table, wrappedTable } from './table';

const MAX_CLASSES = 12;

export function benchmarkSummary(manifest: BenchmarkManifest, out: string, workflows: Workflows): string {
  const { formatCount, formatShare, plural, quote } = workflows;
  const { counts, ratios, task, target, stratified, seed, duplicateTestCount } = manifest;
  const sides = (['train', 'test'] as const).map((side) => [
    side,
    formatCount(counts[side]),
    formatShare(ratios[side]),
  ]);
  if (counts.excluded) sides.push(['excluded', formatCount(counts.excluded)]);
  const classes = manifest.classDistribution ?? [];
  const isCut = classes.length > MAX_CLASSES;
  const shown = isCut ? [...classes].sort((a, b) => b.train - a.train).slice(0, MAX_CLASSES) : classes;
  const classRows = shown.map(({ label, train, trainShare, test }) => [
    label,
    formatCount(train),
    formatShare(trainShare),
    formatCount(test),
  ]);
  if (isCut) classRows.push([`and ${formatCount(classes.length - shown.length)} more`]);
  return [
    `Split ${plural(counts.total, 'row')} for ${task} of ${quote(target)}: ${stratified ? 'stratified' : 'plain'} shuffle, seed ${seed}.`,
    table('lrr', sides),
    classes.length > 0 && table('lrrr', [['class', 'train', 'share', 'test'], ...classRows]),
    `Test rows that duplicate a training row: ${formatCount(duplicateTestCount ?? 0)}\nSnapshot ${manifest.id.slice(0, 12)}: see ${join(out, 'report.html')}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function comparisonSummary(
  comparison: BenchmarkComparison,
  out: string,
  workflows: Workflows,
): string {
  const { formatMetric, METRIC_NAMES, plural, verdictOf } = workflows;
  const { metrics, rankedBy, models, count, duplicateCount, withoutDuplicates } = comparison;
  const others = metrics.filter((metric) => metric !== rankedBy);
  const signed = (value: number) => formatMetric(rankedBy, value, true);
  const ranked = ({ models }: Ranking) => [
    table('rlrll', [
      ['', 'model', METRIC_NAMES[rankedBy], '', 'less the best (95% interval)'],
      ...models.map((model) => {
        const paired = model.againstBest?.[rankedBy];
        return [
          String(model.rank),
          model.name,
          formatMetric(rankedBy, model.scores[rankedBy]),
          verdictOf(model),
          paired ? `${signed(paired.difference)} (${signed(paired.low)} to ${signed(paired.high)})` : '',
        ];
      }),
    ]),
    wrappedTable(
      ['model', ...models.map(({ name }) => name)],
      others.map((metric) => [
        METRIC_NAMES[metric],
        ...models.map(({ scores }) => formatMetric(metric, scores[metric])),
      ]),
      'r',
    ),
  ];
  return [
    `Ranked ${plural(models.length, 'model')} by ${METRIC_NAMES[rankedBy]} on ${plural(count, 'test row')}.`,
    ...ranked(comparison),
    ...(withoutDuplicates
      ? [`Without ${plural(duplicateCount, 'duplicate')} of training rows:`, ...ranked(withoutDuplicates)]
      : []),
    ...(models.length > 2
      ? [
          `"worse" allows for comparing ${models.length} models, so it takes more than an interval that leaves out 0.`,
        ]
      : []),
    `See ${join(out, 'report.html')}`,
  ].join('\n\n');
}
