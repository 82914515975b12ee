import { formatCount, formatShare, plural } from '@chronosplit/core';
import type { DriftResult, FoldResult } from '@chronosplit/drift';
import { heatMap } from '../charts/heat-map';
import { formatChange, formatScore, NO_VALUE } from '../kit/format';
import { type Content, html } from '../kit/html';
import {
  code,
  columns,
  facts,
  note,
  page,
  panel,
  section,
  table,
  tiles,
  verdict,
  warningsBlock,
} from '../kit/page';
import { changeChart, cohortChart, foldName, scoreChart, userChart, volumeChart } from './charts';

export interface DriftAbout {
  snapshot?: { id: string; policyVersion: string };
  model?: string | null;
}

const MODES = {
  retrain: 'retrained for each fold',
  frozen: "frozen, and scored outside the snapshot's training set",
};
const [MOST_ALERTS, MOST_FEATURES, MOST_COLUMNS] = [12, 20, 40];

export function driftReport(result: DriftResult & DriftAbout): string {
  const { mode, model, settings, snapshot } = result;
  const subtitle =
    mode === 'folds-only'
      ? 'Folds only: no model was scored.'
      : `${model === 'baseline' ? 'The built-in baseline' : 'The model'} was ${MODES[mode]}.`;
  return page(
    { title: 'Drift', subtitle },
    headline(result),
    warningsBlock(result.warnings),
    alertsSection(result),
    mode !== 'folds-only' &&
      section(
        'Scores over time',
        note(
          'Bands are 95% intervals. Alerts look only at users who are also in the reference fold, so a change in who is active can move a line and raise none.',
        ),
        columns(
          panel('Macro F1', scoreChart(result, 'macroF1')),
          panel('Change for the users in the reference', changeChart(result)),
          panel('Seen and unseen users', cohortChart(result)),
          panel('Reject rate', scoreChart(result, 'rejectRate')),
        ),
      ),
    section(
      'Volume and user mix',
      columns(panel('Windows evaluated', volumeChart(result)), panel('Users', userChart(result))),
    ),
    psiSection(result),
    section('Folds', foldsTable(result)),
    section(
      'Settings',
      facts([
        ['Model', model && code(model)],
        ['First fold', `after ${settings.history} of history`],
        ['Step', settings.step],
        ['Horizon', settings.horizon],
        [
          'Training',
          mode === 'frozen' ? null : `${settings.lookback ?? 'all history'}, with a gap of ${settings.gap}`,
        ],
        ['Snapshot', snapshot && code(snapshot.id)],
        ['Policy version', snapshot?.policyVersion],
      ]),
    ),
  );
}

function headline({ mode, folds, reference, alertCount }: DriftResult): Content {
  const count = (keep: (fold: FoldResult) => boolean) => formatCount(folds.filter(keep).length);
  const first = folds.find((fold) => fold.alerts.length);
  const scoreTile = (label: string, fold?: FoldResult) =>
    fold?.metrics
      ? { label, value: formatScore(fold.metrics.overall?.macroF1), detail: `fold of ${foldName(fold)}` }
      : [];
  const alerts = {
    label: 'Alerts',
    value: formatCount(alertCount),
    detail: first && `first in the fold of ${foldName(first)}`,
  };
  const detail = `${count((fold) => fold.evaluationCount === 0)} empty, ${count((fold) => fold.partial)} partial`;
  return tiles(
    [
      mode === 'folds-only' ? [] : alerts,
      { label: 'Folds', value: formatCount(folds.length), detail },
      scoreTile('Reference macro F1', folds[reference ?? -1]),
      scoreTile(
        'Latest full macro F1',
        folds.findLast((fold) => fold.metrics && !fold.partial),
      ),
    ].flat(),
  );
}

function alertsSection({ folds, alertCount }: DriftResult): Content {
  const rows = folds.flatMap((fold) =>
    fold.alerts.map(({ message, interval }) => [
      foldName(fold),
      message,
      `${formatChange(interval.low)} to ${formatChange(interval.high)}`,
    ]),
  );
  return (
    alertCount > 0 &&
    section(
      'Alerts',
      table('llr', ['Fold', 'What changed', '99.5% interval of the change'], rows.slice(0, MOST_ALERTS)),
      alertCount > MOST_ALERTS && note(`The table of folds marks the other ${alertCount - MOST_ALERTS}.`),
    )
  );
}

