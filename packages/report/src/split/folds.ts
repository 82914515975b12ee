import { formatCount, plural, type Task } from '@chronosplit/core/internal';
import type { FoldSide, SplitSettings, TuningSummary } from '@chronosplit/split/internal';
import { barChart } from '../charts/rows';
import { code, facts, legend, note, page, section, tiles, warningsBlock } from '../kit/page';
import { SPLIT_COLORS } from '../kit/palette';
import { table } from '../kit/table';
import { formatMinute } from './contents';

export interface ReportedFolds extends TuningSummary {
  snapshot: { id: string; policyVersion: string };
  task: Task;
  settings: { count: number } & Pick<SplitSettings, 'strategy' | 'boundary' | 'gap'>;
  /** The snapshot's test rows, which are in no fold. */
  testCount: number;
}

const SIDES = [
  { name: 'train', label: 'trains on', color: SPLIT_COLORS.train },
  { name: 'evaluate', label: 'evaluates', color: SPLIT_COLORS.validation },
] as const;

export function foldsReport({
  snapshot,
  settings,
  folds,
  tuningCount,
  testCount,
  warnings,
}: ReportedFolds): string {
  const bars = folds.map((fold) => ({
    label: `fold ${fold.index}`,
    text: SIDES.map(({ name }) => formatCount(fold[name].count)).join(' + '),
    bars: SIDES.map(({ name, color }) => ({ value: fold[name].count, color })),
  }));
  const size = ({ count, users }: FoldSide) => [formatCount(count), formatCount(users)];
  const rows = folds.map(({ index, train, evaluate }) => [
    `fold ${index}`,
    ...size(train),
    ...size(evaluate),
    formatCount(evaluate.unseenCount),
    formatMinute(evaluate.timeRange?.start),
    formatMinute(evaluate.timeRange?.end),
  ]);
  const subtitle = [
    `${plural(settings.count, 'fold')}, policy ${snapshot.policyVersion}, snapshot `,
    code(snapshot.id.slice(0, 12)),
  ];
  return page(
    { title: 'Tuning folds', subtitle },
    tiles([
      { label: 'folds', value: formatCount(settings.count), detail: 'in order of time' },
      { label: 'rows to tune on', value: formatCount(tuningCount), detail: 'train and validation' },
      { label: 'test rows', value: formatCount(testCount), detail: 'in no fold', color: SPLIT_COLORS.test },
    ]),
    warningsBlock(warnings),
    section(
      'Folds',
      legend(SIDES),
      barChart(bars, { stacked: true }),
      table('lrrrrrrr', ['', 'Trains on', 'Users', 'Evaluates', 'Users', 'Unseen', 'From (UTC)', 'To'], rows),
      note(
        'Unseen rows belong to a user with no training row in that fold. The times are those of the evaluated rows.',
      ),
    ),
    section(
      'How they are cut',
      facts([
        ['Cuts', settings.strategy === 'global-time' ? 'the same times for all users' : 'each user’s own'],
        ['Boundary', settings.boundary],
        ['Gap', settings.gap],
        ['Training rows of fold k', code('train_from <= k < train_until')],
        ['Evaluated rows', code('evaluate_from <= k < evaluate_until')],
      ]),
      note('These are columns of folds.parquet, which joins the snapshot’s rows on row_id.'),
    ),
  );
}
