// Loads servers of its own on loopback, and exits with 1 if a target is missed. Linux only.
// Usage: node bench/server.mjs WINDOWS [--clients 32] [--seconds 60] [--upload-mb 2048] [--runs 3]
import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs, promisify } from 'node:util';
import { CLI, startServer } from '../apps/server/test/server.mjs';

const DEFAULTS = { clients: 32, seconds: 60, 'upload-mb': 2048, runs: 3 };
const { values, positionals } = parseArgs({
  options: Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, { type: 'string' }])),
  allowPositionals: true,
});
const [clients, seconds, uploadMb, runs] = Object.keys(DEFAULTS).map((name) =>
  Number(values[name] ?? DEFAULTS[name]),
);
const [file] = positionals;
if (!file) throw new Error('Name a file of windows with the default columns.');

const MAX_REQUESTS = 100_000;
const quantile = (numbers, share) => numbers.toSorted((a, b) => a - b)[Math.ceil(share * numbers.length) - 1];

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

function report(isMet, line) {
  console.log(`${isMet ? 'ok    ' : 'MISSED'} ${line}`);
  if (!isMet) process.exitCode = 1;
}

async function withServer(work) {
  const folder = mkdtempSync(join(tmpdir(), 'chronosplit-bench-'));
  const server = await startServer(join(folder, 'data'), ['--shutdown-grace', '0s']);
  try {
    await work(server, folder);
  } finally {
    await server.stop('SIGTERM');
    rmSync(folder, { recursive: true });
  }
}

async function split(server, id) {
  const run = await server.run('split', { inputs: [id] });
  if (run.status !== 'done') throw new Error(run.error?.detail);
  return run;
}

async function mixedClients(server) {
  const rows = Array.from(
    { length: 3000 },
    (_, row) => `u${row % 10},${1_700_000_000 + 60 * row},${'abc'[row % 3]}\n`,
  );
  const table = `user_id,timestamp,label\n${rows.join('')}`;
  const dataset = await server.upload('windows.csv', table);
  const snapshot = await split(server, dataset.id);
  const statuses = {};
  const times = [];
  async function call(method, path, body) {
    const began = performance.now();
    const { status, json } = await server.call(method, path, { body }).catch(() => ({ status: 'dropped' }));
    times.push(performance.now() - began);
    statuses[status] = (statuses[status] ?? 0) + 1;
    return status < 300 ? json : undefined;
  }
  const upload = (name) => call('POST', `/datasets?name=${name}.csv`, table);
  const reads = ['/healthz', '/metrics', '/runs', '/datasets', `/datasets/${dataset.id}/content`];
  reads.push(
    ...['', '/result', '/files/report.html', '/files/test.csv'].map((part) => `/runs/${snapshot.id}${part}`),
  );
  const actions = [
    ...reads.map((path) => () => call('GET', path)),
    () => call('POST', '/runs/split', { inputs: [dataset.id] }),
    () => call('DELETE', `/datasets/${dataset.id}`),
    async (name) => call('DELETE', `/datasets/${(await upload(name))?.id}`),
    async (name, round) => {
      const run = await call('POST', '/runs/split', { inputs: [(await upload(name))?.id] });
      if (run && round % 2) await call('POST', `/runs/${run.id}/cancel`);
    },
    // Each of these starts a process, and a client that waits for one sends nothing else.
    (_, round) => round % 20 === 7 && call('GET', `/datasets/${dataset.id}/columns`),
    (_, round) => round % 20 === 17 && call('GET', `/runs/${snapshot.id}/assignments`),
  ];
  const end = performance.now() + 1000 * seconds;
  await Promise.all(
    Array.from({ length: clients }, async (_, client) => {
      for (let turn = client; turn < MAX_REQUESTS && performance.now() < end; turn++) {
        await actions[turn % actions.length](`${client}-${turn}`, client + Math.floor(turn / actions.length));
      }
    }),
  );
  const count = async (status) => (await server.get(`/runs?status=${status}&limit=1000`)).items.length;
  const [done, failed] = [await count('done'), await count('failed')];
  for (const { error } of (await server.get('/runs?status=failed')).items)
    console.log(`${error.code}: ${error.detail}`);
  report(
    failed === 0 && Object.keys(statuses).every((status) => status < 500),
    `${clients} clients for ${seconds} s, no 5xx: ${times.length} requests ${JSON.stringify(statuses)}, median ${quantile(times, 0.5).toFixed(0)} ms; ${done} runs done, ${failed} failed`,
  );
}

async function healthDuringSplit(server) {
  const { id } = await server.uploadFile(file);
  let isOver = false;
  const splitting = split(server, id).finally(() => {
    isOver = true;
  });
  // Sent on a schedule, so that a stall delays every probe that falls in it.
  const probes = [];
  while (!isOver && probes.length < MAX_REQUESTS) {
    probes.push(timed(() => server.get('/healthz')));
    await sleep(10);
  }
  const { counts } = await server.get(`/runs/${(await splitting).id}/result`);
  const times = await Promise.all(probes);
  const p99 = quantile(times, 0.99);
  report(
    p99 < 50,
    `/healthz p99 under 50 ms while splitting ${counts.total} rows: ${p99.toFixed(1)} ms of ${times.length} probes`,
  );
}

async function uploadMemory(server) {
  const block = randomBytes(2 ** 20);
  const { bytes } = await server.upload('large.bin', Readable.from(Array(uploadMb).fill(block)));
  const peak = (1024 * /VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, 'utf8'))[1]) / 1e6;
  report(peak < 300, `peak memory under 300 MB for an upload of ${bytes} bytes: ${peak.toFixed(0)} MB`);
}

async function jobAgainstCli(server, folder) {
  const { id } = await server.uploadFile(file);
  const [jobs, commands] = [[], []];
  const out = join(folder, 'out');
  for (let turn = 0; turn < runs; turn++) {
    commands.push(
      await timed(() => promisify(execFile)(process.execPath, [CLI, 'split', file, '--out', out])),
    );
    rmSync(out, { recursive: true });
    jobs.push(await timed(() => split(server, id)));
    // Or the next request would be answered from this one's result.
    await server.call('DELETE', `/runs/${(await split(server, id)).id}`);
  }
  const [job, cli] = [jobs, commands].map((times) => quantile(times, 0.5) / 1000);
  report(
    job <= 1.2 * cli,
    `a job within 1.2x of the CLI: ${job.toFixed(2)} s against ${cli.toFixed(2)} s, ${(job / cli).toFixed(2)}x (median of ${runs})`,
  );
}

console.log(`${cpus().length} x ${cpus()[0].model}, Node ${process.version}`);
for (const measure of [jobAgainstCli, healthDuringSplit, uploadMemory, mixedClients])
  await withServer(measure);
