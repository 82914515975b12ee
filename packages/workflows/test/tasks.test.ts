import { readFileSync, writeFileSync } from 'node:fs';
import { temporalSplit } from '@chronosplit/temporal/internal';
import {
  auditFiles,
  calibrateFiles,
  diffFolders,
  driftFiles,
  predictFiles,
  splitFiles,
  verifySnapshot,
} from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, readJson, scratch, sql } from '../../../test/support/files';
import { writeWindows } from '../../../test/support/large';
import { windowsOf } from '../../../test/support/windows';
import { writeManifest } from '../src/snapshot-folder';

const rowsOf = (label, more = (_index) => ({})) =>
  windowsOf('u', 40, (i) => ({ label: label(i), x: i % 7, ...more(i) }));
const QUANTITIES = rowsOf((i) => (i === 3 ? null : i / 4));

function project(rows) {
  const path = scratch({ 'in.csv': typeof rows === 'string' ? rows : csv(rows) });
  const split = (options = {}, out = 'snapshot') =>
    splitFiles({ inputs: [path('in.csv')], out: path(out), ...options });
  const verify = (name = 'snapshot') => verifySnapshot({ snapshot: path(name), inputs: [path('in.csv')] });
  return { path, split, verify };
}

test('a regression label stays a number, with null for a missing one, and has the digest of the library', async () => {
  const { path, split } = project(rowsOf((i) => (i === 3 ? 'NA' : i / 4)));
  expect(await split({ format: 'parquet' })).toMatchObject({
    task: 'regression',
    classes: [],
    assignmentDigest: temporalSplit(QUANTITIES).assignmentDigest,
  });
  expect(await sql(`SELECT label FROM '${path('snapshot/assignments.parquet')}' LIMIT 3 OFFSET 2`)).toEqual([
    { label: 0.5 },
    { label: null },
    { label: 1 },
  ]);
  expect(await sql(`SELECT label FROM '${path('snapshot/train.parquet')}' LIMIT 1 OFFSET 1`)).toEqual([
    { label: 0.25 },
  ]);
});

test('decimal commas are fractions', async () => {
  const lines = QUANTITIES.map(
    (row) => `u;${row.bucket_start_ts.toJSON()};${String(row.label ?? '').replace('.', ',')}`,
  );
  const { split } = project(['user_id;bucket_start_ts;label', ...lines].join('\n'));
  expect((await split()).assignmentDigest).toBe(temporalSplit(QUANTITIES).assignmentDigest);
});

test('a stray word is shown with its line', async () => {
  const { split } = project(rowsOf((i) => (i === 30 ? 'err' : i / 4)));
  await expect(split()).rejects.toMatchObject({ code: 'ambiguous_task' });
  await expect(split({ task: 'regression' })).rejects.toMatchObject({
    code: 'invalid_label',
    place: { line: 32, value: 'err' },
  });
  expect((await split({ naValues: ['err'] })).exclusions.unlabeled.total).toBe(1);
});

test.each([
  ['if(i = 999, 0.5, 1)::DECIMAL(4,1)', 'regression'],
  ['(i % 2)::DOUBLE', 'classification'],
  ["if(i = 999, 'x', '0.5')", 'classification'],
  ["encode('class ' || i % 2)", 'classification'],
  ['[i % 2]', 'nested_label'],
  ["{'a': i % 2}", 'nested_label'],
])('the label %s gives %s', async (label, outcome) => {
  const path = scratch();
  await writeWindows(path('in.parquet'), 1000, 2, { label });
  const run = splitFiles({ inputs: [path('in.parquet')], out: path('out') });
  expect(
    await run.then(
      ({ task }) => task,
      ({ code }) => code,
    ),
  ).toBe(outcome);
});

