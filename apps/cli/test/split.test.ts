import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { temporalSplit } from '@chronosplit/temporal/internal';
import { tableFromJSON, tableToIPC } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { csv, readJson, scratch, sql } from '../../../test/support/files';
import { minute, windowsOf } from '../../../test/support/windows';

const rows = ['007', '7', 'NA', 'é', 'x'].flatMap((user) =>
  windowsOf(user, 20, (i) => ({
    bucket_start_ts: minute(i).toISOString().slice(0, 19),
    label: i % 4 ? 'sit' : 'walk',
    session_id: `session number ${i >> 2}`,
    hr: 60 + (i % 3),
  })),
);

/** Runs `split` in a new folder that holds `files`. */
function split(files, args, env = {}) {
  const path = scratch(files);
  const result = chronosplit(['split', ...args, '--out', 'out'], { cwd: path(), env });
  return { ...result, path, manifest: result.status === 0 ? readJson(path('out/manifest.json')) : undefined };
}
const contents = (path) =>
  Object.fromEntries(
    readdirSync(path('out')).map((name) => [name, readFileSync(path(`out/${name}`), 'base64')]),
  );

test('the summary gives partitions, users, time ranges and the rules not applied', () => {
  const { stdout, stderr } = split({ 'w.csv': csv(rows) }, ['w.csv']);
  expect(stdout).toMatch(/Split 100 rows of 5 users under policy 1.0/);
  expect(stdout).toMatch(/train +56 +56.0% +4 +2026-01-01 00:00 +2026-01-01 00:14/);
  expect(stdout).toMatch(/test +32 +32.0% +5 /);
  expect(stdout).toMatch(/1m long/);
  expect(stdout).toMatch(/not applied: .*missing_critical \(no --critical\)/);
  expect(stderr).toBe('');
});

test('the snapshot holds every row once, and a manifest with the hash of every file', async () => {
  const { path, manifest, stdout } = split({ 'w.csv': csv(rows) }, ['w.csv', '--json']);
  expect(JSON.parse(stdout)).toEqual(manifest);
  expect(manifest).toMatchObject({
    formatVersion: 1,
    features: ['hr'],
    counts: { total: 100, train: 56, validation: 12, test: 32, excluded: 0 },
  });
  const sha256 = (name) =>
    createHash('sha256')
      .update(readFileSync(path(name)))
      .digest('hex');
  expect(manifest.inputs).toMatchObject([{ name: 'w.csv', sha256: sha256('w.csv'), rows: 100 }]);
  const written = readdirSync(path('out')).filter((name) => name !== 'manifest.json');
  expect(Object.fromEntries(manifest.outputs.map((file) => [file.name, file.sha256]))).toEqual(
    Object.fromEntries(written.map((name) => [name, sha256(`out/${name}`)])),
  );

  const [header, ...lines] = csv(rows).trim().split('\n');
  const assignments = await sql(`SELECT row_id::INT AS id, split FROM '${path('out/assignments.parquet')}'`);
  for (const name of ['train', 'validation', 'test', 'excluded']) {
    const own = assignments.filter((row) => row.split === name).map(({ id }) => `${lines[id]},${id}\n`);
    expect(readFileSync(path(`out/${name}.csv`), 'utf8')).toBe(`${header},row_id\n${own.join('')}`);
  }
});

test.each(['csv', 'parquet', 'jsonl', 'arrow'])(
  "two runs give the same %s bytes, in any folder and machine's time zone",
  (format) => {
    const run = (TZ) =>
      contents(
        split({ 'w.csv': csv(rows) }, ['w.csv', '--format', format, '--imbalance', 'balanced-sampling'], {
          TZ,
        }).path,
      );
    const first = run('Pacific/Auckland');
    expect(Object.keys(first)).toEqual(
      expect.arrayContaining([`excluded.${format}`, 'balanced-sample.parquet']),
    );
    expect(run('America/Los_Angeles')).toEqual(first);
  },
);

test('the file format and row order change no assignment', async () => {
  const { path, manifest } = split({ 'w.csv': csv(rows) }, ['w.csv', '--assignments-only']);
  expect(existsSync(path('out/train.csv'))).toBe(false);
  await sql(
    `COPY (FROM read_csv('${path('w.csv')}', types = {user_id: 'VARCHAR'}) ORDER BY hash(user_id, bucket_start_ts)) TO '${path('w.parquet')}'`,
  );
  const table = tableFromJSON(rows);
  const files = {
    'w.parquet': readFileSync(path('w.parquet')),
    'w.tsv.gz': gzipSync(csv(rows.toReversed()).replaceAll(',', '\t')),
    'w.jsonl': rows.map((row) => JSON.stringify(row)).join('\n'),
    'w.feather': tableToIPC(table, 'file'),
    'w.arrows': tableToIPC(table.slice(0, 7).concat(table.slice(7)), 'stream'),
  };
  for (const name of Object.keys(files)) {
    const other = split(files, [name], { TZ: 'Asia/Tokyo' });
    expect(other.manifest?.assignmentDigest, name + other.stderr).toBe(manifest.assignmentDigest);
    expect(other.manifest.id).not.toBe(manifest.id);
  }
});

