import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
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

  // Three calls start the driver, and then each round takes four: these fall in counting and in writing.
  const splitting = await job('split', 'w.parquet', [9, 19]);
  expect(splitting.status, splitting.output).toBe(0);
  runCli(path, 'split', 'w.parquet', 'cli-split', split);
  await expectSameSplit(path, 'spark-split', 'cli-split');

  const scoring = await job('evaluate', 'p.parquet', [9]);
  expect(scoring.output).toContain('Failed: overall.macroF1>=0.9');
  expect(scoring.status).toBe(1);
  runCli(path, 'evaluate', 'p.parquet', 'cli-evaluate', evaluate, 1);
  for (const name of ['metrics.json', 'summary.json']) sameFile(path, 'spark-evaluate', 'cli-evaluate', name);
  // Spark scores a DataFrame, which has no file's name.
  const report = (folder) =>
    readFileSync(path(`${folder}/report.html`), 'utf8').replaceAll(' of p.parquet', '');
  expect(report('spark-evaluate')).toBe(report('cli-evaluate'));
});

test('so do regression, a split without labels, and a column that gives the label away', async () => {
  const path = scratch();
  const number = '(hash(i) % 1000)::DOUBLE';
  await writeWindows(path('w.parquet'), 40_000, 12, {
    id: 'i',
    label: `if(i = 39999, 0.5, nullif(${number}, 7))`,
    copy: `if(i = 39999, 0.5, ${number})`,
  });
  await writeWindows(path('lists.parquet'), 100, 2, { label: '[i]' });
  const cases = Object.entries({ regression: { ignore: ['id'] }, none: { ignore: ['id'], task: 'none' } });
  const refusals = await runJobs(path, [
    ...cases.map(([out, options]) => ({ command: 'split', input: 'w.parquet', out, shards: 3, ...options })),
    { command: 'split', input: 'lists.parquet', out: 'lists' },
  ]);
  expect(refusals).toEqual([null, null, expect.stringMatching(/^nested_label/)]);
  expect(readJson(path('regression/split.json'))).toMatchObject({
    task: 'regression',
    leftOutFeatures: ['copy'],
  });
  for (const [out, options] of cases) {
    runCli(path, 'split', 'w.parquet', `cli-${out}`, options);
    await expectSameSplit(path, out, `cli-${out}`);
  }
});

test('so do given cuts, and an extension whose labels were backfilled', async () => {
  const path = scratch();
  await writeWindows(path('early.parquet'), 20_000, 12, { id: 'i', label: "if(i < 14000, NULL, 'a')" });
  await writeWindows(path('w.parquet'), 20_000, 12, { id: 'i' });
  const [{ cuts }] = await sql(
    `SELECT quantile_disc(bucket_start_ts, [0.5, 0.8])::VARCHAR[] AS cuts FROM '${path('w.parquet')}'`,
  );
  const job = (input, out, more) => ({ command: 'split', input, out, shards: 3, ignore: ['id'], ...more });
  expect(await runJobs(path, [job('early.parquet', 'first'), job('w.parquet', 'given', { cuts })])).toEqual([
    null,
    null,
  ]);
  const { history } = readJson(path('first/split.json'));
  expect(await runJobs(path, [job('w.parquet', 'second', { extend: history })])).toEqual([null]);

  runCli(path, 'split', 'w.parquet', 'cli-given', { ignore: ['id'], cuts });
  runCli(path, 'split', 'early.parquet', 'cli-first', { ignore: ['id'] });
  runCli(path, 'split', 'w.parquet', 'cli-second', { ignore: ['id'], extend: 'cli-first' });
  for (const name of ['given', 'second']) await expectSameSplit(path, name, `cli-${name}`);
  const { extends: earlier, shares } = readJson(path('cli-second/manifest.json'));
  expect(earlier.cuts).toEqual(history.cuts);
  expect(shares.train).toBeGreaterThan(0.85);
});

/** Spark's own reader would take each of these for a number, a date or other letters. */
const FOLDER_USERS = [
  '004',
  '4',
  '4.0',
  '1e3',
  '2026-1-5',
  'Zo%C3%AB',
  'a%2Fb+c',
  '__HIVE_DEFAULT_PARTITION__',
];

