import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { chronosplit } from '../support/cli';
import { readJson, scratch, sql } from '../support/files';
import { writeBlocks, writePredictions, writeWindows } from '../support/large';

vi.setConfig({ testTimeout: 600_000 });

const TOOLS = process.env.CHRONOSPLIT_SPARK;
if (!TOOLS) throw new Error('Set CHRONOSPLIT_SPARK to a conda environment with Spark; see CONTRIBUTING.md.');
const PYTHON = join(TOOLS, 'bin/python');
const SPARK_HOME = execFileSync(PYTHON, ['-c', 'import pyspark; print(pyspark.__path__[0])'], {
  encoding: 'utf8',
}).trim();
const DIST = join(import.meta.dirname, '../../apps/spark/dist');

/** On two executors, each a process of its own, on loopback. */
async function submit(path, args, env = {}) {
  const settings = ['spark.ui.enabled=false', 'spark.driver.host=127.0.0.1', 'spark.log.level=WARN'];
  const flags = [
    '--master',
    'local-cluster[2,1,1024]',
    ...settings.flatMap((setting) => ['--conf', setting]),
  ];
  const child = spawn(join(SPARK_HOME, 'bin/spark-submit'), [...flags, ...args], {
    cwd: path(),
    env: {
      ...process.env,
      ...env,
      SPARK_HOME,
      JAVA_HOME: join(TOOLS, 'lib/jvm'),
      SPARK_SCALA_VERSION: '2.13',
      SPARK_LOCAL_IP: '127.0.0.1',
      PYSPARK_PYTHON: PYTHON,
      PYTHONPATH: DIST,
      PYTHONDONTWRITEBYTECODE: '1',
    },
  });
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, 'exit'),
  ]);
  return { status, output: stdout + stderr };
}

async function runJobs(path, jobs) {
  writeFileSync(path('jobs.json'), JSON.stringify(jobs));
  const { status, output } = await submit(path, [
    join(import.meta.dirname, 'jobs.py'),
    'jobs.json',
    'refusals.json',
  ]);
  expect(status, output).toBe(0);
  return readJson(path('refusals.json'));
}

function runCli(path, command, input, out, options, status = 0) {
  writeFileSync(path('cli.json'), JSON.stringify(options));
  const ran = chronosplit([command, input, '--out', out, '--config', 'cli.json'], { cwd: path() });
  expect(ran.status, ran.stderr).toBe(status);
}

async function expectSameSplit(path, onSpark, fromCli) {
  const { kind, history, ...record } = readJson(path(`${onSpark}/split.json`));
  expect(readJson(path(`${fromCli}/manifest.json`))).toMatchObject(record);
  const spark = `SELECT id, split, reason, unseen FROM read_parquet('${path(onSpark)}/rows/*/*.parquet', hive_partitioning = true)`;
  const cli = `SELECT row_id, split, reason, unseen FROM '${path(fromCli)}/assignments.parquet'`;
  expect(await sql(`(${spark} EXCEPT ALL ${cli}) UNION ALL (${cli} EXCEPT ALL ${spark}) LIMIT 5`)).toEqual(
    [],
  );
}

const sameFile = (path, a, b, name) =>
  expect(readFileSync(path(`${a}/${name}`), 'utf8')).toBe(readFileSync(path(`${b}/${name}`), 'utf8'));
const SCORED = "user_id, label, bucket_start_ts, user_id LIKE '%7' AS unseen";
const asScored = (path) => `(SELECT *, id AS row_id FROM '${path('w.parquet')}')`;

test('the job gives the digest, rows and metrics of the CLI, although executors are killed on the way', async () => {
  const split = { critical: ['hr'], ignore: ['id'] };
  const evaluate = { gates: ['overall.macroF1>=0.9'] };
  const path = scratch({
    'split.json': JSON.stringify(split),
    'evaluate.json': JSON.stringify(evaluate),
    'split/.keep': '',
    'evaluate/.keep': '',
  });
  await writeWindows(path('w.parquet'), 200_000, 80, { id: 'i' });
  await writePredictions(path('p.parquet'), asScored(path), SCORED);
  const job = async (command, input, killAt) => {
    const env = {
      CHRONOSPLIT_NODE: join(import.meta.dirname, 'killing-node.sh'),
      CALLS: path(command),
      KILL_AT: killAt.join(' '),
    };
    const args = [
      command,
      input,
      '--out',
      `spark-${command}`,
      '--config',
      `${command}.json`,
      '--shards',
      '4',
    ];
    const ran = await submit(path, [join(DIST, 'chronosplit_spark.py'), ...args], env);
    expect(
      readdirSync(path(command)).filter((name) => name.startsWith('killed')),
      ran.output,
    ).toHaveLength(killAt.length);
    expect(ran.output).toMatch(/Lost executor/);
    return ran;
  };

  // One call starts the driver, and then each round takes four: these fall in counting and in writing.
  const splitting = await job('split', 'w.parquet', [7, 17]);
  expect(splitting.status, splitting.output).toBe(0);
  runCli(path, 'split', 'w.parquet', 'cli-split', split);
  await expectSameSplit(path, 'spark-split', 'cli-split');

  const scoring = await job('evaluate', 'p.parquet', [7]);
  expect(scoring.output).toContain('Failed: overall.macroF1>=0.9');
  expect(scoring.status).toBe(1);
  runCli(path, 'evaluate', 'p.parquet', 'cli-evaluate', evaluate, 1);
  for (const name of ['metrics.json', 'report.html']) sameFile(path, 'spark-evaluate', 'cli-evaluate', name);
});

