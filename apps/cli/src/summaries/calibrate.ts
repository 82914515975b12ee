import { join } from 'node:path';
import type { ApplyResult, CalibrateResult } from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { flagOf } from '../spelling';
import { table } from './table';

const modelName = (model?: string) => (model ? `the ${model} model` : 'the model');

export function calibrationSummary(
  result: CalibrateResult,
  out: string,
  { calibrationOutline, describeLineage, formatCount }: Workflows,
): string {
  const { method, global, choices, slices } = calibrationOutline(result);
  const scores = slices.map(({ label, count, headline }) => [
    label,
    formatCount(count),
    ...headline.map(({ before, after }) => `${before} -> ${after}`),
  ]);
  const metrics = slices[0]?.headline.map(({ metric }) => metric.label);
  return [
    `Calibrated ${modelName(result.model)} by ${method}.\n${global}\nLineage: ${describeLineage(result, flagOf)}`,
    table('rl', [['seen users', 'calibrator'], ...choices]),
    metrics ? table('lrrrrr', [['test', 'rows', ...metrics], ...scores]) : 'No test row was scored.',
    `Calibrators: ${join(out, 'calibrators.json')}\nReport: ${join(out, 'report.html')}`,
  ].join('\n\n');
}

export function applySummary(
  { model, counts, out }: ApplyResult,
  { formatCount, plural }: Workflows,
): string {
  return `Calibrated ${plural(counts.total, 'row')} of ${modelName(model)} into ${out}: ${formatCount(counts.own)} by their user's own calibrator, ${formatCount(counts.global)} by the global one.`;
}
