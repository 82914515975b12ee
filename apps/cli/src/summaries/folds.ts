import { join } from 'node:path';
import type { FoldsFile } from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { minute } from './split';
import { table } from './table';

export function foldsSummary(
  { snapshot, folds, tuningCount, testCount }: FoldsFile,
  out: string,
  { formatCount, plural }: Pick<Workflows, 'formatCount' | 'plural'>,
): string {
  const rows = folds.map(({ index, train, evaluate }) => [
    ...[index, train.count, evaluate.count, evaluate.users].map(formatCount),
    minute(evaluate.timeRange?.start),
    minute(evaluate.timeRange?.end),
  ]);
  return [
    `Cut ${plural(tuningCount, 'train and validation row')} of snapshot ${snapshot.id.slice(0, 12)} into ${plural(folds.length, 'fold')}, leaving out its ${plural(testCount, 'test row')}`,
    table('rrrrll', [['fold', 'trains on', 'evaluates', 'of users', 'from (UTC)', 'to'], ...rows]),
    `  In ${join(out, 'folds.parquet')}, fold k trains on a row if train_from <= k < train_until,\n  and evaluates it if evaluate_from <= k < evaluate_until.`,
  ].join('\n\n');
}
