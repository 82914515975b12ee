import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { tableFromIPC } from 'apache-arrow';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { sql } from '../../../test/support/files';
import { KINDS } from '../src/jobs/kinds';
import { startServer } from './server.mjs';
import { sha256, windows } from './support';

const cwd = mkdtempSync(join(tmpdir(), 'chronosplit-test-'));
const FILES = {
  'windows.csv': windows(),
  'grown[1].csv': windows(8, 450),
  'rows.csv': `x,y\n${Array.from({ length: 200 }, (_, row) => `${row % 17},${'ab'[row % 3 ? 0 : 1]}\n`).join('')}`,
  'policy.json': '{ "version": "2.0", "gap": "3h" }',
  'log.csv': `timestamp,prediction\n${Array.from({ length: 90 }, (_, row) => `${1_767_225_600 + row * 30_000},${'ab'[row % 2]}\n`).join('')}`,
  'model.bin': 'weights',
  'broken.csv': 'user_id,timestamp,label\nann,yesterday,sit\n',
  'broken.parquet': 'PAR1 and then nothing of the kind',
};
/** The server's ids, by the path that the command line uses for the same thing. */
const ids = {};
let server: Awaited<ReturnType<typeof startServer>>;

beforeAll(async () => {
  mkdirSync(join(cwd, 'benchmark'));
  server = await startServer(join(cwd, "the server's own=data"));
  for (const [name, content] of Object.entries(FILES)) {
    writeFileSync(join(cwd, name), content);
    ids[name] = (await server.upload(name, content)).id;
  }
});
afterAll(async () => {
  await server.stop();
  rmSync(cwd, { recursive: true });
});

const withIds = (options) =>
  JSON.parse(JSON.stringify(options), (_, value) => (typeof value === 'string' && ids[value]) || value);

// Each step builds on those before it.
const STEPS = [
  [
    'split',
    'split windows.csv --critical pulse --out snapshot',
    { inputs: ['windows.csv'], critical: ['pulse'] },
  ],
  [
    'split',
    'split grown[1].csv --critical pulse --extend snapshot --format parquet --out later',
    { inputs: ['grown[1].csv'], critical: ['pulse'], extend: 'snapshot', format: 'parquet' },
  ],
  [
    'split',
    'split windows.csv --policy policy.json --out own',
    { inputs: ['windows.csv'], policy: 'policy.json' },
  ],
  ['folds', 'folds --snapshot snapshot --count 3 --out tuning', { snapshot: 'snapshot', count: 3 }],
  [
    'predict',
    'predict --snapshot snapshot --model baseline --out predictions.parquet',
    { snapshot: 'snapshot', model: 'baseline' },
  ],
  [
    'evaluate',
    'evaluate predictions.parquet --snapshot snapshot --gate overall.macroF1>=0.99 --out scores',
    { predictions: 'predictions.parquet', snapshot: 'snapshot', gates: ['overall.macroF1>=0.99'] },
  ],
  [
    'calibrate',
    'calibrate predictions.parquet --snapshot snapshot --out fitted',
    { predictions: 'predictions.parquet', snapshot: 'snapshot' },
  ],
  [
    'calibrate-apply',
    'calibrate apply predictions.parquet --calibrators fitted/calibrators.json --out applied.parquet',
    { predictions: 'predictions.parquet', calibrators: 'fitted' },
  ],
  [
    'record',
    'record --snapshot snapshot --model model.bin --evaluation scores --calibrators fitted --name first --out card',
    { snapshot: 'snapshot', model: 'model.bin', evaluation: 'scores', calibrators: 'fitted', name: 'first' },
  ],
  [
    'evaluate',
    'evaluate predictions.parquet --snapshot snapshot --record card --drop-trained --out checked',
    { predictions: 'predictions.parquet', snapshot: 'snapshot', record: 'card', dropTrained: true },
  ],
  [
    'calibrate',
    'calibrate predictions.parquet --snapshot snapshot --record card --out refitted',
    { predictions: 'predictions.parquet', snapshot: 'snapshot', record: 'card' },
  ],
  ['verify', 'verify card model.bin', { record: 'card', model: 'model.bin' }],
  ['verify', 'verify card policy.json', { record: 'card', model: 'policy.json' }],
  [
    'drift',
    'drift --snapshot snapshot --model baseline --out retrained',
    { snapshot: 'snapshot', model: 'baseline' },
  ],
  [
    'drift',
    'drift --snapshot snapshot --predictions predictions.parquet --out frozen',
    { snapshot: 'snapshot', predictions: 'predictions.parquet' },
  ],
  [
    'monitor',
    'monitor log.csv --alerts-from 2026-01-15 --out monitored',
    { inputs: ['log.csv'], alertsFrom: '2026-01-15' },
  ],
  ['audit', 'audit --snapshot snapshot --out clean', { snapshot: 'snapshot' }],
  [
    'audit',
    'audit --train grown[1].csv --test windows.csv --out leaking',
    { train: ['grown[1].csv'], test: ['windows.csv'] },
  ],
  ['verify', 'verify snapshot windows.csv', { snapshot: 'snapshot', inputs: ['windows.csv'] }],
  ['diff', 'diff snapshot later', { earlier: 'snapshot', later: 'later' }],
  [
    'benchmark-split',
    'benchmark split rows.csv --target y --out benchmark/split',
    { inputs: ['rows.csv'], target: 'y' },
  ],
  [
    'predict',
    'predict --snapshot benchmark/split --model baseline --out benchmark/predictions.parquet',
    { snapshot: 'benchmark/split', model: 'baseline' },
  ],
  [
    'benchmark-compare',
    'benchmark compare benchmark/predictions.parquet --snapshot benchmark/split --out ranks',
    { predictions: ['benchmark/predictions.parquet'], snapshot: 'benchmark/split' },
  ],
];