/** Windows in a folder for each user, below a folder that is no column, with `id` in the CLI's order. */
async function writeUserFolders(folder, users = FOLDER_USERS) {
  for (const [index, user] of users
    .map((name) => `user_id=${name}/`)
    .sort()
    .entries()) {
    mkdirSync(join(folder, user), { recursive: true });
    await writeWindows(join(folder, user, '0.parquet'), 200, 1, { user_id: null, id: `i + ${200 * index}` });
  }
}

test('so do label blocks, global cuts, invalid rows, users from folders, odd names, few users and none', async () => {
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
  await writeUserFolders(path('lr=0.1/users'));
  writeFileSync(path('lr=0.1/users/user_id=4/1.parquet'), '');
  const rename = (from, to, names) =>
    sql(`COPY (SELECT * RENAME (${names}) FROM '${path(from)}') TO '${path(to)}'`);
  await rename(
    'w.parquet',
    'odd.parquet',
    'user_id AS "the.user", hr AS "acc.mean", session_id AS "a `b`, c"',
  );
  await rename('blocks.parquet', 'odd-blocks.parquet', 'user_id AS "who.`", start_ts AS "from.utc"');
  await sql(`COPY (SELECT "the.user", label || '.5' AS label, 0.25 AS "p_a.5", 0.75 AS "p_b.5"
    FROM '${path('odd.parquet')}' WHERE label IN ('a', 'b')) TO '${path('odd-scored.parquet')}'`);
  const jobs = [
    {
      command: 'split',
      input: 'odd.parquet',
      blocks: 'odd-blocks.parquet',
      user: 'the.user',
      session: 'a `b`, c',
      critical: ['acc.mean'],
      blockUser: 'who.`',
      blockStart: 'from.utc',
      boundary: 'session',
      ignore: ['id'],
    },
    { command: 'split', input: 'lr=0.1/users/user_id=*/*.parquet', dropInvalid: true, ignore: ['id'] },
    { command: 'evaluate', input: 'odd-scored.parquet', user: 'the.user' },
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
  expect(refusals).toEqual(jobs.map(() => null));
  for (const [index, { command, input, ...options }] of jobs.entries()) {
    runCli(path, command, input, `cli${index}`, options);
    if (command === 'split') await expectSameSplit(path, `spark${index}`, `cli${index}`);
    else sameFile(path, `spark${index}`, `cli${index}`, 'metrics.json');
  }
  const [row] = await sql(`FROM '${path('spark0')}/rows/split=train/*.parquet' LIMIT 1`);
  expect(Object.keys(row)).toEqual(expect.arrayContaining(['the.user', 'acc.mean', 'a `b`, c']));
});

test('what Spark mode cannot do is refused, and so is bad input, with nothing written', async () => {
  const path = scratch({ 'taken/file': '', 'delta/_delta_log/0.json': '{}' });
  await writeUserFolders(path('delta'), ['ann']);
  await writeUserFolders(path('users'), ['004', '005']);
  await writeWindows(path('w.parquet'), 2000, 12);
  await writeWindows(path('spaces.parquet'), 2000, 12, { user_id: "repeat(' ', i % 7) || 'ann'" });
  await writeWindows(path('time.parquet'), 2000, 12, { bucket_start_ts: "if(i = 9, 'soon', '2026-01-01')" });
  await writeWindows(path('dates.parquet'), 2000, 12, {
    user_id: 'i % 2',
    bucket_start_ts: "if(i % 2 = 0, '13/01/2026', '01/13/2026')",
  });
  await writeWindows(path('named.parquet'), 2000, 12, { Split: '1' });
  const cases = [
    [{ imbalance: 'balanced-sampling' }, /^unsupported_option: On Spark, `imbalance: "balanced-sampling"`/],
    [
      { assignmentsOnly: true, encoding: 'utf-8' },
      /^unsupported_option: On Spark, `assignmentsOnly`, `encoding`/,
    ],
    [{ command: 'evaluate', against: 'other' }, /^unsupported_option: On Spark, `against`/],
    [{ critcal: ['hr'] }, /^invalid_options.*did you mean `critical`/s],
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
    [{ input: 'delta/user_id=ann' }, /^table_format: .*delta: This is a Delta Lake table/],
    [{ input: 'users', sparkReader: true }, /^retyped_folder: column "user_id": .* "004"/],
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
