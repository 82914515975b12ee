import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { csv, FORMAT_1, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

function project() {
  const at = scratch({ 'a.csv': csv(windowsOf('ann', 20)), 'b.csv': csv(windowsOf('ann', 40)) });
  const run = (line) => chronosplit(line.split(' '), { cwd: at() });
  run('split a.csv --out one');
  return { at, run };
}

test('verify exits with 0, and with 1 and the name of the file once an input has changed', () => {
  const { at, run } = project();
  expect(run('verify one a.csv')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Verified one/),
  });
  writeFileSync(at('a.csv'), readFileSync(at('a.csv'), 'utf8').replace('ann', 'anm'));
  expect(run('verify one a.csv')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('a.csv: Its SHA-256'),
  });
});

test('diff says how many test windows now train', () => {
  const { run } = project();
  run('split b.csv --extend one --out two');
  expect(run('diff one two')).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('3 windows of 1 user moved from test to train'),
  });
});

test('a damaged manifest is one line of error for a command that needs it', () => {
  const { at, run } = project();
  writeFileSync(at('one/manifest.json'), '{ "formatVersion": 1, "kind": "temporal", "outputs": [null] }');
  for (const line of ['diff one one', 'split b.csv --extend one --out two']) {
    expect(run(line)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^error \[damaged_manifest\]: .*\n$/),
    });
  }
});

test('without a policy file, only a version of your own makes a lock file, in the working folder', () => {
  const { at, run } = project();
  expect(existsSync(at('chronosplit.lock.json'))).toBe(false);
  expect(run('split a.csv --out two --reject-threshold 0.7 --policy-version 1.1').status).toBe(0);
  expect(run('split a.csv --out three --policy-version 1.1').stderr).toContain(
    'rejectThreshold 0.7, not 0.55',
  );
});

test('the committed snapshot of format 1 opens, verifies and is reproduced', () => {
  const cwd = FORMAT_1;
  const out = scratch()('again');
  const json = (...args) => JSON.parse(chronosplit([...args, '--json'], { cwd }).stdout);
  expect(json('verify', 'snapshot', 'input', '--out', out)).toMatchObject({
    verified: true,
    reproduced: true,
  });
  expect(json('diff', 'snapshot', out)).toMatchObject({ sameAssignments: true, policy: [], settings: [] });
});
