import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, chronosplit } from '../../../test/support/cli';
import { csv, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

const SPLIT = ['split', 'w.csv', '--out', 'out'];
const PREDICT = ['predict', '--snapshot', 'out', '--out', 'p.parquet', '--model'];
const project = () =>
  scratch({
    'w.csv': csv(windowsOf('ann', 40, (index) => ({ label: 'ab'[index % 2], hr: index }))),
    'tmp/.keep': '',
  });
const preload = (code) => `--import=data:text/javascript,${encodeURIComponent(code)}`;

/** Runs the command from a line of shell, in which it is "$@". */
const inShell = (at, line, args) =>
  spawnSync('sh', ['-c', line, 'sh', process.execPath, CLI, ...args], { cwd: at(), encoding: 'utf8' });

test.each([
  ['TMPDIR=absent "$@"', SPLIT, /temporary folder absent cannot be used \(ENOENT\). Set TMPDIR/],
  ['TMPDIR=w.csv "$@"', SPLIT, /temporary folder w.csv cannot be used \(ENOTDIR\)/],
  [
    'head -c 60000 /dev/zero > log; ulimit -f 118; "$@" >> log',
    [...SPLIT, '--json', '--assignments-only'],
    /Standard output cannot be written \(EFBIG\)/,
  ],
])('%s exits with 3 and one line', (line, args, message) => {
  const { status, stderr } = inShell(project(), line, args);
  expect(status, stderr).toBe(3);
  expect(stderr.replace(/^warning .*\n/gm, '')).toMatch(/^error \[machine_fault\]: .*\n$/);
  expect(stderr).toMatch(message);
});

test
  .runIf(existsSync('/dev/full'))
  .each([[[...SPLIT, '--json']], [SPLIT], [['--help']], [['nonsense', '--json']]])(
  '%j exits with 3 when its output is lost',
  (args) => {
    const { status, stderr } = inShell(project(), '"$@" > /dev/full', args);
    expect(status).toBe(3);
    expect(stderr).toMatch(/error \[machine_fault\]: Standard output cannot be written \(ENOSPC\).\n$/);
    expect(inShell(project(), '"$@" > /dev/full 2>&1', args).status).toBe(3);
  },
);

test('an error that nothing catches is not a failed check', () => {
  const NODE_OPTIONS = preload("process.once('beforeExit', () => { throw new Error('stray'); })");
  const { status, stderr } = chronosplit(['--version'], { env: { NODE_OPTIONS } });
  expect([status, stderr]).toEqual([3, expect.stringMatching(/^error \[internal_error\]: Error: stray/)]);
});

test('--force has the new folder or file on the disk before the old one goes', () => {
  const at = project();
  const steps = (args) => {
    expect(chronosplit(args, { cwd: at() }).status).toBe(0);
    const DISK_LOG = at(`${args[0]}.log`);
    const NODE_OPTIONS = `--import=${new URL('./log-disk-steps.mjs', import.meta.url)}`;
    const env = { NODE_OPTIONS, DISK_LOG, TMPDIR: at('tmp') };
    expect(chronosplit([...args, '--force'], { cwd: at(), env }).status).toBe(0);
    return readFileSync(DISK_LOG, 'utf8')
      .replaceAll(at(), '.')
      .replace(/\.\/(\.out)?\.chronosplit-[\w-]+/g, 'NEW')
      .split('\n')
      .filter((line) => line && !line.includes('./tmp/'));
  };
  const folder = steps(SPLIT);
  const flushed = ['NEW', ...readdirSync(at('out')).map((name) => `NEW/${name}`)];
  const firstRename = folder.indexOf('rename ./out NEW.replaced');
  expect(folder.slice(0, firstRename)).toEqual(
    expect.arrayContaining(flushed.map((path) => `flush ${path}`)),
  );
  expect(folder.slice(firstRename + 1)).toEqual([
    'rename NEW ./out',
    'flush .',
    'rename NEW.replaced NEW',
    'remove NEW',
  ]);
  expect(steps([...PREDICT, 'baseline']).slice(-3)).toEqual([
    'flush NEW/p.parquet',
    'rename NEW/p.parquet ./p.parquet',
    'remove NEW',
  ]);
});

test("a later run removes a killed run's folders, but not a live run's, another user's or another machine's", () => {
  const at = project();
  const run = (args, env = {}) => chronosplit(args, { cwd: at(), env: { TMPDIR: at('tmp'), ...env } });
  const temporary = () =>
    [at(), at('tmp')].map((folder) => readdirSync(folder).join().split('chronosplit-').length - 1);
  const killed = (env) =>
    expect(run([...PREDICT, `sh -c 'kill -9 $PPID' {output}`], env).signal).toBe('SIGKILL');
  run(SPLIT);

  killed();
  expect(temporary()).toEqual([1, 1]);
  run(['audit', '--snapshot', 'out', '--out', 'audit']);
  expect(temporary()).toEqual([0, 0]);

  const others = [
    'process.getuid = () => 54321',
    "import os from 'os'; import { syncBuiltinESMExports } from 'module'; os.hostname = () => 'other'; syncBuiltinESMExports()",
  ];
  for (const code of others) killed({ NODE_OPTIONS: preload(code).replaceAll("'", '%27') });
  run([...SPLIT, '--force']);
  expect(temporary()).toEqual([2, 2]);

  // The model is itself a later run, which must leave the folders of the run that started it.
  const model = `sh -c '"$0" "$1" predict --snapshot out --model baseline --out inner.parquet; ls -A . tmp > seen' ${process.execPath} ${CLI} {output}`;
  run([...PREDICT, model]);
  expect(existsSync(at('inner.parquet'))).toBe(true);
  expect(readFileSync(at('seen'), 'utf8').match(/chronosplit-/g)).toHaveLength(6);
});
