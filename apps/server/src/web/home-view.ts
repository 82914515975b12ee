import type { Page } from '@chronosplit/workflows/internal';
import type { Dataset, Run } from '../resources';
import { call, dropZone, refresh, startRun } from './client';
import {
  attempt,
  box,
  button,
  type Child,
  element,
  formatBytes,
  formatFigure,
  formatTime,
  heading,
  link,
  quiet,
  table,
  tableRow,
} from './dom';
import { runName, statusBadge } from './run-parts';

const PAGE_SIZE = 20;

export async function homeView(): Promise<Child[]> {
  const drop = dropZone(
    'Drop a data file here, or click to choose',
    'Parquet, CSV, JSON Lines, Arrow or Excel. Several files are split as one table.',
    (datasets) => location.assign(`#/datasets/${datasets.map(({ id }) => id).join('/')}`),
    true,
  );
  return [drop, ...(await Promise.all([runList(), datasetList()]))];
}

async function runList(): Promise<HTMLElement> {
  const outlet = box('outlet');
  const chosen = new Set<Run>();
  const compare = button('Compare', outlet, async () => {
    const runs = [...chosen].sort((a, b) => a.created.localeCompare(b.created));
    const [earlier, later] = runs.map(({ id }) => id);
    if (runs.length === 2 && runs.every(({ kind }) => kind === 'split'))
      await startRun('diff', { earlier, later });
    else location.hash = `/compare/${runs.map(({ id }) => id).join('/')}`;
  });
  compare.disabled = true;
  const rows = await pagedTable<Run>('runs', ['', 'Run', 'Status', 'Result', 'Started'], (run) => [
    element('input', {
      type: 'checkbox',
      ariaLabel: `Compare ${runName(run)}`,
      disabled: run.status !== 'done',
      onchange() {
        if (!chosen.delete(run)) chosen.add(run);
        compare.disabled = chosen.size < 2;
      },
    }),
    link(`#/runs/${run.id}`, runName(run)),
    statusBadge(run),
    quiet(
      run.error?.code ??
        Object.entries(run.figures ?? {})
          .slice(0, 3)
          .map(([name, value]) => `${name}: ${formatFigure(value)}`)
          .join(' · '),
    ),
    quiet(formatTime(run.created)),
  ]);
  const title = rows ? heading('Runs', quiet('Tick two or more'), compare) : heading('Runs');
  return box('card', title, outlet, rows ?? quiet('Splits and evaluations will be listed here.'));
}

async function datasetList(): Promise<HTMLElement> {
  const outlet = box('outlet');
  const rows = await pagedTable<Dataset>(
    'datasets',
    ['Name', 'Size', 'Uploaded', ''],
    ({ id, name, bytes, created }) => [
      link(`#/datasets/${id}`, name),
      formatBytes(bytes),
      quiet(formatTime(created)),
      box(
        'row',
        link(`datasets/${id}/content`, 'Download'),
        button('Delete', outlet, async () => {
          if (confirm(`Delete ${name}?`)) await call(`datasets/${id}`, { method: 'DELETE' }).then(refresh);
        }),
      ),
    ],
  );
  return box('card', heading('Data sets'), outlet, rows ?? quiet('Nothing has been uploaded yet.'));
}

/** Gives nothing for an empty collection. */
async function pagedTable<Item>(path: string, titles: string[], cells: (item: Item) => Child[]) {
  const [body, more] = [element('tbody'), box('outlet')];
  async function load(cursor = '') {
    const { items, next } = await call<Page<Item>>(`${path}?limit=${PAGE_SIZE}${cursor}`);
    body.append(...items.map((item) => tableRow(cells(item))));
    const onclick = () => attempt(more, () => load(`&cursor=${next}`));
    if (next !== null) more.append(element('button', { onclick }, 'Show older'));
  }
  await load();
  return body.childElementCount ? box('stack', table(titles, body), more) : undefined;
}