test('labels from blocks replace the label column, and users can come from file names', () => {
  const windows = csv(windowsOf('', 4).map(({ bucket_start_ts }) => ({ bucket_start_ts, label: 'old' })));
  const blocks = csv([{ user_id: 'ann', start_ts: minute(0), end_ts: minute(3), label: "it's new" }]);
  const { path } = split({ 'in/ann.2026.csv': windows, 'b.csv': blocks }, [
    'in',
    '--user-from-filename',
    '--blocks',
    'b.csv',
  ]);
  expect(readFileSync(path('out/test.csv'), 'utf8')).toBe(
    "bucket_start_ts,label,row_id\n2026-01-01T00:02:00.000Z,it's new,2\n",
  );
  expect(readFileSync(path('out/excluded.csv'), 'utf8')).toBe(
    'bucket_start_ts,label,row_id\n2026-01-01T00:03:00.000Z,,3\n',
  );
});

test('a config file sets what flags do, and flags override it', () => {
  const config = {
    inputs: ['w.csv'],
    gap: '9m',
    policyVersion: 'mine',
    exclusion: { scope: 'all' },
    holdout: ['NA'],
  };
  const { manifest } = split({ 'w.csv': csv(rows), 'c.json': JSON.stringify(config) }, [
    '--config',
    'c.json',
    '--gap',
    '120s',
  ]);
  expect(manifest).toMatchObject({
    heldOutUsers: ['NA'],
    policy: { version: 'mine', gap: '2m', exclusion: { scope: 'all' } },
  });
});

test('--force replaces a snapshot, but not one in which a file was edited', () => {
  const { path } = split({ 'w.csv': csv(rows) }, ['w.csv']);
  const again = () => chronosplit(['split', 'w.csv', '--out', 'out', '--force'], { cwd: path() });
  expect(again().status).toBe(0);
  writeFileSync(path('out/train.csv'), 'my edits');
  expect(again()).toMatchObject({ status: 2, stderr: expect.stringContaining('"train.csv"') });
});

test('a digest taken on another thread, as with 100,000 users, is that of the library', () => {
  const many = Array.from({ length: 100_000 }, (_, user) => windowsOf(`u${user}`, 2)).flat();
  const { manifest } = split({ 'w.csv': csv(many) }, ['w.csv', '--assignments-only']);
  expect(manifest.assignmentDigest).toBe(temporalSplit(many).assignmentDigest);
});

test('a large input, which is written on a second thread, gives every row its place', async () => {
  const path = scratch();
  const source = `SELECT range % 6000 AS user_id, TIMESTAMP '2026-01-01' + to_minutes(range // 6000) AS bucket_start_ts, range % 7 AS label, uuid()::VARCHAR AS bulk`;
  await sql(`COPY (${source} FROM range(600000)) TO '${path('w.parquet')}'`);
  expect(chronosplit(['split', 'w.parquet', '--out', 'out'], { cwd: path() }).status).toBe(0);
  const place = `CASE WHEN unseen OR row_id // 6000 >= 85 THEN 'test' WHEN row_id // 6000 >= 70 THEN 'validation' ELSE 'train' END`;
  const isRight = `split = ${place} AND p.filename LIKE '%/' || split || '.parquet' AND a.user = user_id::VARCHAR AND a.label = p.label::VARCHAR AND start = bucket_start_ts`;
  const partitions = ['train', 'validation', 'test'].map((name) => `'${path(`out/${name}.parquet`)}'`);
  expect(
    await sql(`SELECT count(*) FILTER (${isRight})::INT AS right, count(*) FILTER (unseen)::INT AS unseen
      FROM '${path('out/assignments.parquet')}' a JOIN read_parquet([${partitions}], filename = true) p USING (row_id)`),
  ).toEqual([{ right: 600_000, unseen: 90_000 }]);
});

describe('bad input exits 2 with a code, the place and the fix, and writes nothing', () => {
  const good = csv(rows);
  test.each([
    [
      'missing_column',
      good.replace('user_id', 'subject'),
      [],
      /w.csv: .*"subject", "bucket_start_ts".*--user; the likeliest is "subject"/,
    ],
    [
      'unreadable_time',
      good.replace('2026-01-01T00:02:00', 'noon'),
      [],
      /w.csv, data row 3, column "bucket_start_ts", value "noon".*--time-format/,
    ],
    ['ragged_row', `${good}a,b\n`, [], /w.csv, line 102, value "a,b".*fewer cells/],
    ['empty_input', '', [], /w.csv: There are no data rows/],
    ['empty_training_set', good, ['--window', '1d'], /Nothing is left to train on.*--window/],
    ['row_id_taken', good.replace('hr', 'row_id'), [], /--row-id-column/],
    ['policy_version_conflict', good, ['--gap', '5m'], /"0s".*"5m".*--policy-version/s],
    ['shuffle_refused', good, ['--kfold', '5'], /never shuffled.*chronosplit folds/],
    ['invalid_options', good, ['--window', '60'], /"60" is not a duration/],
    ['usage', good, ['--critcal', 'hr'], /Did you mean --critical/],
  ])('%s', (code, content, args, message) => {
    const { status, stdout, stderr, path } = split({ 'w.csv': content }, ['w.csv', '--json', ...args]);
    expect(status).toBe(2);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at /);
    expect(JSON.parse(stdout).error.code).toBe(code);
    expect(readdirSync(path())).toEqual(['w.csv']);
  });
});
