import type { DriftFile } from '@chronosplit/workflows';
import type { Workflows } from '../run';
import { table } from './table';

const LATEST_FOLDS = 12;
const MOST_ALERTS = 4;

export function driftSummary(
  result: DriftFile,
  out: string,
  { formatCount, formatShare, plural, quote }: Workflows,
): string {
  const { mode, folds, reference, settings, alertCount } = result;
  const scored = (cells: string[]) => (mode === 'folds-only' ? [] : cells);
  const trained = (cell: string) => (mode === 'frozen' ? [] : [cell]);
  const nameOf = ({ start }: { start: string }) => start.replace('T00:00:00Z', '');
  const header = [
    'fold',
    ...trained('train'),
    'evaluated',
    'users',
    ...scored(['macro F1', 'seen', 'unseen', 'rejected']),
  ];
  const rows = folds.flatMap((fold, index) => {
    if (index !== reference && index < folds.length - LATEST_FOLDS) return [];
    const { overall, seen, unseen } = fold.metrics ?? {};
    const notes = [
      fold.alerts.length && 'ALERT',
      index === reference && 'reference',
      !fold.evaluationCount && 'empty',
      fold.partial && 'partial',
    ];
    const scores = [overall, seen, unseen].map((slice) => slice?.macroF1.toFixed(3) ?? '-');
    return [
      [
        nameOf(fold),
        ...trained(formatCount(fold.trainCount)),
        formatCount(fold.evaluationCount),
        formatCount(fold.users.total),
        ...scored([...scores, overall ? formatShare(overall.rejectRate) : '-']),
        notes.filter(Boolean).join(', '),
      ],
    ];
  });
  const model = result.model === 'baseline' ? 'the built-in baseline' : 'the model';
  const how = {
    retrain: `retraining ${model}`,
    frozen: `with ${model} frozen`,
    'folds-only': 'with no model',
  }[mode];
  const alerts = folds.flatMap((fold) => fold.alerts.map(({ message }) => `  ${nameOf(fold)}  ${message}`));
  const marked = [...new Set(folds.flatMap(({ psi }) => psi?.marked ?? []))].map(quote);
  if (folds.some(({ psi }) => psi?.classMixMarked)) marked.unshift('the class mix');
  const rest = (count: number) => (count > 0 ? ` and ${formatCount(count)} more` : '');
  return [
    `${plural(folds.length, 'fold')} of ${settings.horizon}, every ${settings.step}, ${how}`,
    '',
    table(`l${'r'.repeat(header.length - 1)}l`, [header, ...rows]),
    ...(rows.length < folds.length
      ? [`  (${plural(folds.length - rows.length, 'earlier fold')} not shown)`]
      : []),
    '',
    ...scored([
      alertCount ? `${plural(alertCount, 'alert')}:` : 'No alerts.',
      ...alerts.slice(0, MOST_ALERTS),
    ]),
    ...(alertCount > MOST_ALERTS ? [` ${rest(alertCount - MOST_ALERTS)}`] : []),
    ...(marked.length ? [`PSI above 0.2: ${marked.slice(0, 5).join(', ')}${rest(marked.length - 5)}`] : []),
    `Wrote ${['drift.json', ...result.outputs.map(({ name }) => name)].join(', ')} and report.html in ${out}`,
  ].join('\n');
}
