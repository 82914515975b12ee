import type { Preview } from '@chronosplit/workflows/internal';
import type { Dataset } from '../resources';
import { call, startRun } from './client';
import { attempt, box, type Child, card, element, formatBytes, formatFigure, quiet, table } from './dom';

/** A file's columns, and the form that maps them. Several files are split as one table. */
export async function datasetView(inputs: string[]): Promise<Child[]> {
  const datasets = await Promise.all(inputs.map((id) => call<Dataset>(`datasets/${id}`)));
  const [{ id, name }] = datasets;
  const size = formatBytes(datasets.reduce((total, { bytes }) => total + bytes, 0));
  const content = box('stack');
  const reading = element(
    'form',
    { className: 'fields', onchange: () => load(), onsubmit: (event: Event) => event.preventDefault() },
    choice('Format', 'inputFormat', [
      ['', 'by extension'],
      ...['parquet', 'csv', 'jsonl', 'arrow'].map(itself),
    ]),
    text('Encoding', 'encoding', 'utf-8'),
    text('Separator', 'separator', 'found by itself'),
    text('Quote escape', 'escape', 'another quote'),
    text('Excel sheet', 'sheet', 'the first'),
    choice('Header row', 'header', [
      ['', 'yes'],
      ['false', 'no'],
    ]),
  );
  const load = () =>
    attempt(content, async () => {
      content.append(element('progress'));
      const given = valuesOf(reading);
      const preview = await call<Preview>(`datasets/${id}/columns?${new URLSearchParams(given)}`);
      const base = { inputs, ...given, header: given.header ? false : undefined };
      content.replaceChildren(await splitForm(preview, base), columnTable(preview, name));
    });
  void load();
  const title = inputs.length > 1 ? `${name} and ${inputs.length - 1} more` : name;
  return [
    box('row', element('h1', {}, title), quiet(size)),
    content,
    box('card', element('details', {}, element('summary', {}, 'How the file is read'), reading)),
  ];
}

function columnTable({ columns, rowCount }: Preview, file: string): HTMLElement {
  const rows = columns.map(({ name, type, examples }) => [
    name,
    quiet(type.toLowerCase().replace('varchar', 'text')),
    quiet(examples.map((cell) => cell ?? '(empty)').join(' · ')),
  ]);
  return card(
    `${columns.length} columns and ${formatFigure(rowCount)} rows in ${file}`,
    table(['Column', 'Type', 'First values'], rows),
  );
}

/** No column is called this, since a name cannot hold a NUL. */
const SPECIAL = '\0';
const NO_LABEL = `${SPECIAL}none`;
const LISTS = ['critical', 'features', 'ignore', 'naValues'];

async function splitForm({ columns, defaults }: Preview, base: { inputs: string[] }): Promise<HTMLElement> {
  const { items: datasets } = await call<{ items: Dataset[] }>('datasets?limit=100');
  const others = datasets.filter(({ id }) => !base.inputs.includes(id)).map(({ id, name }) => [id, name]);
  const names = columns.map(({ name }) => itself(name));
  // A column with the usual name is always used, so "none" is offered only without one.
  const role = (title: string, name: keyof Preview['defaults'], none: string, ...more: string[][]) =>
    choice(title, name, [...(defaults[name] ? [] : [['', none]]), ...names, ...more], defaults[name]);
  const outlet = box('outlet');
  const form = element(
    'form',
    { className: 'stack' },
    box(
      'fields',
      role(
        'User',
        'user',
        'choose…',
        [`${SPECIAL}singleUser`, '(all one user)'],
        [`${SPECIAL}userFromFilename`, '(the file name)'],
      ),
      role('Start time', 'time', 'choose…'),
      role('End time', 'end', 'none'),
      role('Label', 'label', 'choose…', [NO_LABEL, '(no label)']),
      role('Session', 'session', 'none'),
    ),
    element(
      'details',
      {},
      element('summary', {}, 'More settings'),
      box(
        'fields',
        choice('Task', 'task', [
          ['', 'regression if the label has fractions'],
          ...['classification', 'regression'].map(itself),
        ]),
        text('Window length', 'window', 'such as 60s'),
        text('Time zone', 'timezone', 'UTC'),
        text('Time format', 'timeFormat', 'such as day-first'),
        text('Critical columns', 'critical', 'a, b'),
        text('Features', 'features', 'all other columns'),
        text('Columns to ignore', 'ignore', 'a, b'),
        text('Cells that mean missing', 'naValues', "NA, null; '' for none"),
        choice('Label blocks', 'blocks', [['', 'none'], ...others]),
        text('User column of the blocks', 'blockUser', 'user_id'),
        choice('Invalid rows', 'dropInvalid', [
          ['', 'stop the split'],
          [`${SPECIAL}dropInvalid`, 'are excluded'],
        ]),
        choice('Cuts', 'strategy', [
          ['', 'for each user'],
          ['global-time', 'the same for all'],
        ]),
        text('Gap before cuts', 'gap', 'needs a version'),
        text('Policy version', 'policyVersion', 'built in'),
      ),
    ),
    outlet,
    box(
      'row',
      element('button', { className: 'primary' }, 'Split'),
      quiet("Each user's windows go 70/15/15 in order of time, and 15% of the users are held out."),
    ),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const options = Object.entries(valuesOf(form)).map(([name, value]) => {
      if (value === NO_LABEL) return ['task', 'none'];
      if (value.startsWith(SPECIAL)) return [value.slice(1), true];
      return [
        name,
        LISTS.includes(name)
          ? value
              .split(',')
              .map((item) => item.trim())
              .filter((item) => item !== '' && item !== "''")
          : value,
      ];
    });
    void attempt(outlet, () => startRun('split', { ...base, ...Object.fromEntries(options) }));
  };
  return card('Map the columns', form);
}

const itself = (value: string) => [value, value];

function valuesOf(form: HTMLFormElement): Record<string, string> {
  const values: Record<string, string> = {};
  new FormData(form).forEach((value, name) => {
    if (value) values[name] = String(value);
  });
  return values;
}

function text(title: string, name: string, placeholder: string): HTMLElement {
  return element('label', {}, title, element('input', { type: 'text', name, placeholder }));
}

function choice(title: string, name: string, choices: string[][], chosen = ''): HTMLElement {
  const options = choices.map(([value, shown]) =>
    element('option', { value, selected: value === chosen }, shown),
  );
  return element('label', {}, title, element('select', { name }, ...options));
}
