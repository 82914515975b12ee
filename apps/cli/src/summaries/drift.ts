import type { AnyDriftFile } from '@chronosplit/workflows/internal';
import type { Workflows } from '../run';
import { table } from './table';

const LATEST_FOLDS = 12;
const MAX_ALERTS = 4;

export function driftSummary(
  result: AnyDriftFile,
  out: string,
  { driftOutline: outline, formatCount, lineageNote, plural, quoteList }: Workflows,
): string {
  const { folds, settings, verdict } = result;
  const columns = outline.foldColumns(result);
  const rows = folds
    .map((fold, index) => [
      outline.foldName(fold),
      ...columns.map(([, cell]) => cell(fold)),
      [...(fold.alerts.length ? ['ALERT'] : []), ...outline.foldNotes(result, fold, index)].join(', '),
    ])
    .slice(-LATEST_FOLDS);
  const alerts = folds.flatMap((fold) => fold.alerts.map(({ message }) => `  ${message}`));
  const marked = [...new Set(folds.flatMap(({ psi }) => psi?.marked ?? []))];
  const moved = [
    ...(folds.some(({ psi }) => psi?.classMixMarked) ? ['the class mix'] : []),
    ...(marked.length ? [quoteList(marked, 5)] : []),
  ];
  return [
    `${plural(folds.length, 'fold')} of ${settings.horizon}, every ${settings.step}, ${outline.describeRun(result)}`,
    outline.describeWindows(result),
    ...(result.lineage ? [`Lineage: ${lineageNote(result)}`] : []),
    '',
    table(`l${'r'.repeat(columns.length)}l`, [['fold', ...columns.map(([title]) => title)], ...rows]),
    ...(rows.length < folds.length
      ? [`  (${plural(folds.length - rows.length, 'earlier fold')} not shown)`]
      : []),
    '',
    ...(verdict ? [`Verdict: ${verdict}. ${outline.describeVerdict(result)}`] : []),
    ...alerts.slice(0, MAX_ALERTS),
    ...(alerts.length > MAX_ALERTS ? [`  and ${formatCount(alerts.length - MAX_ALERTS)} more`] : []),
    ...(moved.length ? [`Moved, by PSI: ${moved.join(', ')}`] : []),
    `Wrote ${['drift.json', ...result.outputs.map(({ name }) => name)].join(', ')} and report.html in ${out}`,
  ].join('\n');
}
