import { execFile, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/files';
import { serve, windows } from './support';

test("the manual's curl commands upload, split and download", async ({ skip }) => {
  skip(
    spawnSync('bash', ['-c', 'command -v jq && curl --help all | grep -e --json']).status !== 0,
    'they need jq and curl 7.82',
  );
  const manual = readFileSync(new URL('../../../docs/server.md', import.meta.url), 'utf8');
  const [, commands] = /```shell\nserver=\S+\n(.*?)```/s.exec(manual);
  const path = scratch({ 'windows.csv': windows(6, 20) });
  const env = { PATH: process.env.PATH, server: (await serve()).url };
  const { stdout } = await promisify(execFile)('bash', ['--norc', '-ec', commands], { cwd: path(), env });
  expect(JSON.parse(stdout)).toEqual({ total: 120, train: 70, validation: 15, test: 35, excluded: 0 });
  expect(readFileSync(path('train.csv'), 'utf8').trim().split('\n')).toHaveLength(71);
});
