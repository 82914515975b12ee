import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FORMAT_1, readJson, scratch } from '../../../test/support/files';
import { earlierDataFolder, serve } from './support';

test('a data folder of format 1 is served, and takes new runs', async () => {
  const data = scratch()('data');
  cpSync(`${FORMAT_1}/server/data`, data, { recursive: true });
  writeFileSync(`${data}/catalogue.duckdb`, gunzipSync(readFileSync(`${data}/catalogue.duckdb.gz`)));
  const server = await serve([], { data });

  const [blocks, windows] = (await server.get('/datasets')).items;
  expect([blocks.name, windows.name]).toEqual(['blocks.csv', 'week-1.csv']);
  const { bytes } = await server.call('GET', `/datasets/${windows.id}/content`);
  expect(bytes).toEqual(readFileSync(`${FORMAT_1}/input/week-1.csv`));

  const [failed, split] = (await server.get('/runs')).items;
  expect(failed).toMatchObject({ status: 'failed', error: { code: 'missing_column' } });
  expect(split).toMatchObject({
    name: 'week-1.csv',
    status: 'done',
    figures: { train: 28, validation: 4, test: 30 },
  });
  const manifest = readJson(`${FORMAT_1}/server/data/runs/${split.id}/out/manifest.json`);
  expect(await server.get(`/runs/${split.id}/result`)).toEqual(manifest);
  expect(JSON.parse((await server.call('GET', `/runs/${split.id}/files/manifest.json`)).bytes)).toEqual(
    manifest,
  );
  expect((await server.call('DELETE', `/datasets/${windows.id}`)).json.dependents).toEqual([split.id]);

  const verified = await server.run('verify', { snapshot: split.id, inputs: [windows.id, blocks.id] });
  expect(await server.get(`/runs/${verified.id}/result`)).toMatchObject({ verified: true, reproduced: true });
  const again = (gap) =>
    server.run('split', { inputs: [windows.id], blocks: blocks.id, policyVersion: '1.1', gap });
  expect((await again('60s')).status).toBe('done');
  expect((await again('2m')).error.code).toBe('policy_version_conflict');
});

test('runs from before names and conclusions get them once, and can be ranked and compared', async () => {
  const first = await serve([], { data: earlierDataFolder() });
  const runs = (await first.get('/runs')).items.reverse();
  expect(runs.map(({ kind, name, conclusion }) => [kind, name, conclusion?.tone, conclusion?.label])).toEqual(
    [
      ['split', 'windows.csv', 'caution', 'done'],
      ['predict', 'Baseline', 'good', 'done'],
      ['evaluate', 'Baseline', 'good', 'scored'],
      ['evaluate', 'perfect.csv', 'good', 'scored'],
      ['calibrate', 'Baseline', 'caution', 'done'],
      ['drift', 'perfect.csv', 'caution', 'no verdict'],
      ['drift', 'Baseline, retrained', 'caution', 'no verdict'],
      ['audit', 'windows.csv', 'caution', 'no leak, 3 cautions'],
      ['verify', 'windows.csv', 'good', 'files intact'],
      ['split', 'windows.csv (2)', undefined, undefined],
      ['evaluate', 'perfect.csv against Baseline', 'caution', 'difference not tested'],
      ['split', 'windows.csv (2)', 'caution', 'done'],
      ['diff', 'windows.csv to windows.csv (2)', 'neutral', 'changed'],
      ['benchmark-split', 'cases.csv', 'good', 'done'],
      ['predict', 'Baseline', 'good', 'done'],
      ['benchmark-compare', 'Baseline', 'caution', 'done'],
    ],
  );
  const [split, , baseline, perfect] = runs;
  await first.call('PATCH', `/runs/${baseline.id}`, { body: { name: 'mine' } });
  await first.stop();

  const server = await serve([], { data: first.data });
  expect((await server.get(`/runs/${baseline.id}`)).name).toBe('mine');
  expect((await server.call('DELETE', `/runs/${split.id}`)).json.dependents).toHaveLength(10);
  const { ranked } = await server.get(`/runs/${split.id}/standings`);
  expect(ranked.map(({ model, cells }) => [model, cells[0].value])).toEqual([
    [perfect.id, '1.000'],
    [baseline.id, '0.479'],
  ]);
  const { id } = await server.run('compare', { first: perfect.id, second: baseline.id });
  expect((await server.get(`/runs/${id}/difference`)).rows[0].difference.value).toBe('+0.521');
});

test('a damaged result does not stop that', async () => {
  const data = earlierDataFolder();
  const [id] = readdirSync(`${data}/runs`);
  writeFileSync(`${data}/runs/${id}/result.json`, '{');
  expect((await (await serve([], { data })).get(`/runs/${id}`)).conclusion.label).toBe('result unreadable');
});
