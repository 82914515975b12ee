import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setEnvironmentData } from 'node:worker_threads';
import { gzipSync } from 'node:zlib';
import { confineEngines, Engine } from '@chronosplit/io/internal';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { CLI } from '../../../test/support/cli';
import { scratch, sql } from '../../../test/support/files';
import { KINDS } from '../src/jobs/kinds';
import { unclassifiedOptions } from '../src/jobs/requests';
import { checkSettings } from '../src/settings';
import { serve, windows } from './support';

const TOKEN = 'a-token-for-this-test';
const failedStart = (data) =>
  spawnSync(process.execPath, [CLI, 'serve', '--data', data, '--port', '0'], {
    encoding: 'utf8',
    timeout: 30_000,
  });

describe('settings', () => {
  test.each(['0.0.0.0', '::', '192.0.2.1', '127.example.test'])('%s is refused without a token', (host) => {
    expect(() => checkSettings({ host })).toThrow(expect.objectContaining({ code: 'token_required' }));
    expect(checkSettings({ host, token: TOKEN }).host).toBe(host);
  });

  test('loopback is the default, and needs no token', () => {
    expect(checkSettings({})).toMatchObject({
      host: '127.0.0.1',
      maxUpload: 20 * 2 ** 30,
      jobTimeout: 3_600_000,
    });
    for (const host of ['::1', 'localhost']) expect(checkSettings({ host }).token).toBeUndefined();
  });

  test.each([{ token: '' }, { token: 'short' }, { maxUpload: 'lots' }, { workers: '0' }])(
    '%o is refused',
    (given) => {
      expect(() => checkSettings(given)).toThrow(expect.objectContaining({ code: 'invalid_options' }));
    },
  );
});

describe('the data folder', () => {
  test("is refused, and left alone, when it holds someone's files", () => {
    const path = scratch({ 'runs/notes.txt': 'mine' });
    expect(failedStart(path())).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not_a_data_folder'),
    });
    expect(readFileSync(path('runs/notes.txt'), 'utf8')).toBe('mine');
  });

  test('is refused when DuckDB would take its path for a pattern', () => {
    expect(failedStart(scratch()('data[1]')).stderr).toContain('[not_a_data_folder]');
  });

  test('serves one server at a time, and none that is older than its schema', async () => {
    const server = await serve();
    expect(failedStart(server.data).stderr).toContain('[data_folder_in_use]');
    await server.stop('SIGTERM');
    await sql(`ATTACH '${server.data}/catalogue.duckdb' AS c; UPDATE c.schema_version SET version = 2`);
    expect(failedStart(server.data).stderr).toContain('[newer_format]');
  });
});

test('a token guards all but the page, its description and /healthz, and stays out of the log', async () => {
  const server = await serve([], { env: { CHRONOSPLIT_TOKEN: TOKEN } });
  const status = async (path, headers = {}, method = 'GET') =>
    (await server.call(method, path, { headers })).status;
  const { paths } = await server.get('/openapi.json');
  for (const [path, methods] of Object.entries(paths)) {
    const expected = ['/healthz', '/openapi.json'].includes(path) ? 200 : 401;
    for (const method of Object.keys(methods))
      expect(await status(path.replace(/[{}]/g, ''), {}, method), path).toBe(expected);
  }
  expect(await status('/runs', { authorization: `Bearer ${TOKEN}x` })).toBe(401);
  expect(await status('/runs', { cookie: 'chronosplit_session=guess' })).toBe(401);
  const { headers } = await server.call('POST', '/session', {
    headers: { authorization: `Bearer ${TOKEN}` },
  });
  const [cookie] = headers['set-cookie'];
  expect(cookie).toContain('HttpOnly');
  expect(await status('/runs', { cookie: cookie.split(';')[0] })).toBe(200);
  await server.stop('SIGTERM');
  expect(cookie + server.log()).not.toContain(TOKEN);
});

test('the log is JSON lines with no file name and no cell', async () => {
  const server = await serve();
  const { id } = await server.upload('private.csv', 'user_id,timestamp,label\nann,private-cell,sit\n');
  const { error } = await server.run('split', { inputs: [id] });
  expect(error.detail).toContain('private-cell');
  await server.stop('SIGTERM');
  const lines = server
    .log()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toContainEqual(expect.objectContaining({ status: 'failed', code: error.code }));
  expect(server.log()).not.toContain('private');
});

