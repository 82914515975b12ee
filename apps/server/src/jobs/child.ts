// The process of one job. Its working folder holds its inputs, and nothing else.
import { mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { Worker } from 'node:worker_threads';
import {
  BUILT_IN_POLICIES,
  confineEngines,
  definitionOf,
  flushTree,
  type Manifest,
  type Progress,
  relaxCollector,
} from '@chronosplit/workflows/internal';
import { problemOf, traceOf } from '../problem';
import type { Problem } from '../resources';
import { conclude } from './conclusions';
import { KINDS, LOOKUPS } from './kinds';
import type { Job, Message, Outcome } from './process';

const PROGRESS_INTERVAL_MS = 100;

// A terminal or a service manager signals the whole group, but it is for the server to end its jobs.
process.on('SIGINT', () => {}).on('SIGTERM', () => {});
process.once('message', async (job: Job) => {
  const workerData = { parent: job.parent, memoryBytes: job.memoryBytes };
  new Worker(new URL('./server-watchdog.js', import.meta.url), { workerData, execArgv: [] });
  const last = await perform(job).then(
    (outcome): Message => ({ outcome }),
    (error): Message => {
      const problem = withoutRealPaths(problemOf(error), job);
      return { problem, trace: problem.status >= 500 ? traceOf(error) : undefined };
    },
  );
  process.send?.(last);
});

/** DuckDB names files by their real paths. */
function withoutRealPaths(problem: Problem, { folder }: Job): Problem {
  return JSON.parse(JSON.stringify(problem), (_, value) =>
    typeof value === 'string'
      ? value.replaceAll(process.cwd() + sep, '').replaceAll(folder + sep, '')
      : value,
  );
}

async function perform(job: Job): Promise<Outcome> {
  const { folder, kind, knownVersions } = job;
  const work = KINDS[kind] ?? LOOKUPS[kind];
  relaxCollector();
  // The other half is for the arrays that TypeScript holds.
  confineEngines({ folder, memoryBytes: job.memoryBytes / 2, spillBytes: job.spillBytes });

  const kept = join(folder, 'kept');
  const out = join(kept, 'out');
  mkdirSync(out, { recursive: true });
  const target = work.out && { out: work.out === 'folder' ? out : join(out, work.out) };
  let policy: Outcome['policy'];
  const result = await work.run({ ...job.options, ...target } as never, {
    knownVersions,
    onNewVersion: (definition) => {
      policy = definition;
    },
    onProgress: throttled((progress) => process.send?.({ progress } satisfies Message)),
  });
  writeFileSync(
    join(kept, 'result.json'),
    `${JSON.stringify({ ...(result as object), out: undefined }, null, 2)}\n`,
  );

  const entries = readdirSync(kept, { recursive: true, encoding: 'utf8' }).map((name) => join(kept, name));
  if (kind in KINDS) await flushTree(kept);
  const files = entries
    .filter((path) => path.startsWith(out + sep) && statSync(path).isFile())
    .sort()
    .map((path) => ({ name: relative(out, path).replaceAll(sep, '/'), bytes: statSync(path).size }));
  if (kind === 'split') policy = policyToRecord(result as Manifest, job);
  const conclusion = kind in KINDS ? conclude(kind, result as object) : undefined;
  return { passed: true, ...work.describe?.(result as never), conclusion, files, policy };
}

/** As with a lock file: a built-in version is recorded only when a policy file adds to it. */
function policyToRecord(manifest: Manifest, { options }: Job) {
  return options.policy || !BUILT_IN_POLICIES.has(manifest.policy.version)
    ? definitionOf(manifest)
    : undefined;
}

function throttled(report: (progress: Progress) => void): (progress: Progress) => void {
  let [stage, reported] = ['', 0];
  return (progress) => {
    if (progress.stage === stage && performance.now() - reported < PROGRESS_INTERVAL_MS) return;
    [stage, reported] = [progress.stage, performance.now()];
    report(progress);
  };
}