test.each(['regression', 'none'])(
  'a snapshot for %s verifies, audits and extends, and commands for classes refuse it',
  async (task) => {
    const { path, split, verify } = project(QUANTITIES);
    const snapshot = path('snapshot');
    await split({ task });
    expect(await verify()).toMatchObject({ verified: true, reproduced: true, warnings: [] });
    expect((await auditFiles({ snapshot })).passed).toBe(true);
    expect((await split({ extend: snapshot }, 'next')).task).toBe(task);
    expect(await diffFolders({ earlier: snapshot, later: path('next') })).toMatchObject({
      sameAssignments: true,
      windows: { relabelled: 0, moves: { test: { test: 6 } } },
    });
    await expect(split({ extend: snapshot, task: 'classification' }, 'other')).rejects.toMatchObject({
      code: 'policy_version_conflict',
    });
    const out = path('out');
    await expect(calibrateFiles({ snapshot, predictions: path('in.csv'), out })).rejects.toMatchObject({
      code: 'wrong_task',
    });
    const drifting = driftFiles({
      snapshot,
      model: 'baseline',
      out,
      history: '5m',
      step: '1d',
      horizon: '1d',
    });
    if (task === 'none') await expect(drifting).rejects.toMatchObject({ code: 'wrong_task' });
    else expect((await drifting).folds[0].metrics.overall).toHaveProperty('mae');
  },
);

test('a snapshot without labels has none in its assignments, and no model is fitted on it', async () => {
  const { path, split } = project(QUANTITIES);
  await split({ task: 'none' });
  expect(await sql(`SELECT DISTINCT label FROM '${path('snapshot/assignments.parquet')}'`)).toEqual([
    { label: null },
  ]);
  await expect(
    predictFiles({ snapshot: path('snapshot'), model: 'baseline', out: path('p.csv') }),
  ).rejects.toMatchObject({ code: 'wrong_task' });
});

test('diff counts changed numbers in any row order, and names a change of task', async () => {
  const { path, split } = project(QUANTITIES);
  await split({}, 'a');
  await split({ task: 'classification' }, 'classes');
  const changed = QUANTITIES.map((row, i) => (i > 37 ? { ...row, label: row.label + 1e-9 } : row));
  writeFileSync(path('in.csv'), csv(changed.toReversed()));
  await split({}, 'b');
  const diff = (later) => diffFolders({ earlier: path('a'), later: path(later) });
  expect(await diff('b')).toMatchObject({ sameAssignments: false, windows: { relabelled: 2 } });
  const across = await diff('classes');
  expect(across.settings).toContainEqual({ name: 'task', from: 'regression', to: 'classification' });
  expect(across.windows.relabelled).toBe(0);
});

test('a manifest from before tasks is made again with its classes and all its features', async () => {
  const { path, split, verify } = project(
    rowsOf(
      (i) => (i % 2) + 0.5,
      (i) => ({ copy: i % 2 }),
    ),
  );
  await split({ task: 'classification', features: ['*'] });
  const { task, leftOutFeatures, checksum, ...stored } = readJson(path('snapshot/manifest.json'));
  await writeManifest(path('snapshot'), stored);
  expect(await verify()).toMatchObject({ verified: true, reproduced: true });
  expect(await split({ extend: path('snapshot') }, 'next')).toMatchObject({
    task: 'classification',
    features: ['x', 'copy'],
  });
});

test('leaving a column out gives the id and schema of ignoring it, and verifies to the byte', async () => {
  const { path, split, verify } = project(
    rowsOf(
      (i) => 'ab'[i % 2],
      (i) => ({ copy: i % 2 }),
    ),
  );
  const { id, featureSchemaVersion } = await split({ ignore: ['copy'] }, 'ignored');
  expect(await split()).toMatchObject({
    id,
    featureSchemaVersion,
    features: ['x'],
    leftOutFeatures: ['copy'],
  });
  expect(await verify()).toMatchObject({ verified: true, warnings: [] });
  expect(readFileSync(path('snapshot/report.html'), 'utf8')).toContain('for giving the label away');
});
