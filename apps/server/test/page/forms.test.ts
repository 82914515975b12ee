import { expect, test } from 'vitest';
import * as z from 'zod';
import { KINDS } from '../../src/jobs/kinds';
import { requestSchema } from '../../src/jobs/requests';
import { fieldsOf, UNWORDED } from '../../src/web/form/fields';
import { JOBS } from '../../src/web/form/jobs';
import { toRequest } from '../../src/web/form/request';
import { inPageWords } from '../../src/web/form/spelling';
import { serve } from '../support';
import { hasBrowser, JOURNEY, useBrowser, visit } from './user';

useBrowser();

const optionsOf = (kind) => Object.keys(requestSchema(KINDS[kind]).shape);
const fieldsFor = (kind) =>
  fieldsOf(kind, z.toJSONSchema(requestSchema(KINDS[kind]), { io: 'input', unrepresentable: 'any' }));

test.each(Object.keys(KINDS))('each option of %s has a label of its own in wording.ts', (kind) => {
  const fields = fieldsFor(kind);
  expect(fields.filter(({ section }) => section === UNWORDED)).toEqual([]);
  expect(new Set(fields.map(({ label }) => label)).size).toBe(fields.length);
  const { common, wording = {} } = JOBS[kind];
  expect(optionsOf(kind)).toEqual(expect.arrayContaining([...common, ...Object.keys(wording)]));
});

test('an option that a workflow gains gets a field, and is noticed', () => {
  const [field] = fieldsOf('split', { properties: { novelty: { type: 'boolean' } } });
  expect(field).toMatchObject({ label: 'novelty', section: UNWORDED, shape: { is: 'switch' } });
});

test.skipIf(!hasBrowser)('no option lacks a field on the page', JOURNEY, async () => {
  const server = await serve();
  const { id } = await server.upload('a.csv', 'x,y\n1,2\n');
  const user = await visit(server.url);
  // Some fields appear only beside another option.
  const more = {
    split: [{ blocks: id }],
    evaluate: [{ snapshot: 'gone', against: id }],
    drift: [{ predictions: id }, { model: 'baseline' }],
  };
  for (const kind of Object.keys(KINDS)) {
    const shown = new Set();
    for (const options of [{}, ...(more[kind] ?? [])]) {
      await user.goTo(`${server.url}/#/new/${kind}/${encodeURIComponent(JSON.stringify(options))}`);
      const rows = await user.page
        .locator('[data-option]:has(label, legend)')
        .evaluateAll((all) => all.map((row) => row.dataset.option));
      for (const name of rows) shown.add(name);
    }
    expect(shown, kind).toEqual(new Set(optionsOf(kind)));
  }
});

test('what is typed is sent as its schema wants it', () => {
  const typed = {
    inputs: ['0'.repeat(32)],
    time: ['Date', 'Time', ''],
    ratios: { train: '80', validation: '0', test: '20' },
    cuts: { 0: '2026-01-01', 1: '2026-02-01' },
    holdout: ['15', 'a,b', ''],
    exclusion: { scope: 'all' },
    rejectThreshold: '0',
    naValues: [],
    critical: [],
    header: false,
    gap: '',
  };
  const request = toRequest(fieldsFor('split'), typed);
  expect(request).toEqual({
    inputs: typed.inputs,
    time: ['Date', 'Time'],
    ratios: { train: 80, validation: 0, test: 20 },
    cuts: ['2026-01-01', '2026-02-01'],
    holdout: ['15', 'a,b'],
    exclusion: { scope: 'all' },
    rejectThreshold: 0,
    naValues: [],
    header: false,
  });
  // The options of a run fill its form again.
  expect(toRequest(fieldsFor('split'), request)).toEqual(request);
});

test.each([
  [{ inputs: undefined }, 'inputs', '“Data” is needed.'],
  [{ holdout: '25' }, 'holdout', 'Give a whole number from 10 to 20.'],
  [{ ratios: { train: '80' } }, 'ratios', 'Fill in all of these, or none.'],
])('%j is refused at its field', (typed, field, message) => {
  expect(() => toRequest(fieldsFor('split'), { inputs: ['id'], ...typed })).toThrow(
    expect.objectContaining({ field, message }),
  );
});

test("options are spelt by their labels, also in an earlier server's messages", () => {
  const parts = [
    'Give ',
    { name: 'exclusion.scope', value: 'train' },
    ', or run ',
    { command: 'benchmark split' },
    ' on --user.',
  ];
  expect(inPageWords({ message: '', parts })).toBe(
    'Give “Keep excluded rows out of” as train, or run “Make a benchmark” on --user.',
  );
  expect(inPageWords({ message: 'There is no column "a --time". Name the right one with --label.' })).toBe(
    'There is no column "a --time". Name the right one with “Label”.',
  );
});
