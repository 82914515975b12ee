import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { csv, FORMAT_1, readJson, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

test('a record refuses a leak with 2, drops it on request, and fails another model with 1', () => {
  const rows = ['ann', 'bo', 'cy'].flatMap((user) => windowsOf(user, 20, (i) => ({ label: 'ab'[i % 2] })));
  const path = scratch({
    'w.csv': csv(rows),
    'p.csv': csv(rows.map(({ label }, row_id) => ({ row_id, prediction: label }))),
    'model.bin': 'weights',
  });
  const run = (line) => chronosplit(line.split(' '), { cwd: path() });
  run('split w.csv --holdout-users cy --policy-version cy --out first');
  run('split w.csv --holdout-users bo --policy-version bo --out other');
  expect(run('record --snapshot first --model model.bin --out card').stdout).toContain('28 rows of 2 users');

  const evaluate = 'evaluate p.csv --snapshot other --record card --out out';
  expect(run(evaluate)).toMatchObject({ status: 2, stderr: expect.stringContaining('such as "bo"') });
  expect(run(`${evaluate} --drop-trained`).stdout).toMatch(/left out 20 rows\.\nLineage: checked/);

  expect(run('verify card').stdout).toContain('model not checked');
  expect(run('verify card model.bin').status).toBe(0);
  expect(run('verify card p.csv')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('p.csv: Its SHA-256'),
  });
});

test('a record of format 1 verifies, and checks predictions by user and time', () => {
  const cwd = join(FORMAT_1, '../record-1');
  const { user, start, end } = readJson(join(cwd, 'card/model.json')).training.users[0];
  const scored = (timestamp) => csv([{ user_id: user, timestamp, label: 'a', prediction: 'a' }]);
  const path = scratch({ 'trained.csv': scored(start), 'later.csv': scored(end) });
  const json = (...args) => JSON.parse(chronosplit([...args, '--json'], { cwd }).stdout);
  const evaluate = (name) => json('evaluate', path(name), '--record', 'card', '--out', path('out'));
  expect(json('verify', 'card', 'model')).toMatchObject({
    verified: true,
    checked: { files: 2, modelFiles: 2 },
  });
  expect(evaluate('trained.csv').error.code).toBe('trained_rows');
  expect(evaluate('later.csv').lineage).toBe('checked');
});

test('predictions with the stamp of format 1 are checked on their snapshot', () => {
  const args = [
    'evaluate',
    '../record-1/predictions.csv',
    '--snapshot',
    'snapshot',
    '--out',
    scratch()('out'),
  ];
  expect(JSON.parse(chronosplit([...args, '--json'], { cwd: FORMAT_1 }).stdout).lineage).toBe('checked');
});
