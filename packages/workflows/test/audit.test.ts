import { appendFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { auditFiles, splitFiles } from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { csv, readJson, scratch, sql } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

const finding = ({ findings }, code) => findings.find((found) => found.code === code);
const USERS = ['a', 'b', 'c', 'd', 'e', 'f'];
const rowsOf = (user) => windowsOf(user, 40, (i) => ({ session_id: i >> 3, x: `${user}${i}` }));

test('partitions may differ in format, types and spelling, and examples name file and row', async () => {
  const path = scratch({
    'test.csv': `User ID;timestamp;session_id;row_id;n;ratio;flag;day;note
7;2026-01-01 00:10;1;8;2.0;0.1;True;2026-02-01;
7;2026-01-01 00:11;2;9;2.4;0.1;True;2026-02-01;
7;2026-01-01 00:12;2;10;2;0.1;True;2026-02-01;x\n`,
    'validation.jsonl': '{"user_id": "8", "timestamp": 1767225600}\n',
  });
  await sql(`COPY (SELECT 7 AS user_id, TIMESTAMP '2026-01-01' + to_minutes(m) AS timestamp, 1 AS session_id,
    m AS row_id, m AS n, 0.1::FLOAT AS ratio, true AS flag, DATE '2026-02-01' AS day, 'NaN'::DOUBLE AS note
    FROM (VALUES (1), (2), (30)) t(m)) TO '${path('train.parquet')}'`);
  const audit = await auditFiles({
    train: path('train.parquet'),
    validation: path('validation.jsonl'),
    test: path('test.csv'),
  });
  expect(finding(audit, 'out_of_order').examples).toMatchObject([
    { file: path('train.parquet'), row: 3, other: { file: path('test.csv'), row: 1 } },
  ]);
  expect(finding(audit, 'session_in_two_partitions').count).toBe(1);
  expect(finding(audit, 'duplicate_features')).toMatchObject({
    count: 1,
    examples: [{ row: 1, other: { row: 2 } }],
  });
});

test.each([
  ['test.csv', ''],
  ['test.csv', 'user_id,bucket_start_ts\n'],
  ['test.jsonl', '\n'],
])('an empty %s (%j) is a finding', async (name, text) => {
  const path = scratch({ 'train.csv': csv(rowsOf('a')), [name]: text });
  const audit = await auditFiles({ train: path('train.csv'), test: path(name) });
  expect(audit).toMatchObject({
    passed: false,
    findings: [{ code: 'empty_partition', details: { partition: 'test' } }],
  });
});

test('a file of no bytes among several does not empty its partition, but all do', async () => {
  const path = scratch({ 'train.csv': csv(rowsOf('a')), 'test/a.csv': csv(rowsOf('b')), 'test/b.csv': '' });
  const emptyPartitions = async () =>
    finding(await auditFiles({ train: path('train.csv'), test: path('test') }), 'empty_partition');
  expect(await emptyPartitions()).toBeUndefined();
  writeFileSync(path('test/a.csv'), '');
  expect(await emptyPartitions()).toMatchObject({ details: { partition: 'test' } });
});

test('folders take users from file names, and held-out users from a manifest', async () => {
  const path = scratch({
    'train/a.csv': 'timestamp\n2026-01-01\n',
    'train/b.csv': 'timestamp\n2026-01-01\n2026-01-05\n',
    'test/b.csv': 'timestamp\n2026-01-02\n2026-01-03\n',
    'old/manifest.json': '{"heldOutUsers": ["b"]}',
  });
  const audit = await auditFiles({
    train: path('train'),
    test: path('test'),
    userFromFilename: true,
    holdoutFrom: path('old'),
  });
  expect(finding(audit, 'out_of_order').examples).toMatchObject([
    { file: path('train/b.csv'), row: 2, index: 2 },
  ]);
  expect(finding(audit, 'held_out_user_seen').details).toEqual({ users: ['b'], windows: 2 });
});

test.each([
  {},
  { format: 'parquet', rowIdColumn: 'n' },
  { assignmentsOnly: true },
  { userFromFilename: true },
  { since: '2026-01-01T00:00:00Z', sessionGap: '5m', assignmentsOnly: true },
])('our snapshot made with %j passes', async (options) => {
  const path = scratch(Object.fromEntries(USERS.map((user) => [`in/${user}.csv`, csv(rowsOf(user))])));
  await splitFiles({ inputs: [path('in')], out: path('snapshot'), ...options });
  const audit = await auditFiles({ snapshot: path('snapshot') });
  expect(audit).toMatchObject({
    passed: true,
    counts: { train: 140, validation: 30, test: 70 },
    users: { unseen: 1 },
  });
  expect(audit.checks).toContainEqual({ code: 'held_out_user_seen', status: 'passed' });
  expect(finding(audit, 'cross_user_overlap').count).toBe(27);
});

test("a test row copied into a snapshot's train file is caught", async () => {
  const path = scratch({ 'in.csv': csv(USERS.flatMap(rowsOf)) });
  const { heldOutUsers } = await splitFiles({ inputs: [path('in.csv')], out: path('s') });
  const lines = readFileSync(path('s/test.csv'), 'utf8').split('\n');
  appendFileSync(path('s/train.csv'), `${lines.find((line) => line.startsWith(`${heldOutUsers[0]},`))}\n`);
  const audit = await auditFiles({ snapshot: path('s') });
  for (const code of ['out_of_order', 'overlapping_windows', 'held_out_user_seen', 'duplicate_features']) {
    expect([code, finding(audit, code).count]).toEqual([code, 1]);
  }
  expect(finding(audit, 'held_out_user_seen').examples).toMatchObject([
    { file: path('s/train.csv'), row: 141 },
  ]);
});

test('--out gets audit.json and a report in which user names stay text, and --force replaces them', async () => {
  const path = scratch({ 'all.csv': csv(rowsOf('<img src=x>')) });
  const options = { train: path('all.csv'), test: path('all.csv'), out: path('out') };
  await auditFiles(options);
  const audit = await auditFiles({ ...options, force: true });
  expect(readdirSync(path('out'))).toEqual(['audit.json', 'report.html']);
  expect(readJson(path('out/audit.json'))).toEqual(audit);
  const report = readFileSync(path('out/report.html'), 'utf8');
  expect(report).toContain('&#60;img src=x&#62;');
  expect(report).not.toContain('<img');
});

test('a missing partition, or column options beside --snapshot, are refused', async () => {
  await expect(auditFiles({ train: 'a.csv' })).rejects.toThrow('Give `train` and `test`, or `snapshot`.');
  await expect(auditFiles({ snapshot: 's', window: '5m' })).rejects.toMatchObject({
    code: 'conflicting_options',
  });
});
