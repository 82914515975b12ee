import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { FORMAT_1, readJson, scratch } from '../../../test/support/files';
import { serve } from './support';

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
  expect(split).toMatchObject({ status: 'done', figures: { train: 28, validation: 4, test: 30 } });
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
