import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { chronosplit } from '../../../test/support/cli';
import { readJson, scratch, sql } from '../../../test/support/files';

const PREDICTIONS = 'label,prediction\n"a,b","a,b"\nc,c\nc,"a,b"\nc,c\n';

function evaluate(args, files = {}) {
  const path = scratch({ 'p.csv': PREDICTIONS, ...files });
  return { path, ...chronosplit(['evaluate', 'p.csv', '--out', 'out', ...args], { cwd: path() }) };
}

test('gates that hold exit 0, and a label in one may have a comma', () => {
  const { status, stdout } = evaluate([
    '--gate',
    'overall.accuracy>=0.75',
    '--gate',
    'overall.perClass.a,b.recall==1',
  ]);
  expect(stdout).toMatch(/rows +4\n.*macro F1 +0\.733 .*accuracy +0\.750 /s);
  expect(stdout.match(/passed/g)).toHaveLength(2);
  expect(status).toBe(0);
});

test.each(['overall.accuracy>0.75', 'unseen.macroF1>=0'])(
  'the gate %s exits 1, and the report is still written',
  (gate) => {
    const { status, stdout, path } = evaluate(['--gate', gate]);
    expect(stdout).toContain(`FAILED  ${gate}`);
    expect(status).toBe(1);
    expect(existsSync(path('out/report.html'))).toBe(true);
  },
);

test('a misspelt gate exits 2 and writes nothing', () => {
  const { status, stderr, path } = evaluate(['--gate', 'overall.acuracy>0']);
  expect(stderr).toContain('error [invalid_gate]');
  expect(status).toBe(2);
  expect(existsSync(path('out'))).toBe(false);
});

test("--gate adds to a config file's gates, and --json prints them", () => {
  const config = { 'config.json': '{ "gates": ["overall.accuracy>0.9"] }' };
  const { status, stdout } = evaluate(
    ['--config', 'config.json', '--gate', 'overall.accuracy>0', '--json'],
    config,
  );
  expect(JSON.parse(stdout).gates.map(({ passed }) => passed)).toEqual([false, true]);
  expect(status).toBe(1);
});

describe('a file large enough for several threads', () => {
  const rows = (p) =>
    `SELECT i % 3001 AS user_id, if(i % 4 = 0, 'a', 'b') AS label, (${p})::FLOAT AS p_a FROM range(2000000) rows(i)`;

  test('gives the same bytes as its rows read on one thread', async () => {
    const path = scratch();
    const query = rows('(i % 1024) / 1024');
    await sql(
      `COPY (${query}) TO '${path('p.parquet')}'; COPY (SELECT * REPLACE (p_a::DOUBLE AS p_a) FROM (${query})) TO '${path('p.csv')}'`,
    );
    for (const format of ['parquet', 'csv'])
      chronosplit(['evaluate', path(`p.${format}`), '--out', path(format)]);
    expect(readJson(path('parquet/metrics.json')).overall.perClass.map(({ support }) => support)).toEqual([
      500_000, 1_500_000,
    ]);
    expect(readFileSync(path('parquet/metrics.json'), 'utf8')).toBe(
      readFileSync(path('csv/metrics.json'), 'utf8'),
    );
  });

  test('has a gate on a class that it lacks refused, and leaves no folder', async () => {
    const path = scratch();
    await sql(`COPY (${rows('0.5')}) TO '${path('p.parquet')}'`);
    const gate = ['--gate', 'overall.perClass.c.f1>0'];
    const { status, stderr } = chronosplit(['evaluate', 'p.parquet', '--out', 'out', ...gate], {
      cwd: path(),
    });
    expect(stderr).toContain('error [invalid_gate]: The gate');
    expect([status, existsSync(path('out'))]).toEqual([2, false]);
  });

  test('has a bad cell near its end named', async () => {
    const path = scratch();
    await sql(`COPY (${rows('if(i = 1999990, 7, 0.5)')}) TO '${path('p.parquet')}'`);
    const { status, stderr } = chronosplit(['evaluate', 'p.parquet', '--out', 'out'], { cwd: path() });
    expect(stderr).toContain('p.parquet, data row 1999991, column "p_a", value "7"');
    expect(status).toBe(2);
  });
});
