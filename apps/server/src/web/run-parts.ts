import type { Change, SnapshotDiff } from '@chronosplit/workflows/internal';
import type { Run } from '../resources';
import { call } from './client';
import { type Child, card, element, formatFigure, link, notice, quiet, table } from './dom';

export function runName({ kind, title }: Run): string {
  return `${kind[0].toUpperCase()}${kind.slice(1).replace('-', ' ')} · ${title}`;
}

export function statusBadge({ status, passed }: Run): HTMLElement {
  const tones = { queued: '', running: 'busy', done: 'good', failed: 'bad', cancelled: '' };
  const [tone, text] = passed === false ? ['warn', 'check failed'] : [tones[status], status];
  return element('span', { className: `badge ${tone}` }, text);
}

const shown = (value: unknown) => (typeof value === 'string' ? value : JSON.stringify(value ?? null));

export function diffCards({
  windows,
  policy,
  settings,
  users,
  classes,
  sameAssignments,
}: SnapshotDiff): Child[] {
  const splits = Object.keys(windows.moves) as (keyof typeof windows.moves)[];
  const moves = [
    ...splits.map((from) => [
      from,
      ...[...splits.map((to) => windows.moves[from][to]), windows.removed[from]].map(formatFigure),
    ]),
    ['(new)', ...splits.map((to) => formatFigure(windows.added[to])), ''],
  ];
  const changed = ({ name, from, to }: Change) => [name, shown(from), shown(to)];
  const named = Object.entries({ users, 'held-out users': users.heldOut, classes })
    .filter(([, { added, removed }]) => added.length + removed.length > 0)
    .map(([name, { added, removed }]) => [`${name} only here`, removed.join(', '), added.join(', ')]);
  const changes = [...policy.map(changed), ...settings.map(changed), ...named];
  return [
    sameAssignments && notice('good', 'Both snapshots put every window in the same partition.'),
    card('Where the windows went', table(['Earlier ↓ Later →', ...splits, '(gone)'], moves)),
    card(
      'What changed',
      changes.length ? table(['', 'Earlier', 'Later'], changes) : quiet('No setting, user or class.'),
    ),
  ];
}

/** Runs side by side: their figures, then the options in which they differ. */
export async function compareView(ids: string[]): Promise<Child[]> {
  const runs = await Promise.all(ids.map((id) => call<Run>(`runs/${id}`)));
  const namesIn = (part: 'figures' | 'options') => [
    ...new Set(runs.flatMap((run) => Object.keys(run[part] ?? {}))),
  ];
  const figures = namesIn('figures').map((name) => [
    name,
    ...runs.map((run) => formatFigure(run.figures?.[name])),
  ]);
  const options = namesIn('options')
    .map((name) => [name, ...runs.map((run) => shown(run.options[name] ?? '–'))])
    .filter(([, ...values]) => new Set(values).size > 1);
  const titles = ['', ...runs.map(runName)];
  const links = ['', ...runs.map(({ id }) => link(`#/runs/${id}`, 'Open'))];
  const isMixed = options.some(([name]) => name === 'snapshot' || name === 'split');
  return [
    element('h1', {}, 'Comparison'),
    isMixed &&
      notice('warn', 'These runs did not use the same rows, so their scores do not rank the models.'),
    card('Results', table(titles, [...figures, links])),
    options.length > 0 && card('Options that differ', table(titles, options)),
  ];
}
