// Runs the blocks of docs/retraining.md as they are written. CHRONOSPLIT_RECIPES is a conda environment with DVC and MLflow.
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blocks, readersShell } from '../support/docs';
import { csv, readJson, scratch, sql } from '../support/files';
import { minute } from '../support/windows';

const PAGE = 'docs/retraining.md';
const [LOOP, MONITOR] = blocks(PAGE, 'bash');
const [REFIT, MLFLOW] = blocks(PAGE, 'python');
const TIMEOUT = 600_000;

/** Eight users with a window every two hours. Every tenth is rejected, and the pulse tells the label three times in four. */
const week = (number) =>
  Array.from({ length: 8 * 84 }, (_, row) => {
    const i = 84 * number + Math.floor(row / 8);
    const isWalking = (i + row) % 3 === 0;
    return {
      user_id: `u${row % 8}`,
      bucket_start_ts: minute(120 * i),
      label: isWalking ? 'walk' : 'sit',
      rejected: i % 10 === 0,
      pulse: 60 + (i % 5) + 30 * (isWalking !== (i % 4 === 0)),
    };
  });

function project(files) {
  const path = scratch({ 'logs/1.csv': csv(week(0)), 'served/.keep': '', ...files });
  const { PATH } = readersShell(path, join(process.env.CHRONOSPLIT_RECIPES, 'bin'));
  const env = {
    ...process.env,
    PATH,
    HOME: path(),
    DVC_NO_ANALYTICS: '1',
    DVC_SITE_CACHE_DIR: path('.dvc-site'),
    MLFLOW_DISABLE_TELEMETRY: 'true',
    MLFLOW_TRACKING_URI: `sqlite:///${path('mlflow.db')}`,
  };
  const run = (script) => {
    const { status, stdout, stderr } = spawnSync('bash', ['--norc', '-ec', script], {
      cwd: path(),
      env,
      encoding: 'utf8',
    });
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  };
  return { path, run };
}

test('two weeks of the loop, a refit, monitoring and MLflow', { timeout: TIMEOUT }, async () => {
  const { path, run } = project({ 'week.sh': LOOP, 'refit.py': REFIT, 'log.py': MLFLOW });
  run('bash week.sh week-1');
  writeFileSync(path('logs/2.csv'), csv(week(1)));
  run('bash week.sh week-2 week-1 week-1');
  const { lineage, gates, overall } = readJson(path('week-2/evaluation/metrics.json'));
  expect([lineage, gates.map(({ passed }) => passed)]).toEqual(['checked', [true, true]]);
  expect(overall.accuracy).toBeCloseTo(0.75, 1);
  run('chronosplit verify week-2/record week-2/model.joblib');

  run('python refit.py');
  const count = (file) =>
    sql(`SELECT count(*)::INT AS rows, count_if(rejected::BOOLEAN)::INT AS rejected FROM '${path(file)}'`);
  // Seven users have 151 eligible windows each, of which 128 come before the test cut.
  expect(await count('refit.parquet')).toEqual([{ rows: 7 * 128, rejected: 0 }]);
  expect((await count('week-2/snapshot/validation.parquet'))[0].rejected).toBeGreaterThan(0);

  const served = [0, 1]
    .flatMap(week)
    .map(({ label, ...row }) => ({ ...row, p_walk: row.pulse > 80 ? 0.7 : 0.1 }));
  writeFileSync(path('served/log.csv'), csv(served));
  expect(run(`last_run=2026-01-08\n${MONITOR}`)).toContain('Verdict: clear');

  run('python log.py');
  const logged = run(`python -c "import mlflow; print(mlflow.search_runs().iloc[0].to_json())"`);
  expect(JSON.parse(logged)).toMatchObject({
    'metrics.overall.accuracy': expect.closeTo(overall.accuracy, 9),
    'tags.snapshot': readJson(path('week-2/snapshot/manifest.json')).id,
  });
});

test('DVC runs the stages, shows their metrics, and runs them again only for new data', {
  timeout: TIMEOUT,
}, () => {
  const { path, run } = project({ 'dvc.yaml': blocks(PAGE, 'yaml')[0] });
  run('dvc init --no-scm && dvc config core.check_update false && dvc repro');
  expect(run('dvc repro')).toContain('Data and pipelines are up to date');
  const first = readFileSync(path('record/model.json'), 'utf8');
  writeFileSync(path('logs/2.csv'), csv(week(1)));
  run('dvc repro && chronosplit verify record model.joblib');
  expect(readFileSync(path('record/model.json'), 'utf8')).not.toBe(first);
  const { data } = JSON.parse(run('dvc metrics show --json'))[''];
  expect(data['evaluation/summary.json'].data['overall.accuracy']).toBeCloseTo(0.75, 1);
});