function psiSection({ folds, features }: DriftResult): Content {
  if (!folds.some((fold) => fold.psi)) return null;
  const lines = features.map(({ name }, index) => ({
    name,
    values: folds.map(
      ({ psi }) => psi && { value: psi.features[index], isMarked: psi.marked.includes(name) },
    ),
  }));
  // A handful of windows has a high PSI in everything, so each fold counts by its size.
  const weight = ({ values }: (typeof lines)[number]) =>
    values.reduce((sum, cell, index) => sum + (cell?.value ?? 0) * folds[index].evaluationCount, 0);
  const ranked = lines.map((line) => ({ ...line, weight: weight(line) })).sort((a, b) => b.weight - a.weight);
  const classMix = folds.map(({ psi }) => psi && { value: psi.classMix, isMarked: psi.classMixMarked });
  const shown = [{ name: '(class mix)', values: classMix }, ...ranked.slice(0, MOST_FEATURES)];
  const merged = Math.ceil(folds.length / MOST_COLUMNS);
  const heads = folds.filter((_, index) => index % merged === 0);
  const marked = new Set(folds.flatMap(({ psi }) => psi?.marked ?? [])).size;
  return section(
    'Population stability (PSI)',
    note(
      'How far each distribution is from the reference fold. Dark cells, with a *, are above 0.2; blank ones are empty folds. PSI raises no alert, and runs high in small folds. ',
      features.length > 0 && `${formatCount(marked)} of ${plural(features.length, 'feature')} passed 0.2. `,
      features.length > MOST_FEATURES &&
        `The ${MOST_FEATURES} that moved most are shown; drift.json has all. `,
      merged > 1 && `Each column is the highest of ${merged} folds.`,
    ),
    heatMap({
      rows: shown.map(({ name }) => name),
      columns: heads.map((fold) => `${foldName(fold)}${fold.partial ? ' partial' : ''}`),
      rowTitle: features.length > 1 ? 'Feature' : '',
      columnTitle: 'Fold',
      cell(row, column) {
        const cells = shown[row].values
          .slice(column * merged, (column + 1) * merged)
          .flatMap((cell) => cell ?? []);
        if (cells.length === 0) return null;
        const { value, isMarked } = cells.reduce((a, b) => (b.value > a.value ? b : a));
        const text = `${value.toFixed(value < 10 ? 2 : 1)}${isMarked ? '*' : ''}`;
        return {
          level: isMarked ? 0.72 + 0.2 * value : 2 * value,
          text,
          title: `${foldName(heads[column])}: ${text}`,
        };
      },
    }),
  );
}

function foldsTable({ folds, reference, mode }: DriftResult): Content {
  const scored = (cells: Content[]) => (mode === 'folds-only' ? [] : cells);
  const trained = (cell: Content) => (mode === 'frozen' ? [] : [cell]);
  const header = [
    'Start',
    ...trained('Trained on'),
    'Evaluated',
    'Users',
    ...scored(['Macro F1', 'Seen', 'Unseen', 'Change', 'Rejected']),
  ];
  const rows = folds.map((fold, index) => {
    const { overall, seen, unseen } = fold.metrics ?? {};
    const notes = [
      index === reference && 'reference',
      fold.evaluationCount === 0 && 'empty',
      fold.partial && 'partial',
    ];
    return [
      foldName(fold),
      ...trained(formatCount(fold.trainCount)),
      formatCount(fold.evaluationCount),
      formatCount(fold.users.total),
      ...scored([
        ...[overall, seen, unseen].map((slice) => formatScore(slice?.macroF1)),
        formatChange(fold.change?.difference.macroF1),
        overall ? formatShare(overall.rejectRate) : NO_VALUE,
      ]),
      html`${fold.alerts.length > 0 && verdict(false, 'alert')} ${notes.filter(Boolean).join(', ')}`,
    ];
  });
  return table(`l${'r'.repeat(header.length - 1)}l`, [...header, ''], rows);
}
