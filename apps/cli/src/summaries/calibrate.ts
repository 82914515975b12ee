import { join } from 'node:path';
import type { ApplyResult, CalibrateResult } from '@chronosplit/workflows';
import type { Workflows } from '../run';
import { table } from './table';

const OUTCOMES: Record<keyof CalibrateResult['users'], string> = {
  better: 'own: it did better on their validation windows',
  not_better: 'global: their own did no better on their validation windows',
  too_few_errors: 'global: the model makes too few errors on their calibration windows',
  too_few_validation_classes: 'global: their validation windows have too few classes',
  too_few_windows: 'global: too few training windows',
  too_few_days: 'global: their training windows span too few days',
  too_few_classes: 'global: their training windows have too few classes',
};

const modelName = (model?: string) => (model ? `the ${model} model` : 'the model');

export function calibrationSummary(result: CalibrateResult, out: string, { formatCount }: Workflows): string {
  const { model, method, users, before, after } = result;
  const choices = Object.entries(OUTCOMES).flatMap(([reason, outcome]) => {
    const count = users[reason as keyof typeof users];
    return count ? [[formatCount(count), outcome]] : [];
  });
  const slices = (['overall', 'seen', 'unseen'] as const).flatMap((name) => {
    const change = (metric: 'logLoss' | 'ece' | 'brier') =>
      [before, after].map((evaluation) => evaluation[name]?.calibration[metric]?.toFixed(3)).join(' -> ');
    const slice = before[name];
    return slice ? [[name, formatCount(slice.count), change('logLoss'), change('ece'), change('brier')]] : [];
  });
  return [
    `Calibrated ${modelName(model)} by ${method === 'temperature' ? 'temperature scaling' : 'isotonic regression'}.`,
    table('rl', [['seen users', 'calibrator'], ...choices]),
    table('lrrrr', [['test', 'rows', 'log loss', 'ECE', 'Brier'], ...slices]),
    `Calibrators: ${join(out, 'calibrators.json')}\nReports: ${['before', 'after'].map((name) => join(out, name, 'report.html')).join(', ')}`,
  ].join('\n\n');
}

export function applySummary(
  { model, counts, out }: ApplyResult,
  { formatCount, plural }: Workflows,
): string {
  return `Calibrated ${plural(counts.total, 'row')} of ${modelName(model)} into ${out}: ${formatCount(counts.own)} by their user's own calibrator, ${formatCount(counts.global)} by the global one.`;
}
