import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { seededRandom } from '@chronosplit/core/internal';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/files';
import { serve, sha256, windows } from './support';

const KILLS = 50;

async function nextChange(folder) {
  const watcher = watch(folder);
  await once(watcher, 'change', { signal: AbortSignal.timeout(60_000) }).finally(() => watcher.close());
}

test(`${KILLS} kills during uploads and jobs lose nothing acknowledged and show nothing half-written`, {
  timeout: 900_000,
}, async () => {
  const data = scratch()('data');
  const random = seededRandom(1);
  const [table, padding] = [windows(6, 20), 'x'.repeat(100_000)];
  const sent = new Set();
  const acknowledged = { datasets: new Set(), runs: new Set(), done: new Set() };
  let [serial, cutUploads] = [0, 0];

  async function upload(server, name, content, pause) {
    sent.add(sha256(content));
    async function* halves() {
      yield content.slice(0, content.length / 2);
      await sleep(pause);
      yield content.slice(content.length / 2);
    }
    const { id } = await server.upload(name, Readable.from(halves()));
    acknowledged.datasets.add(id);
    return id;
  }
  async function keepUploading(server) {
    for (let turn = 0; turn < 200; turn++) {
      const id = await upload(server, `${serial++}.txt`, `${serial}${padding}`, 30);
      if (turn % 4 === 0) continue;
      acknowledged.datasets.delete(id);
      await server.call('DELETE', `/datasets/${id}`);
    }
  }
  async function keepSplitting(server) {
    for (let turn = 0; turn < 20; turn++) {
      for (const run of (await server.get('/runs?limit=2')).items) {
        if ((await server.ended(run)).status === 'done') acknowledged.done.add(run.id);
      }
      const inputs = [await upload(server, `${serial++}.csv`, table, 0)];
      acknowledged.runs.add((await server.submit('split', { inputs })).id);
    }
  }
  /** Read from the disk, so that all of it can be checked after every restart. */
  async function checkState(server) {
    const datasets = (await server.get('/datasets?limit=1000')).items;
    const runs = (await server.get('/runs?limit=1000')).items;
    const done = runs.filter(({ status }) => status === 'done');
    for (const [name, items] of Object.entries({ datasets, runs, done })) {
      const listed = new Set(items.map(({ id }) => id));
      expect(
        [...acknowledged[name]].filter((id) => !listed.has(id)),
        `lost ${name}`,
      ).toEqual([]);
    }
    const blobs = readdirSync(join(data, 'blobs'));
    expect(new Set(blobs)).toEqual(new Set(datasets.map((dataset) => dataset.sha256)));
    expect(
      blobs.filter((name) => !sent.has(name) || sha256(readFileSync(join(data, 'blobs', name))) !== name),
    ).toEqual([]);
    for (const { id } of done) {
      const read = (name) => readFileSync(join(data, 'runs', id, name));
      const manifest = JSON.parse(read('out/manifest.json'));
      expect(JSON.parse(read('result.json'))).toEqual(manifest);
      expect(manifest.counts.total).toBe(120);
      for (const output of manifest.outputs) expect(sha256(read(`out/${output.name}`))).toBe(output.sha256);
    }
    expect(runs.filter(({ status, error }) => status === 'failed' && error.code !== 'interrupted')).toEqual(
      [],
    );
    return runs;
  }

  let server = await serve([], { data });
  const { seconds } = await server.run('split', { inputs: [await upload(server, 'first.csv', table, 0)] });
  for (let kill = 0; kill < KILLS; kill++) {
    // Only the lost connection may end a client; a refusal has a status.
    const clients = [keepUploading(server), keepSplitting(server)].map((client) =>
      client.catch((error) => error.status),
    );
    // Chance alone would seldom hit the moment between a result's rename and its commit.
    if (kill % 5 === 4) await nextChange(join(data, 'runs')).then(() => sleep(random() * 10));
    else await sleep(random() * 1000 * seconds);
    await server.stop('SIGKILL');
    expect(await Promise.all(clients)).toEqual([undefined, undefined]);
    const work = join(data, 'work');
    cutUploads += readdirSync(work).filter((name) => existsSync(join(work, name, 'upload'))).length;
    server = await serve([], { data });
    const runs = await checkState(server);
    // Or nearly every run would meet three kills in a row, and fail.
    if (kill % 3 === 2) for (const run of runs) await server.ended(run);
  }

  for (const id of acknowledged.runs) await server.ended({ id, status: 'queued' });
  const runs = await checkState(server);
  expect(runs.filter(({ status }) => status !== 'done' && status !== 'failed')).toEqual([]);
  const resumed = runs.filter(({ status, interruptions }) => status === 'done' && interruptions > 0);
  expect(resumed.length).toBeGreaterThan(0);
  expect(cutUploads).toBeGreaterThan(0);
  for (const { id, options } of resumed.slice(0, 3)) {
    expect((await server.run('verify', { snapshot: id, inputs: options.inputs })).passed).toBe(true);
  }
  await server.stop('SIGTERM');
  expect(readdirSync(join(data, 'work'))).toEqual([]);
  console.info(
    `${cutUploads} uploads were cut off; of ${runs.length} runs, ${resumed.length} finished after an interruption and ${runs.filter(({ error }) => error).length} were marked failed.`,
  );
});
