import { appendFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { serve, sha256, windows } from './support';

const SMALL = windows(6, 20);

describe('data sets', () => {
  test('are stored once by hash, and a blob lasts until its last name is deleted', async () => {
    const server = await serve();
    const first = await server.call('POST', '/datasets?name=a.csv', { body: SMALL });
    const again = await server.call('POST', '/datasets?name=a.csv', {
      body: SMALL,
      headers: { 'content-type': 'application/json' },
    });
    expect([first.status, again.status]).toEqual([201, 200]);
    expect(again.json).toEqual(first.json);
    const renamed = await server.upload('-é "(1)".html', SMALL);
    expect(readdirSync(join(server.data, 'blobs'))).toEqual([sha256(SMALL)]);

    expect((await server.call('DELETE', `/datasets/${first.json.id}`)).status).toBe(204);
    const { bytes, headers } = await server.call('GET', `/datasets/${renamed.id}/content`);
    expect(String(bytes)).toBe(SMALL);
    expect(headers).toMatchObject({
      'content-type': 'application/octet-stream',
      'content-disposition': "attachment; filename*=UTF-8''-%C3%A9%20%22%281%29%22.html",
    });
    const range = await server.call('GET', `/datasets/${renamed.id}/content`, {
      headers: { range: 'bytes=0-6' },
    });
    expect([range.status, String(range.bytes)]).toEqual([206, 'user_id']);
    const beyond = await server.call('GET', `/datasets/${renamed.id}/content`, {
      headers: { range: 'bytes=999999-' },
    });
    expect([beyond.status, beyond.headers['content-range']]).toEqual([416, `bytes */${SMALL.length}`]);
    await server.call('DELETE', `/datasets/${renamed.id}`);
    expect(readdirSync(join(server.data, 'blobs'))).toEqual([]);
  });

  test('are paged newest first, undisturbed by uploads in between', async () => {
    const server = await serve();
    for (const name of 'abc') await server.upload(name, name);
    const first = await server.get('/datasets?limit=2');
    await server.upload('d', 'd');
    const second = await server.get(`/datasets?limit=2&cursor=${first.next}`);
    expect([first, second].map(({ items }) => items.map(({ name }) => name))).toEqual([['c', 'b'], ['a']]);
    expect(second.next).toBeNull();
  });

  test('show their columns, read as asked', async () => {
    const server = await serve();
    const { id } = await server.upload('a.csv', 'User ID;x\n007;\n');
    expect(await server.get(`/datasets/${id}/columns`)).toEqual({
      rowCount: 1,
      columns: [
        { name: 'User ID', type: 'VARCHAR', examples: ['007'] },
        { name: 'x', type: 'VARCHAR', examples: [null] },
      ],
      defaults: { user: 'User ID' },
      guesses: {},
      probabilities: [],
    });
    expect((await server.get(`/datasets/${id}/columns?header=false`)).rowCount).toBe(2);
    expect((await server.call('GET', `/datasets/${id}/columns?encoding=morse`)).json).toMatchObject({
      status: 422,
      code: 'unknown_encoding',
    });
  });
});

test('a group of files is one data set, which keeps them from being deleted', async () => {
  const server = await serve();
  const a = await server.upload('a.csv', SMALL);
  const b = await server.upload('b.csv', SMALL.replaceAll('user-', 'other-'));
  const group = (name) => server.call('POST', '/datasets/groups', { body: { name, files: [a.id, b.id] } });
  const { status, json } = await group('both');
  expect([status, json.bytes, json.files]).toEqual([201, a.bytes + b.bytes, [a.id, b.id]]);
  expect(await group('again')).toMatchObject({ status: 200, json });
  const rename = ({ id }, name) => server.call('PATCH', `/datasets/${id}`, { body: { name } });
  expect((await rename(json, '../a/b')).json.name).toBe('../a/b');
  expect([(await rename(json, ' ')).status, (await rename(a, 'c.csv')).status]).toEqual([422, 400]);

  expect((await server.get(`/datasets/${json.id}/columns`)).rowCount).toBe(240);
  const split = await server.run('split', { inputs: [json.id] });
  expect((await server.get(`/runs/${split.id}/result`)).inputs.map(({ name }) => name)).toEqual([
    'a.csv',
    'b.csv',
  ]);
  const asOne = await server.call('POST', '/runs/evaluate', { body: { predictions: json.id } });
  expect([asOne.status, asOne.json.options]).toEqual([422, [{ name: 'predictions' }]]);
  expect((await server.call('DELETE', `/datasets/${a.id}`)).json).toMatchObject({
    detail: 'This is needed by "../a/b", which must be deleted first.',
    dependents: [json.id],
  });
  await server.stop();
  expect(
    (await (await serve([], { data: server.data })).run('verify', { snapshot: split.id, inputs: [json.id] }))
      .passed,
  ).toBe(true);
});

test('a browser that follows a link is sent to the page, and a program gets the problem', async () => {
  const server = await serve([], { env: { CHRONOSPLIT_TOKEN: 'a-token-for-this-test' } });
  const run = `runs/${'0'.repeat(32)}`;
  const landing = async (path, headers) => {
    const answer = await server.call('GET', path, { headers });
    return (
      answer.json?.code ?? new URL(answer.headers.location, `https://team.example.test/splits${path}`).href
    );
  };
  const browser = { 'upgrade-insecure-requests': '1' };
  expect(await landing(`/${run}/files/report.html`, browser)).toBe(
    `https://team.example.test/splits/#/${run}/report`,
  );
  expect(await landing('/runs', browser)).toBe('https://team.example.test/splits/#/');
  expect(await landing(`/${run}/result`, { accept: 'text/html' })).toBe('unauthorized');
});

test("links keep a proxy's prefix", async () => {
  const server = await serve([], { env: { CHRONOSPLIT_TOKEN: 'a-token-for-this-test' } });
  const headers = { authorization: 'Bearer a-token-for-this-test' };
  const base = 'https://team.example.test/splits';
  const post = async (path, body) => {
    const answer = await server.call('POST', path, { body, headers });
    return [answer.json.id, new URL(answer.headers.location, base + path).href];
  };
  const [data, dataUrl] = await post('/datasets?name=a.csv', SMALL);
  const [run, runUrl] = await post('/runs/split?wait=60', { inputs: [data] });
  expect([dataUrl, runUrl]).toEqual([`${base}/datasets/${data}`, `${base}/runs/${run}`]);
  const [{ url }] = (await server.get('/openapi.json')).servers;
  expect(new URL(url, `${base}/openapi.json`).href).toBe(`${base}/`);
  const [cookie] = (await server.call('POST', '/session', { headers })).headers['set-cookie'];
  expect(cookie).toMatch(/^chronosplit_session=\w+; HttpOnly; SameSite=Lax$/);
});

describe('what is deleted', () => {
  test('during a lookup is still answered, and for one that waits is not found', async () => {
    const server = await serve(['--workers', '1']);
    const data = await server.upload('a.csv', SMALL);
    const split = await server.run('split', { inputs: [data.id] });
    const work = () => readdirSync(join(server.data, 'work'), { recursive: true });
    for (const [path, lookup] of [
      [`/runs/${split.id}`, 'assignments'],
      [`/datasets/${data.id}`, 'columns'],
    ]) {
      await vi.waitUntil(() => work().length === 0, { timeout: 60_000 });
      const answers = [1, 2].map(() => server.call('GET', `${path}/${lookup}`));
      await vi.waitUntil(() => work().some((name) => name.endsWith('/tmp')), {
        interval: 1,
        timeout: 60_000,
      });
      expect((await server.call('DELETE', path)).status).toBe(204);
      expect((await Promise.all(answers)).map(({ status }) => status).sort()).toEqual([200, 404]);
    }
  });

  test('during a download is sent whole or not found', async () => {
    const server = await serve();
    const outcomes = new Set();
    for (let turn = 0; turn < 20; turn++) {
      const path = `/datasets/${(await server.upload('a.csv', 'whole')).id}`;
      const download = async () => {
        for (;;) {
          const { status, bytes, json } = await server.call('GET', `${path}/content`);
          outcomes.add(`${status} ${json?.code ?? bytes}`);
          if (status !== 200) return;
        }
      };
      await Promise.all([...Array.from({ length: 8 }, download), server.call('DELETE', path)]);
    }
    expect([...outcomes].sort()).toEqual(['200 whole', '404 not_found']);
  });
});

describe('runs', () => {
  test('are computed once for the same request, also when sent at the same time', async () => {
    const server = await serve();
    const inputs = [(await server.upload('a.csv', SMALL)).id];
    const runs = await Promise.all([
      server.run('split', { inputs, label: 'label' }),
      server.run('split', { label: 'label', inputs }),
    ]);
    const later = await server.call('POST', '/runs/split', { body: { inputs, label: 'label' } });
    expect(later.status).toBe(200);
    expect(runs).toEqual([later.json, later.json]);
    const metrics = String((await server.call('GET', '/metrics')).bytes);
    expect(metrics).toContain('chronosplit_runs_total{kind="split",status="done"} 1\n');
  });

  test('get distinct names, and keep one that is given while they run', async () => {
    const server = await serve();
    const inputs = [(await server.upload('a.csv', SMALL)).id];
    const first = await server.submit('split', { inputs });
    const second = await server.submit('split', { inputs, strategy: 'global-time' });
    expect([first.name, second.name]).toEqual(['a.csv', 'a.csv (2)']);
    const { revision } = await server.get('/state');
    await server.call('PATCH', `/runs/${second.id}`, { body: { name: 'global' } });
    expect((await server.get('/state')).revision).not.toBe(revision);
    expect(await server.ended(second)).toMatchObject({ name: 'global', title: 'a.csv', status: 'done' });
  });

  test('take two files of the same name, and refuse one file twice', async () => {
    const server = await serve();
    const a = await server.upload('a.csv', SMALL);
    const b = await server.upload('a.csv', SMALL.replaceAll('user-', 'other-'));
    const { id } = await server.run('split', { inputs: [a.id, b.id] });
    expect((await server.get(`/runs/${id}/result`)).counts.total).toBe(240);
    expect((await server.run('split', { inputs: [a.id, a.id] })).error.code).toBe('repeated_input');
  });

  test('keep what they need from being deleted, unless they failed', async () => {
    const server = await serve();
    const { id } = await server.upload('a.csv', SMALL);
    const split = await server.run('split', { inputs: [id] });
    const audit = await server.run('audit', { snapshot: split.id });
    expect((await server.run('split', { inputs: [id], label: 'absent' })).status).toBe('failed');
    const remove = (path) => server.call('DELETE', path);
    expect((await remove(`/datasets/${id}`)).json).toMatchObject({
      status: 409,
      code: 'in_use',
      dependents: [split.id],
    });
    expect((await remove(`/runs/${split.id}`)).json.dependents).toEqual([audit.id]);
    expect((await server.get('/runs?kind=split&status=done')).items).toEqual([split]);
    for (const path of [`/runs/${audit.id}`, `/runs/${split.id}`, `/datasets/${id}`]) {
      expect((await remove(path)).status).toBe(204);
      expect((await server.call('GET', path)).status).toBe(404);
    }
    expect(readdirSync(join(server.data, 'runs'))).toEqual([]);
  });

  test('verify looks at the disk afresh each time', async () => {
    const server = await serve();
    const { id } = await server.run('split', { inputs: [(await server.upload('a.csv', SMALL)).id] });
    expect((await server.run('verify', { snapshot: id })).passed).toBe(true);
    appendFileSync(join(server.data, 'runs', id, 'out/train.csv'), 'more');
    expect((await server.run('verify', { snapshot: id })).passed).toBe(false);
  });

  test('of two that race to define a policy version one wins, and it outlasts a restart', async () => {
    const first = await serve();
    const inputs = [(await first.upload('a.csv', SMALL)).id];
    const raced = await Promise.all(
      [1, 2].map((seed) => first.run('split', { inputs, seed, policyVersion: '2' })),
    );
    expect(raced.map(({ error }) => error?.code).sort()).toEqual(['policy_version_conflict', undefined]);
    await first.stop();
    const second = await serve([], { data: first.data });
    const { seed } = raced.find(({ error }) => !error).options;
    expect((await second.get('/policies')).items).toMatchObject([{ version: '2', seed }]);
    const { error } = await second.run('split', { inputs, seed: 3, policyVersion: '2' });
    expect(error).toMatchObject({ status: 409, code: 'policy_version_conflict' });
  });
});

test('every refusal is a problem document', async () => {
  const server = await serve();
  const inputs = ['0'.repeat(32)];
  const json = { 'content-type': 'application/json' };
  for (const [method, path, request, status, code] of [
    ['GET', '/nowhere', {}, 404, 'not_found'],
    ['GET', "/runs/o'brien", {}, 404, 'not_found'],
    ['GET', '/runs/%zz', {}, 400, 'bad_request'],
    ['GET', '/runs?limit=0', {}, 422, 'invalid_options'],
    ['POST', '/datasets', { body: 'x' }, 422, 'invalid_options'],
    ['POST', '/datasets?name=a.csv', {}, 422, 'empty_input'],
    [
      'POST',
      '/datasets?name=a.csv',
      { body: 'x', headers: { 'content-type': 'multipart/form-data' } },
      415,
      'bad_request',
    ],
    ['POST', '/runs/split', { body: '{', headers: json }, 400, 'bad_request'],
    ['POST', '/runs/split', { body: 'null', headers: json }, 422, 'invalid_options'],
    ['POST', '/runs/split', { body: { inputs } }, 422, 'file_not_found'],
    ['POST', '/runs/benchmark-split', { body: { inputs, target: 'y', seed: 1 } }, 422, 'fixed_split'],
  ]) {
    const answer = await server.call(method, path, request);
    expect(answer.headers['content-type'], path).toMatch(/^application\/problem\+json/);
    expect([answer.status, answer.json], path).toMatchObject([status, { status, code, type: 'about:blank' }]);
  }
});

test("OpenAPI describes each workflow's options, with ids for paths", async () => {
  const { paths } = await (await serve()).get('/openapi.json');
  const { properties, required } = paths['/runs/split'].post.requestBody.content['application/json'].schema;
  expect(required).toEqual(['inputs']);
  expect(properties.inputs.items.pattern).toBe('^[0-9a-f]{32}$');
  expect(properties.strategy.enum).toEqual(['per-user', 'global-time']);
  expect(properties).not.toHaveProperty('out');
  expect(paths['/runs/{id}/files/{name}'].get.parameters.map(({ name }) => name)).toEqual(['id', 'name']);
});
