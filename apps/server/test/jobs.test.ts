import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { serve, windows } from './support';

const SMALL = windows(6, 20);
const LARGE = windows(40, 5000);
const PATIENT = { timeout: 60_000, interval: 5 };

const processes = () =>
  spawnSync('ps', ['-A', '-o', 'pid=,ppid=,stat='], { encoding: 'utf8' })
    .stdout.trim()
    .split('\n')
    .map((line) => line.trim().split(/ +/))
    .filter(([, , state]) => !state.startsWith('Z'));
const jobsOf = (server) =>
  processes()
    .filter(([, parent]) => Number(parent) === server.pid)
    .map(([pid]) => Number(pid));

/** Starts a split and freezes its process, so that it is running for as long as the test needs. */
async function frozenSplit(server) {
  const options = { inputs: [(await server.upload('a.csv', LARGE)).id] };
  const run = await server.submit('split', options);
  await expect
    .poll(async () => (await server.get(`/runs/${run.id}`)).progress?.stage, PATIENT)
    .toBeTypeOf('string');
  const [pid] = jobsOf(server);
  process.kill(pid, 'SIGSTOP');
  return { run, pid, options };
}

test('beyond the queue comes 429; cancelling frees a place, and a cancelled run can be sent again', async () => {
  const server = await serve(['--workers', '1', '--queue', '1']);
  const { run, options } = await frozenSplit(server);
  const queued = await server.submit('split', { ...options, label: 'label' });
  const full = await server.call('POST', '/runs/split', { body: { ...options, user: 'user_id' } });
  expect([full.status, full.json.code, full.headers['retry-after']]).toEqual([429, 'queue_full', '5']);
  expect((await server.submit('split', options)).status).toBe('running');
  expect((await server.call('DELETE', `/runs/${run.id}`)).status).toBe(409);
  expect((await server.call('GET', `/runs/${run.id}/files/manifest.json`)).json.code).toBe('not_done');

  for (const { id } of [queued, run])
    expect((await server.call('POST', `/runs/${id}/cancel`)).json.status).toBe('cancelled');
  expect(jobsOf(server)).toEqual([]);
  expect(readdirSync(join(server.data, 'work'))).toEqual([]);
  expect(await server.run('split', options)).toMatchObject({ id: run.id, status: 'done' });
});

test.each([
  ['--job-timeout', '1ms', 'time_limit'],
  ['--job-memory', '40MB', 'memory_limit'],
])('%s %s ends a job with %s', async (flag, value, code) => {
  const server = await serve([flag, value]);
  const { error } = await server.run('split', {
    inputs: [(await server.upload('a.csv', LARGE)).id],
  });
  expect(error.code).toBe(code);
  expect(jobsOf(server)).toEqual([]);
});

test('a job whose process is killed fails, and the server goes on', async () => {
  const server = await serve();
  const { run, pid } = await frozenSplit(server);
  process.kill(pid, 'SIGKILL');
  expect((await server.ended(run)).error.code).toBe('machine_fault');
  expect((await server.run('split', { inputs: [(await server.upload('b.csv', SMALL)).id] })).status).toBe(
    'done',
  );
});

test('a job dies with its server, and runs again at the next start', async () => {
  const first = await serve();
  const { run, pid } = await frozenSplit(first);
  await first.stop();
  process.kill(pid, 'SIGCONT');
  await expect.poll(() => processes().some(([other]) => Number(other) === pid), PATIENT).toBe(false);
  expect(readdirSync(join(first.data, 'work'), { recursive: true }).join()).not.toContain('manifest.json');
  const second = await serve([], { data: first.data });
  expect(await second.ended(run)).toMatchObject({ status: 'done', interruptions: 1 });
});

test('a run that three servers died on is marked failed', async () => {
  let server = await serve();
  const { id } = await server.submit('split', { inputs: [(await server.upload('a.csv', LARGE)).id] });
  for (let death = 0; death < 3; death++) {
    await expect.poll(async () => (await server.get(`/runs/${id}`)).status, PATIENT).toBe('running');
    await server.stop();
    server = await serve([], { data: server.data });
  }
  expect((await server.get(`/runs/${id}`)).error.code).toBe('interrupted');
});

test('SIGTERM lets a running job finish', async () => {
  const first = await serve(['--shutdown-grace', '60s']);
  const { run, pid } = await frozenSplit(first);
  const stopped = first.stop('SIGTERM');
  process.kill(pid, 'SIGCONT');
  expect(await stopped).toBe(0);
  expect(readdirSync(join(first.data, 'runs'))).toEqual([run.id]);
});

test('a job that outlasts the grace period waits for the next start', async () => {
  const first = await serve(['--shutdown-grace', '100ms']);
  const { run } = await frozenSplit(first);
  expect(await first.stop('SIGTERM')).toBe(0);
  const second = await serve([], { data: first.data });
  expect(await second.ended(run)).toMatchObject({ status: 'done', interruptions: 0 });
});
