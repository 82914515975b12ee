import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, test, vi } from 'vitest';
import { CLI, chronosplit } from '../../../test/support/cli';
import { csv, readJson, scratch, sql } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';

const words = (line) => line.split(' ');

function snapshotOf(more, files = {}) {
  const path = scratch({ 'in.csv': csv(windowsOf('u', 200, more)), 'tmp/.keep': '', ...files });
  chronosplit(words('split in.csv --out snapshot --format parquet --features *'), { cwd: path() });
  return path;
}

describe('a model command leaves no process behind', () => {
  // It starts a child that ignores polite signals, notes both process ids, and then hangs or fails.
  const files = {
    'model.sh': `(trap '' INT TERM; exec sleep 120) &\necho "$$ $!" > pids\necho training\n$1\n`,
  };
  const predict = (last) => [
    ...words('predict --snapshot snapshot --out p.parquet --model'),
    `sh model.sh '${last}' {output}`,
  ];
  const pids = (path) =>
    readFileSync(path('pids'), 'utf8')
      .match(/(\d+) (\d+)/)
      .slice(1);
  // A dead process stays listed, as Z, until it is reaped.
  const isAlive = (pid) => /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout.toString());
  const expectNothingLeft = async (path) => {
    await vi.waitFor(() => expect(pids(path).filter(isAlive)).toEqual([]), 10_000);
    expect(readdirSync(path()).sort()).toEqual(['in.csv', 'model.sh', 'pids', 'snapshot', 'tmp']);
    expect(readdirSync(path('tmp'))).toEqual(['.keep']);
  };

  test.each([
    ['hangs', 'wait', ['--model-timeout', '2s'], /model_timeout.*after 2s.*\| training/s],
    ['fails', 'exit 5', [], /model_failed.*code 5.*\| training/s],
  ])('when it %s', async (_, last, flags, message) => {
    const path = snapshotOf(() => ({}), files);
    const { status, stderr } = chronosplit([...predict(last), ...flags], {
      cwd: path(),
      env: { TMPDIR: path('tmp') },
    });
    expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
    await expectNothingLeft(path);
  });

  test.each(['SIGINT', 'SIGTERM'])('when chronosplit gets %s', async (signal) => {
    const path = snapshotOf(() => ({}), files);
    const child = spawn(process.execPath, [CLI, ...predict('wait')], {
      cwd: path(),
      env: { ...process.env, TMPDIR: path('tmp') },
    });
    await vi.waitFor(() => expect(pids(path).map(isAlive)).toEqual([true, true]), 60_000);
    child.kill(signal);
    expect(await once(child, 'exit')).toEqual([null, signal]);
    await expectNothingLeft(path);
  });
});

test('the demo says that its data is synthetic, points at reports, and runs twice alike', async () => {
  const path = scratch();
  const run = (line) => chronosplit(words(line), { cwd: path() });
  const [first, second] = [run('demo'), run('demo')];
  expect([first.status, second.status, second.stdout]).toEqual([0, 0, first.stdout]);
  expect(first.stdout).toMatch(/synthetic.*baseline/s);
  const reports = first.stdout.match(/\S+report\.html/g);
  expect(reports).toHaveLength(4);
  expect(reports).toContain('chronosplit-demo/calibration/report.html');
  for (const report of reports) expect(readFileSync(path(report), 'utf8')).toMatch(/^<!doctype html>/i);

  const calibrators = '--calibrators chronosplit-demo/calibration/calibrators.json';
  const applied = run(
    `calibrate apply chronosplit-demo/baseline-predictions.parquet ${calibrators} --out a.csv --json`,
  );
  expect(JSON.parse(applied.stdout)).toMatchObject({ out: 'a.csv', model: 'baseline', warnings: [] });
});

