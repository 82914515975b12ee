import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { PolicyDefinition, Progress } from '@chronosplit/workflows/internal';
import bytes from 'bytes';
import { HttpError, problemOf } from '../problem';
import type { Problem, Run } from '../resources';
import type { Settings } from '../settings';
import { type Inputs, inputFolder } from './inputs';

export interface Job extends Pick<Inputs, 'options'> {
  kind: string;
  folder: string;
  knownVersions: PolicyDefinition[];
  parent: number;
  memoryBytes: number;
  spillBytes: number;
}
export type Outcome = Pick<Run, 'passed' | 'conclusion' | 'figures' | 'files'> & {
  policy?: PolicyDefinition;
};
export type Ending = { outcome: Outcome } | { problem: Problem; trace?: object };
export type Message = Ending | { progress: Progress };

/** Does a job in a process of its own, which is gone when this returns. It leaves its results in `kept`. */
export async function runInChild(
  task: Omit<Job, 'parent' | 'memoryBytes' | 'spillBytes'>,
  { jobMemory, jobTimeout, maxDecompressed }: Settings,
  signal: AbortSignal,
  onProgress?: (progress: Progress) => void,
): Promise<Ending> {
  const TMPDIR = join(task.folder, 'tmp');
  await mkdir(TMPDIR);
  signal.throwIfAborted();
  // The build puts `child.ts` beside every bundle under this name.
  const child = fork(new URL('./server-job.js', import.meta.url), {
    cwd: inputFolder(task.folder),
    env: { ...process.env, TMPDIR, CHRONOSPLIT_TOKEN: undefined },
    execArgv: [],
    // What a crashing library prints can hold cells, which must stay out of the log.
    stdio: ['ignore', 'pipe', 'ignore', 'ipc'],
  });
  let ending: Ending | undefined;
  const end = (found?: Ending) => {
    ending ??= found;
    child.kill('SIGKILL');
  };
  const overLimit = (code: string, what: string, setting: string) =>
    end(
      failure(
        422,
        code,
        `The job ${what}. Use less data, or ask whoever runs the server to raise ${setting}.`,
      ),
    );
  const timer = setTimeout(
    () => overLimit('time_limit', `ran for ${jobTimeout / 1000}s`, 'CHRONOSPLIT_JOB_TIMEOUT'),
    jobTimeout,
  );
  const abort = () => end();
  signal.addEventListener('abort', abort);
  child.stdout?.on('data', () =>
    overLimit('memory_limit', `needed over ${bytes(jobMemory)}`, 'CHRONOSPLIT_JOB_MEMORY'),
  );
  child.on('message', (message: Message) =>
    'progress' in message ? onProgress?.(message.progress) : end(message),
  );
  const job: Job = { ...task, parent: process.pid, memoryBytes: jobMemory, spillBytes: maxDecompressed };
  // A child that dies before it has read this is reported below.
  child.send(job, () => {});
  try {
    const [code, killedBy] = await once(child, 'close');
    signal.throwIfAborted();
    const detail = `The job's process ended early (${killedBy ?? `exit ${code}`}), perhaps for lack of memory.`;
    return ending ?? failure(500, 'machine_fault', detail);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener('abort', abort);
  }
}

function failure(status: number, code: string, detail: string): Ending {
  return { problem: problemOf(new HttpError(status, code, detail)) };
}