test('Host and Origin must be the server’s own', async () => {
  const server = await serve(['--allowed-hosts', 'team.example.test']);
  for (const [headers, code] of [
    [{ host: 'other.example.test' }, 'host_not_allowed'],
    [{ origin: 'http://other.example.test' }, 'origin_not_allowed'],
    [{ origin: 'http://127.0.0.1:1' }, 'origin_not_allowed'],
    [{ origin: 'null' }, 'origin_not_allowed'],
    [{ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'image' }, 'origin_not_allowed'],
    [{ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }, undefined],
    [{ host: 'team.example.test:443', origin: 'http://team.example.test' }, 'origin_not_allowed'],
    [{ host: 'team.example.test:80', origin: 'https://team.example.test' }, 'origin_not_allowed'],
    [{ host: 'team.example.test:8443', origin: 'https://team.example.test' }, 'origin_not_allowed'],
    [{ host: 'team.example.test:443', origin: 'https://team.example.test' }, undefined],
    [{ host: 'Team.example.test:80', origin: 'http://team.example.test' }, undefined],
    [{ origin: server.url }, undefined],
    [{ host: 'team.example.test', origin: 'https://team.example.test' }, undefined],
  ]) {
    const { status, json } = await server.call('GET', '/runs', { headers });
    expect([status, json.code], JSON.stringify(headers)).toEqual([code ? 403 : 200, code]);
  }
});

describe('no request names a path or a command', () => {
  test.each(Object.keys(KINDS))('every option of %s is classified in requests.ts or kinds.ts', (name) => {
    expect(unclassifiedOptions(KINDS[name])).toEqual([]);
  });

  test('an option that a workflow gains is noticed', () => {
    const schema = KINDS.split.schema.extend({ logFile: z.string() });
    expect(unclassifiedOptions({ ...KINDS.split, schema })).toEqual(['logFile']);
  });

  test('in options, file names or downloads; and reports are served in a sandbox', async () => {
    const path = scratch({ 'outside.csv': windows(6, 20) });
    const server = await serve([], { data: path('data') });
    const inputs = [(await server.uploadFile(path('outside.csv'))).id];
    const { id } = await server.run('split', { inputs });
    for (const [kind, body] of [
      ['split', { inputs: [path('outside.csv')] }],
      ['split', { inputs, blocks: path('outside.csv') }],
      ['split', { inputs, out: path('out') }],
      ['predict', { snapshot: id, model: 'true {train} {input} {output}' }],
      ['drift', { snapshot: id, model: 'true {train} {input} {output}' }],
    ]) {
      expect((await server.call('POST', `/runs/${kind}`, { body })).json.code).toBe('invalid_options');
    }
    for (const name of ['../a.csv', 'a/b.csv', '..', 'a\\b.csv', 'a\n.csv', 'é'.repeat(200)]) {
      await expect(server.upload(name, 'x')).rejects.toThrow('invalid_options');
    }
    expect((await server.call('GET', `/runs/${id}/files/..%2Fresult.json`)).status).toBe(404);
    const { headers } = await server.call('GET', `/runs/${id}/files/report.html`);
    expect(headers['content-security-policy']).toMatch(/^default-src 'none';.*; sandbox$/);
  });
});

test('a confined engine reads and writes only its own folder', async () => {
  const root = realpathSync(scratch({ 'job/a.csv': 'x\n1\n', 'job-2/a.csv': 'x\n1\n' })());
  confineEngines({ folder: join(root, 'job'), memoryBytes: 2 ** 30, spillBytes: 2 ** 30 });
  onTestFinished(() => setEnvironmentData('chronosplit.confinement', undefined));
  await Engine.use(
    async (engine) => {
      expect(await engine.rows(`FROM '${root}/job/a.csv'`)).toEqual([{ x: 1 }]);
      for (const statement of [
        `FROM '${root}/job-2/a.csv'`,
        `FROM '${root}/job/../job-2/a.csv'`,
        `COPY (SELECT 1) TO '${root}/b.csv'`,
      ]) {
        await expect(engine.run(statement)).rejects.toThrow('Permission Error');
      }
    },
    join(root, 'job/scratch-'),
  );
});

test('an upload over a limit gets 413 and leaves nothing', async () => {
  const server = await serve(['--max-upload', '100KB', '--max-decompressed', '1MB']);
  const block = Buffer.alloc(102_400, 'a');
  for (const [name, body] of [
    ['declared.csv', Buffer.alloc(102_401)],
    ['streamed.csv', Readable.from(Array(50).fill(block))],
    ['packed.csv.gz', gzipSync(Buffer.alloc(2 ** 20 + 1))],
  ]) {
    await expect(server.upload(name, body), name).rejects.toThrow('413 too_large');
  }
  for (const folder of ['blobs', 'work']) expect(readdirSync(join(server.data, folder))).toEqual([]);
  expect((await server.upload('fits.csv', block)).bytes).toBe(102_400);
  expect((await server.upload('fits.csv.gz', gzipSync(Buffer.alloc(2 ** 20)))).name).toBe('fits.csv.gz');
});