test('the steps cover every kind of run but `compare`, which is an `evaluate` of two earlier ones', () => {
  expect(new Set([...STEPS.map(([kind]) => kind), 'compare'])).toEqual(new Set(Object.keys(KINDS)));
});

test.each(STEPS)('%s gives the result, verdict and bytes of `%s`', async (kind, command, options) => {
  const pending = await server.submit(kind, withIds(options));
  const cli = chronosplit([...command.split(' '), '--json'], { cwd });
  const run = await server.ended(pending);
  expect(run.error).toBeUndefined();
  expect(cli.status, cli.stderr).toBe(run.passed ? 0 : 1);
  const { out: _, ...printed } = JSON.parse(cli.stdout);
  expect(await server.get(`/runs/${run.id}/result`)).toEqual(printed);

  const out = /--out (\S+)/.exec(command)?.[1];
  const served = {};
  for (const { name } of run.files)
    served[name] = sha256((await server.call('GET', `/runs/${run.id}/files/${name}`)).bytes);
  expect(served).toEqual(out ? hashesAt(join(cwd, out)) : {});
  if (out) ids[out] = run.id;
});

function hashesAt(out) {
  if (statSync(out).isFile()) return { 'predictions.parquet': sha256(readFileSync(out)) };
  const names = readdirSync(out, { recursive: true }).filter((name) => statSync(join(out, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, sha256(readFileSync(join(out, name)))]));
}

test('bad input gets the code, message and place that the command gives', async () => {
  const { code, detail, status, type, title, ...place } = (
    await server.run('split', withIds({ inputs: ['broken.csv'] }))
  ).error;
  const { error } = JSON.parse(
    chronosplit(['split', 'broken.csv', '--out', 'none', '--json'], { cwd }).stdout,
  );
  expect({ code, ...place }).toEqual({ ...error, message: undefined });
  expect(detail).toContain('This is not a readable time');
  expect({ status, ...place }).toMatchObject({ status: 422, file: 'broken.csv', value: 'yesterday' });
});

test('a model.json from elsewhere can be uploaded, and refuses the rows that its model trained on', async () => {
  const record = 'record --snapshot snapshot --model model.bin --trained-on train+validation --out refit';
  chronosplit(record.split(' '), { cwd });
  const { id } = await server.upload('model.json', readFileSync(join(cwd, 'refit/model.json')));
  const options = { predictions: 'predictions.parquet', snapshot: 'snapshot', split: 'validation' };
  const { error } = await server.run('evaluate', { ...withIds(options), record: id });
  expect(error).toMatchObject({ status: 422, code: 'trained_rows' });
});

test("a library's complaint names no folder of the server", async () => {
  const { error } = await server.run('split', withIds({ inputs: ['broken.parquet'] }));
  expect(error.code).toBe('unreadable_file');
  expect(error.detail).not.toContain(tmpdir());
});

test('the Arrow stream holds the rows of assignments.parquet', async () => {
  const { headers, bytes } = await server.call('GET', `/runs/${ids.snapshot}/assignments`);
  expect(headers['content-type']).toBe('application/vnd.apache.arrow.stream');
  // A stream opens with a continuation marker, a file with ARROW1.
  expect(bytes.readInt32LE()).toBe(-1);
  const streamed = tableFromIPC(bytes)
    .toArray()
    .map((row) => ({ row: String(row.row_id), user: row.user, split: row.split }));
  const stored = await sql(
    `SELECT row_id::VARCHAR AS row, "user", split FROM '${cwd}/snapshot/assignments.parquet'`,
  );
  expect(streamed).toHaveLength(2400);
  expect(streamed).toEqual(stored);
});