test('calibrate prints before and after, and says when it had no training rows', () => {
  const rows = windowsOf('u', 1000, (i) => ({
    bucket_start_ts: minute(60 * i),
    label: i % 5 < 3 ? 'a' : 'b',
  }));
  const scores = rows.map((_, row_id) => ({ row_id, p_a: 0.9, p_b: 0.1 })).slice(700);
  const path = scratch({ 'in.csv': csv(rows), 'p.csv': csv(scores) });
  chronosplit(words('split in.csv --out snapshot'), { cwd: path() });
  const { status, stdout, stderr } = chronosplit(words('calibrate p.csv --snapshot snapshot --out c'), {
    cwd: path(),
  });
  expect([status, stderr]).toEqual([0, expect.stringContaining('[no_training_predictions]')]);
  expect(stdout).toMatch(/1 +global: the predictions hold no training rows/);
  expect(stdout).toMatch(
    /log loss +ECE +macro F1 +reject rate\n +overall +150 +0\.984 -> 0\.6\d\d +0\.300 -> \S+ +0\.375 -> 0\.375 +0\.0% -> 0\.0%/,
  );
  expect(stdout).toContain('Report: c/report.html');
});

test('the demo does not replace a result that is not a demo', () => {
  const path = snapshotOf(() => ({}));
  const { status, stderr } = chronosplit(words('demo --out snapshot'), { cwd: path() });
  expect([status, stderr]).toEqual([2, expect.stringContaining('output_exists')]);
});

const python = process.env.CHRONOSPLIT_PYTHON;

describe('the Python examples', () => {
  const example = (name) => fileURLToPath(new URL(`../../../examples/python/${name}`, import.meta.url));
  const SKIPPED = 'set CHRONOSPLIT_PYTHON to an interpreter that has examples/python/requirements.txt';
  const fit = (path, estimator) => {
    const model = `'${python}' '${example('model.py')}' {train} {input} {output} {manifest} --estimator ${estimator}`;
    const { status, stderr } = chronosplit(
      [...words('predict --snapshot snapshot --out p.parquet --model'), model],
      { cwd: path() },
    );
    expect(status, stderr).toBe(0);
  };

  test.for(['boosting', 'forest', 'logistic'])(
    '%s learns from text and numbers together',
    (estimator, { skip }) => {
      skip(!python, SKIPPED);
      const path = snapshotOf((i) => ({
        label: 'abc'[i % 3],
        place: i % 3 ? 'in' : 'out',
        x: i === 3 ? 'NA' : i % 3 === 1 ? 9 : 0,
      }));
      fit(path, estimator);
      chronosplit(words('evaluate p.parquet --snapshot snapshot --out e'), { cwd: path() });
      expect(readJson(path('e/metrics.json')).overall.accuracy).toBe(1);
    },
  );

  test.for(['boosting', 'ridge'])('%s learns a number', async (estimator, { skip }) => {
    skip(!python, SKIPPED);
    const path = snapshotOf((i) => ({
      label: 10 * (i % 3) + 7 * (i % 2) + 0.5,
      x: i % 3,
      place: 'ab'[i % 2],
    }));
    fit(path, estimator);
    const scored = `'${path('p.parquet')}' JOIN '${path('snapshot/test.parquet')}' USING (row_id)`;
    const [{ error }] = await sql(`SELECT max(abs(prediction - label)) AS error FROM ${scored}`);
    expect(error).toBeLessThan(0.5);
  });

  test('the class weights are used: with nothing to learn, a class of one in ten gets even odds', async ({
    skip,
  }) => {
    skip(!python, SKIPPED);
    const path = snapshotOf((i) => ({ label: i % 10 ? 'a' : 'b', x: 1 }));
    fit(path, 'logistic');
    expect(await sql(`SELECT DISTINCT round(p_b, 2) AS p FROM '${path('p.parquet')}'`)).toEqual([{ p: 0.5 }]);
  });

  test.for(['pandas', 'polars'])('%s loads a snapshot', (library, { skip }) => {
    skip(!python, SKIPPED);
    const path = snapshotOf((i) => ({ label: 'ab'[i % 2], x: i }));
    expect(
      spawnSync(python, [example(`load_${library}.py`), path('snapshot')], { encoding: 'utf8' }).stdout,
    ).toBe('train (140, 1) 2 classes\nvalidation (30, 1) 2 classes\ntest (30, 1) 2 classes\n');
  });
});