test('so do label blocks, global cuts, invalid rows, a cohort of few users and no users', async () => {
  const path = scratch();
  await writeWindows(path('w.parquet'), 40_000, 12, { id: 'i' });
  await writeWindows(path('invalid.parquet'), 40_000, 12, { id: 'i', user_id: 'nullif(i % 13, 3)' });
  await writeBlocks(path('blocks.parquet'), 40_000, 12);
  await writePredictions(
    path('few.parquet'),
    asScored(path),
    `${SCORED}, ['a', 'd'][1 + id // 39990] AS prediction`,
  );
  await writePredictions(path('nobody.parquet'), asScored(path), 'label');
  const jobs = [
    { command: 'split', input: 'w.parquet', blocks: 'blocks.parquet', boundary: 'session', ignore: ['id'] },
    {
      command: 'split',
      input: 'invalid.parquet',
      strategy: 'global-time',
      dropInvalid: true,
      ignore: ['id'],
    },
    { command: 'evaluate', input: 'few.parquet' },
    { command: 'evaluate', input: 'nobody.parquet' },
  ];
  const refusals = await runJobs(
    path,
    jobs.map((job, index) => ({ ...job, out: `spark${index}`, shards: job.blocks ? 16 : 3 })),
  );
  expect(refusals).toEqual([null, null, null, null]);
  for (const [index, { command, input, ...options }] of jobs.entries()) {
    runCli(path, command, input, `cli${index}`, options);
    if (command === 'split') await expectSameSplit(path, `spark${index}`, `cli${index}`);
    else sameFile(path, `spark${index}`, `cli${index}`, 'metrics.json');
  }
});

test('what Spark mode cannot do is refused, and so is bad input, with nothing written', async () => {
  const path = scratch({ 'taken/file': '' });
  await writeWindows(path('w.parquet'), 2000, 12);
  await writeWindows(path('spaces.parquet'), 2000, 12, { user_id: "repeat(' ', i % 7) || 'ann'" });
  await writeWindows(path('time.parquet'), 2000, 12, { bucket_start_ts: "if(i = 9, 'soon', '2026-01-01')" });
  await writeWindows(path('dates.parquet'), 2000, 12, {
    user_id: 'i % 2',
    bucket_start_ts: "if(i % 2 = 0, '13/01/2026', '01/13/2026')",
  });
  await writeWindows(path('named.parquet'), 2000, 12, { Split: '1' });
  const cases = [
    [{ imbalance: 'balanced-sampling' }, /^unsupported_option: On Spark, balanced-sampling/],
    [
      { assignmentsOnly: true, encoding: 'utf-8' },
      /^unsupported_option: On Spark, assignmentsOnly, encoding/,
    ],
    [{ command: 'evaluate', against: 'other' }, /^unsupported_option: On Spark, against/],
    [{ critcal: ['hr'] }, /^invalid_options.*did you mean critical/s],
    [{ shuffle: true }, /^shuffle_refused/],
    [{ gap: '5m' }, /^policy_version_conflict/],
    [{ out: 'taken' }, /^output_exists/],
    [{ input: 'named.parquet' }, /^duplicate_column: column "Split"/],
    [{ input: 'spaces.parquet' }, /^user_spelt_twice: The user "ann"/],
    [{ input: 'time.parquet' }, /^unreadable_time: column "bucket_start_ts", value "soon"/],
    [
      { input: 'dates.parquet', shards: 16 },
      /^ambiguous_date: column "bucket_start_ts": This column has both/,
    ],
    [{ since: '2030-01-01' }, /^empty_training_set/],
  ];
  const refusals = await runJobs(
    path,
    cases.map(([job]) => ({ command: 'split', input: 'w.parquet', out: 'out', ...job })),
  );
  expect(refusals).toEqual(cases.map(([, message]) => expect.stringMatching(message)));
  expect(existsSync(path('out'))).toBe(false);
});

test('a missing input exits with 2, and not as a failed gate', async () => {
  const { status, output } = await submit(scratch(), [
    join(DIST, 'chronosplit_spark.py'),
    'evaluate',
    'none.parquet',
    '--out',
    'out',
  ]);
  expect(output).toContain('error [unreadable_file]: none.parquet');
  expect(status).toBe(2);
});
