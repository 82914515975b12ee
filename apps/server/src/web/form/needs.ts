// Which rows and columns a step needs, said before it is tried.
import type { BenchmarkManifest, Manifest } from '@chronosplit/workflows/internal';
import { count, formatList } from '../format';
import type { Options } from '../state/api';

export type SnapshotManifest = Manifest | BenchmarkManifest;

const GENERAL: Record<string, string> = {
  split:
    'A row for each window or event, with a user and a time. A label or a blocks file too, unless the task is "no label".',
  'benchmark-split': 'A row for each independent case, with the column to predict.',
  evaluate:
    'A true label in each row, and a prediction or a probability for each class. With a snapshot, row_id takes the place of the label.',
  monitor:
    'A time in each row, and a prediction or probabilities. Users, features and labels are used if the log has them.',
  audit:
    'Train and test files with the same columns, among them a user and a time. A snapshot has all that it needs.',
  'calibrate-apply': "A probability for each class, and each row's user or the snapshot that has it.",
};

export function needsOf(
  kind: string,
  snapshot?: SnapshotManifest,
  { split }: Options = {},
): string | undefined {
  if (!snapshot) return GENERAL[kind];
  const counts: Record<string, number> = { ...snapshot.counts };
  const rows = (partition: string) => `the ${count(counts[partition], `${partition} row`)}`;
  const id = snapshot.output.rowIdColumn ?? 'row_id';
  const probabilities = formatList(
    (snapshot.classes ?? []).map((name) => `p_${name}`),
    4,
  );
  const columns = `the columns ${id} and prediction${snapshot.task === 'regression' ? '' : `, or ${id} and ${probabilities}`}`;
  const needs: Record<string, () => string> = {
    evaluate: () => `Predictions for ${rows((split as string) || 'test')}, in ${columns}.`,
    'benchmark-compare': () => `For each model, predictions for exactly ${rows('test')}, in ${columns}.`,
    drift: () =>
      `Predictions for ${rows('validation')} and ${rows('test')}, in ${columns}. The baseline needs no file.`,
    calibrate: () =>
      `Probabilities for ${rows('validation')} and ${rows('test')}, in the columns ${id} and ${probabilities}. With those for ${rows('train')} too, users can get calibrators of their own.`,
  };
  return needs[kind]?.();
}
