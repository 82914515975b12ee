import type { SnapshotDiff, Warning } from '@chronosplit/workflows/internal';
import type { Run } from '../resources';
import { call, dropZone, refresh, startRun, submit } from './client';
import {
  attempt,
  box,
  button,
  type Child,
  card,
  element,
  formatBytes,
  formatFigure,
  formatTime,
  heading,
  link,
  notice,
  quiet,
  table,
} from './dom';
import { diffCards, runName, statusBadge } from './run-parts';

const POLL_SECONDS = 0.3;

export async function runView([id]: string[], leaving: AbortSignal): Promise<Child[]> {
  const run = await call<Run>(`runs/${id}`);
  const outlet = box('outlet');
  const title = (...beside: Child[]) => box('row', element('h1', {}, runName(run)), ...beside);
  if (run.status === 'queued' || run.status === 'running') {
    const cancel = button('Cancel', outlet, () => call(`runs/${id}/cancel`, { method: 'POST' }));
    return [title(cancel), outlet, progressCard(run, outlet, leaving)];
  }
  const remove = button('Delete', outlet, async () => {
    if (!confirm(`Delete ${runName(run)}?`)) return;
    await call(`runs/${id}`, { method: 'DELETE' });
    location.hash = '/';
  });
  const head = [title(quiet(formatTime(run.created)), statusBadge(run), remove), outlet];
  if (run.status === 'done') return [...head, ...(await results(run, outlet))];
  const again = button('Run again', outlet, () => submit(run.kind, run.options).then(refresh));
  const mapping =
    run.kind === 'split' &&
    link(`#/datasets/${(run.options.inputs as string[]).join('/')}`, 'Back to the columns');
  return [...head, run.error && notice('bad', run.error.detail), box('row', again, mapping)];
}

function progressCard(first: Run, outlet: HTMLElement, leaving: AbortSignal): HTMLElement {
  const [stage, bar] = [element('p', { role: 'status' }), element('progress')];
  void attempt(outlet, async () => {
    for (let run = first; !leaving.aborted; run = await call<Run>(`runs/${run.id}?wait=${POLL_SECONDS}`)) {
      if (run.status !== 'queued' && run.status !== 'running') return refresh();
      stage.textContent =
        run.status === 'queued' ? 'Waiting for its turn' : (run.progress?.stage ?? 'Starting');
      if (run.progress?.fraction) bar.value = run.progress.fraction;
      else bar.removeAttribute('value');
    }
    return undefined;
  });
  return box('card', stage, bar);
}

async function results(run: Run, outlet: HTMLElement): Promise<Child[]> {
  const { id, kind, figures = {}, files = [] } = run;
  const result = await call<{ warnings?: Warning[]; differences?: { file: string; message: string }[] }>(
    `runs/${id}/result`,
  );
  const address = (name: string) => `runs/${id}/files/${name}`;
  const tiles = Object.entries(figures).map(([name, value]) =>
    box('card', quiet(name), element('strong', {}, formatFigure(value))),
  );
  const reports = files
    .filter(({ name }) => name.endsWith('report.html'))
    .map(({ name }) => {
      const open = element('a', { href: address(name), target: '_blank' }, 'Open in a new tab');
      const title = name.includes('/') ? `Report: ${name.split('/')[0]}` : 'Report';
      return box('card', heading(title, open), element('iframe', { src: address(name), title }));
    });
  const downloads = [
    ...files.map(({ name, bytes }) => [link(address(name), name), formatBytes(bytes)]),
    [link(`runs/${id}/result`, 'The result as JSON'), ''],
  ];
  return [
    // A single report opens with the same figures.
    reports.length !== 1 && box('tiles', ...tiles),
    ...(result.differences ?? []).map(({ file, message }) => notice('bad', `${file}: ${message}`)),
    // A report lists the warnings itself.
    ...(reports.length ? [] : (result.warnings ?? [])).map(({ message }) => notice('warn', message)),
    ...(kind === 'diff' ? diffCards(result as SnapshotDiff) : []),
    nextSteps(run, outlet),
    ...reports,
    card('Files', table(['Name', 'Size'], downloads)),
  ];
}

function nextSteps({ id, kind, options, needs }: Run, outlet: HTMLElement): Child {
  const step = (text: string, next: string, given: object) =>
    button(text, outlet, () => startRun(next, given));
  if (kind === 'split') {
    const snapshot = { snapshot: id };
    const drop = dropZone(
      'Drop predictions here to evaluate them',
      'A row_id column, with prediction or p_<class> columns',
      ([predictions]) => startRun('evaluate', { ...snapshot, predictions: predictions.id }),
    );
    const inputs = needs.filter((need) => need !== options.extend);
    const steps = [
      step('Fit the baseline', 'predict', { ...snapshot, model: 'baseline' }),
      step('Drift of the baseline', 'drift', { ...snapshot, model: 'baseline' }),
      step('Audit', 'audit', snapshot),
      step('Verify', 'verify', { ...snapshot, inputs }),
    ];
    return box('card', heading('Next', ...steps), drop);
  }
  if (!options.snapshot || (kind !== 'predict' && kind !== 'evaluate')) return undefined;
  const scored = { snapshot: options.snapshot, predictions: options.predictions ?? id };
  const steps = [
    link(`#/runs/${options.snapshot}`, 'Back to the snapshot'),
    kind === 'predict' && step('Evaluate', 'evaluate', scored),
    step('Calibrate', 'calibrate', scored),
    step('Drift', 'drift', scored),
  ];
  return box('card', heading('Next', ...steps));
}
