import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { csv, readJson, scratch } from '../../../test/support/files';
import { minute } from '../../../test/support/windows';

/** Six users for four weeks, a row every four hours. Labels stop after two weeks, and `<hr>` dies after three. */
const LOG = Array.from({ length: 6 * 168 }, (_, row) => {
  const i = Math.floor(row / 6);
  const outcome = ['ok', 'fraud'][i % 2];
  return {
    account: `u${row % 6}`,
    at: minute(240 * i),
    outcome: i < 84 ? outcome : '',
    score: i % 2 ? 0.9 : 0.2,
    '<hr>': i < 126 ? 60 + (i % 13) : '',
  };
});
const COLUMNS = '--time at --label outcome --probabilities fraud=score --positive fraud'.split(' ');

function monitor(files, ...flags) {
  const path = scratch(Object.fromEntries(Object.entries(files).map(([name, rows]) => [name, csv(rows)])));
  const run = chronosplit(['monitor', ...Object.keys(files), '--out', 'out', ...COLUMNS, ...flags], {
    cwd: path(),
  });
  return { ...run, path, result: () => readJson(path('out/drift.json')) };
}

test('a dead sensor exits with 1 and is named, and estimates are shown apart from measured scores', () => {
  const { status, stdout, path, result } = monitor({ 'log.csv': LOG }, '--user', 'account');
  expect([status, readdirSync(path('out'))]).toEqual([1, ['drift.json', 'report.html']]);
  expect(stdout).toContain('1,008 windows: 1,008 in folds (504 without a label).');
  expect(stdout).toContain(
    'The share of missing cells in "<hr>" rose from 0.0% to 100.0% in the week of 2026-01-22',
  );
  expect(
    result().folds.map(({ labelled, metrics, estimated }) => [
      labelled,
      metrics?.overall.rocAuc,
      estimated.accuracy,
    ]),
  ).toEqual([
    [1, 1, expect.closeTo(0.85, 9)],
    [1, 1, 1],
    [0, undefined, 1],
    [0, undefined, 1],
  ]);
  const report = readFileSync(path('out/report.html'), 'utf8');
  expect(report).toContain('Latest measured ROC AUC<b>1.000</b><small>fold of 2026-01-08');
  expect(report).toContain('Latest estimated macro F1<b>1.000</b><small>fold of 2026-01-22');
  expect(report).not.toContain('<hr>');
});

test('only a clear verdict exits with 0', () => {
  const outcome = (...flags) => {
    const { status, result } = monitor({ 'log.csv': LOG }, '--user', 'account', ...flags);
    return [status, result().verdict];
  };
  expect(outcome('--until', '2026-01-22')).toEqual([0, 'clear']);
  expect(outcome('--step', '1mo')).toEqual([1, 'untested']);
});

test('a clear verdict names a feature that has moved', () => {
  const rows = LOG.map((row, i) => ({ ...row, '<hr>': (i % 13) + (i < 756 ? 60 : 90) }));
  const { status, stdout } = monitor({ 'log.csv': rows }, '--user', 'account');
  expect([status, stdout]).toEqual([0, expect.stringContaining('PSI marks "<hr>" as moved')]);
});

test("users may be the files' names, whose hashes are recorded", () => {
  const users = [...new Set(LOG.map(({ account }) => account))];
  const files = users.map((user) => [`${user}.csv`, LOG.filter(({ account }) => account === user)]);
  const { inputs, folds } = monitor(Object.fromEntries(files), '--user-from-filename').result();
  expect(inputs[5]).toMatchObject({ name: 'u5.csv', sha256: expect.stringMatching(/^[0-9a-f]{64}$/) });
  expect(folds[3].alerts[0].message).toContain('for the same 6 users');
});

test('a bad score in a row without a label is refused with its place', () => {
  const { status, stderr } = monitor({ 'log.csv': LOG.toReversed().with(3, { ...LOG[900], score: 7 }) });
  expect([status, stderr]).toEqual([
    2,
    expect.stringContaining('log.csv, data row 4, column "score", value "7"'),
  ]);
});
