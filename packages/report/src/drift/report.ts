import { formatCount, plural } from '@chronosplit/core/internal';
import type { AnyDriftResult, AnyFoldResult } from '@chronosplit/drift/internal';
import { valueIn } from '@chronosplit/metrics/internal';
import { formatValue } from '../evaluation/estimates';
import { capitalize, formatScore } from '../kit/format';
import { type Content, html } from '../kit/html';
import {
  code,
  columns,
  facts,
  note,
  page,
  panel,
  section,
  type Tile,
  tiles,
  verdict,
  warningsBlock,
} from '../kit/page';
import { table } from '../kit/table';
import { cohortChart, estimateChart, rejectChart, scoreChart, userChart, volumeChart } from './charts';
import {
  describeRun,
  describeVerdict,
  describeWindows,
  foldColumns,
  foldName,
  foldNotes,
  hasCohorts,
  watchedMetrics,
} from './outline';
import { psiSection } from './stability';

export interface DriftAbout {
  snapshot?: { id: string; policyVersion: string };
  /** The files of a log. */
  inputs?: readonly { name: string }[];
  model?: string | null;
  lineageNote?: string;
}

const MAX_ALERTS = 12;

export function driftReport(result: AnyDriftResult & DriftAbout): string {
  const { mode, model, settings, snapshot, inputs, folds } = result;
  const subtitle = `${plural(folds.length, 'fold')} of ${settings.horizon}, ${describeRun(result)}.`;
  return page(
    { title: mode === 'log' ? 'Monitoring' : 'Drift', subtitle },
    result.verdict &&
      html`<p>${verdict(result.verdict === 'clear', result.verdict)} ${describeVerdict(result)}</p>`,
    headline(result),
    warningsBlock(result.warnings.filter((warning) => warning.code !== 'unconfirmed_change')),
    findingsSection('Alerts', folds, 'alerts'),
    findingsSection(
      'Near misses',
      folds,
      'nearMisses',
      'These are large enough to matter, but may be chance. See whether they last.',
    ),
    measuredSection(result),
    withoutLabelsSection(result),
    section(
      'Volume and user mix',
      note(describeWindows(result)),
      columns(
        panel('Windows', volumeChart(result)),
        folds.some(({ users }) => users.total > 1) && panel('Users', userChart(result)),
      ),
    ),
    psiSection(result),
    section('Folds', foldsTable(result)),
    section(
      'Settings',
      facts([
        ['Model', model && code(model)],
        ['Log', inputs && `${inputs[0].name}${inputs.length > 1 ? ` and ${inputs.length - 1} more` : ''}`],
        ['First fold', mode === 'log' ? null : `after ${settings.history} of history`],
        ['Step', settings.step],
        ['Horizon', settings.horizon],
        [
          'Training',
          mode === 'frozen' || mode === 'log'
            ? null
            : `${settings.lookback ?? 'all history'}, with a gap of ${settings.gap}`,
        ],
        ['Alerts from', settings.alertsFrom],
        ['Lineage', result.lineageNote],
        ['Snapshot', snapshot && code(snapshot.id)],
        ['Policy version', snapshot?.policyVersion],
      ]),
    ),
  );
}

/** Each score is from the latest full fold that had enough rows for its check. */
function headline(result: AnyDriftResult): Content {
  const { folds } = result;
  const count = (keep: (fold: AnyFoldResult) => boolean) => formatCount(folds.filter(keep).length);
  const latestWith = (check: AnyFoldResult['checks'][number]) =>
    folds.findLast((fold) => !fold.partial && fold.checks.includes(check));
  const measured = watchedMetrics(result).flatMap((metric): Tile[] => {
    const fold = latestWith(metric.check);
    if (!fold) return [];
    const value = formatValue(metric, valueIn(fold.metrics?.overall, metric));
    return [{ label: `Latest measured ${metric.label}`, value, detail: `fold of ${foldName(fold)}` }];
  });
  const estimated = latestWith('estimated_macro_f1_drop');
  const detail = `${count((fold) => fold.checks.length > 0)} checked, ${count((fold) => fold.windowCount === 0)} empty, ${count((fold) => fold.partial)} partial`;
  return tiles([
    { label: 'Folds', value: formatCount(folds.length), detail },
    ...measured,
    ...(estimated
      ? [
          {
            label: 'Latest estimated macro F1',
            value: formatScore(estimated.estimated?.macroF1),
            detail: `fold of ${foldName(estimated)}, ${estimated.estimated?.calibrationRows ? 'calibrated' : 'not calibrated'}`,
          },
        ]
      : []),
  ]);
}

function findingsSection(
  title: string,
  folds: readonly AnyFoldResult[],
  list: 'alerts' | 'nearMisses',
  about?: string,
): Content {
  const rows = folds.flatMap((fold) => fold[list].map(({ message }) => [foldName(fold), message]));
  // Keeps the earliest and the latest, which show when the change began and whether it lasts.
  const shown = rows.length > MAX_ALERTS ? rows.toSpliced(MAX_ALERTS / 2, rows.length - MAX_ALERTS) : rows;
  return (
    rows.length > 0 &&
    section(
      title,
      about && note(about),
      table('ll', ['Fold', 'What changed'], shown),
      rows.length > shown.length &&
        note(`These are the first and the last of ${formatCount(rows.length)}; drift.json has all.`),
    )
  );
}

function measuredSection(result: AnyDriftResult): Content {
  const metrics = watchedMetrics(result);
  return (
    metrics.length > 0 &&
    section(
      'Measured against labels',
      note(
        'Bands are 95% intervals. Alerts compare each user with themselves, so a change in who is active can move a line and raise none.',
      ),
      columns(
        metrics.map((metric) => panel(capitalize(metric.label), scoreChart(result, metric, metric.check))),
        hasCohorts(result) && panel('Seen and unseen users', cohortChart(result, metrics[0])),
      ),
    )
  );
}

function withoutLabelsSection(result: AnyDriftResult): Content {
  const { folds } = result;
  const estimates = folds.flatMap(({ estimated }) => estimated ?? []);
  const rejects = folds.some(({ rejectRate }) => rejectRate !== null);
  const raw = estimates.filter(({ calibrationRows }) => calibrationRows === 0).length;
  return (
    rejects &&
    section(
      'Without labels',
      estimates.length > 0 &&
        note(
          'The estimate is the score expected from the model’s probabilities, once calibrated on earlier labels. It is not a measurement, and cannot see a change in what the features mean. ',
          raw > 0 &&
            `In ${plural(raw, 'fold')} too few labels came before, so an overconfident model looks better than it is.`,
        ),
      columns(
        estimates.length > 0 && panel('Estimated macro F1', estimateChart(result)),
        panel('Reject rate', rejectChart(result)),
      ),
    )
  );
}

function foldsTable(result: AnyDriftResult): Content {
  const all = foldColumns(result);
  const rows = result.folds.map((fold, index) => {
    const notes = foldNotes(result, fold, index).join(', ');
    return [
      [
        foldName(fold),
        fold.alerts.length > 0 && [' ', verdict(false, 'alert')],
        notes && html`<small>${notes}</small>`,
      ],
      ...all.map(([, cell]) => cell(fold)),
    ];
  });
  return table(`l${'r'.repeat(all.length)}`, ['Start', ...all.map(([title]) => capitalize(title))], rows);
}
