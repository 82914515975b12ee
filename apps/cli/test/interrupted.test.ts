import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, rmSync } from 'node:fs';
import { splitFiles, verifySnapshot } from '@chronosplit/workflows/internal';
import { expect, test } from 'vitest';
import { CLI, chronosplit } from '../../../test/support/cli';
import { csv, readJson, scratch } from '../../../test/support/files';
import { windowsOf } from '../../../test/support/windows';

const KILLER = new URL('./kill-at-step.mjs', import.meta.url);

async function project() {
  const at = scratch({
    'old.csv': csv(windowsOf('ann', 20)),
    'new.csv': csv(windowsOf('ann', 5000)),
    'tmp/.keep': '',
  });
  await splitFiles({ inputs: [at('old.csv')], out: at('earlier') });
  return at;
}

/** The row count of a snapshot, which must be whole. */
async function wholeRows(snapshot) {
  expect(await verifySnapshot({ snapshot })).toMatchObject({ verified: true, warnings: [] });
  return readJson(`${snapshot}/manifest.json`).counts.total;
}

test('killed at any step under --force, a run leaves the earlier snapshot or the new one, whole', async () => {
  const at = await project();
  const outcomes = [];
  for (let step = 1; ; step++) {
    rmSync(at('work'), { recursive: true, force: true });
    cpSync(at('earlier'), at('work/out'), { recursive: true });
    const env = { NODE_OPTIONS: `--import=${KILLER}`, KILL_AT: step, TMPDIR: at('tmp') };
    const { signal, status } = chronosplit(['split', at('new.csv'), '--out', at('work/out'), '--force'], {
      env,
    });
    if (status === 0) break;
    expect(signal).toBe('SIGKILL');
    outcomes.push(existsSync(at('work/out')) ? await wholeRows(at('work/out')) : 'set aside');
    expect(readdirSync(at('work')).filter((name) => name !== 'out' && !name.startsWith('.'))).toEqual([]);

    // The next run puts back a folder that was set aside, and clears away the rest.
    await expect(splitFiles({ inputs: [at('new.csv')], out: at('work/out') })).rejects.toThrow('not empty');
    expect(await wholeRows(at('work/out'))).toBe(outcomes.at(-1) === 5000 ? 5000 : 20);
    expect(readdirSync(at('work'))).toEqual(['out']);
  }
  expect([...new Set(outcomes)]).toEqual([20, 'set aside', 5000]);
  expect(outcomes.filter((outcome) => outcome === 'set aside')).toHaveLength(1);
});

test.each([
  [1, []],
  [1, ['--assignments-only']],
  [16, ['--format', 'parquet']],
  [64, []],
  [64, ['--format', 'jsonl']],
  [64, ['--format', 'arrow']],
])(
  'when no file may pass %i blocks (%j), nothing appears and the earlier snapshot survives',
  async (blocks, flags) => {
    const at = await project();
    for (const out of ['earlier', 'fresh']) {
      const split = [process.execPath, CLI, 'split', at('new.csv'), '--out', at(out), '--force', ...flags];
      const { status, stderr } = spawnSync('sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', ...split], {
        encoding: 'utf8',
      });
      expect([status, stderr]).toEqual([3, expect.stringMatching(/^error \[machine_fault\]: .*\n$/)]);
    }
    expect(await wholeRows(at('earlier'))).toBe(20);
    expect(readdirSync(at())).toEqual(['earlier', 'new.csv', 'old.csv', 'tmp']);
  },
);

test.each([[[]], [['--force']]])(
  'runs that race for one --out (%j) leave one whole result',
  async (flags) => {
    const at = await project();
    const run = async (format) => {
      const args = [CLI, 'split', at('new.csv'), '--out', at('work/out'), '--format', format, ...flags];
      return (await once(spawn(process.execPath, args, { stdio: 'ignore' }), 'exit'))[0];
    };
    const formats = ['csv', 'parquet', 'jsonl'];
    const statuses = await Promise.all(formats.map(run));
    expect(statuses.toSorted().join()).toMatch(flags.length ? /^0,[02],[02]$/ : /^0,2,2$/);
    expect(await wholeRows(at('work/out'))).toBe(5000);
    expect(statuses[formats.indexOf(readJson(at('work/out/manifest.json')).output.format)]).toBe(0);
    expect(readdirSync(at('work'))).toEqual(['out']);
  },
);
