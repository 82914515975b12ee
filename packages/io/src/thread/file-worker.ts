import { statSync } from 'node:fs';
import { Worker } from 'node:worker_threads';
import type { FileHash } from '../file-hash';
import { createTasks, type Reply, type Tasks } from './tasks';

/** Hashes and writes files in the order asked: on its own thread, or for small work on the caller's. */
export class FileWorker {
  onProgress?: (fraction: number) => void;
  private readonly tasks = createTasks((fraction) => this.onProgress?.(fraction));
  private readonly waiting: { resolve(result: never): void; reject(error: unknown): void }[] = [];
  private readonly thread?: Worker;
  private previous: Promise<unknown> = Promise.resolve();
  private failure?: unknown;

  private constructor(isWorthAThread: boolean) {
    if (!isWorthAThread) return;
    // The build puts `entry.ts` beside every bundle under this name.
    this.thread = new Worker(new URL('./file-thread.js', import.meta.url), { execArgv: [] });
    this.thread.on('message', (reply: Reply) => {
      if ('progress' in reply) this.onProgress?.(reply.progress);
      else if ('error' in reply) this.waiting.shift()?.reject(reply.error);
      else this.waiting.shift()?.resolve(reply.result as never);
    });
    this.thread.on('error', (error) => {
      this.failure = error;
      for (const { reject } of this.waiting.splice(0)) reject(error);
    });
  }

  /** By the time this returns, the worker has stopped writing. */
  static async use<Result>(
    isWorthAThread: boolean,
    work: (worker: FileWorker) => Promise<Result>,
  ): Promise<Result> {
    const worker = new FileWorker(isWorthAThread);
    try {
      return await work(worker);
    } finally {
      await worker.previous;
      void worker.thread?.terminate();
    }
  }

  /** The promise may be awaited late, or never if the run fails first. */
  run<Task extends keyof Tasks>(
    task: Task,
    ...args: Parameters<Tasks[Task]>
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    const { thread } = this;
    const result = thread
      ? new Promise<never>((resolve, reject) => {
          if (this.failure) throw this.failure;
          thread.postMessage({ task, args });
          this.waiting.push({ resolve, reject });
        })
      : this.previous.then(() => Reflect.apply(this.tasks[task], undefined, args));
    this.previous = result.catch(() => {});
    return result;
  }
}

/** With less input than this, hashing and packing take less time than a thread takes to start. */
const WORTH_A_THREAD_BYTES = 16 << 20;

export function isWorthAThread(bytes: number): boolean {
  return bytes >= WORTH_A_THREAD_BYTES;
}

/** Hashing alone is so quick that less than this costs no more than starting a thread. */
const HASHING_WORTH_A_THREAD_BYTES = 128 << 20;

/** The SHA-256 of each file, without holding up the caller's thread for long. */
export async function hashFiles(paths: readonly string[]): Promise<FileHash[]> {
  const bytes = paths.reduce((total, path) => total + statSync(path).size, 0);
  return FileWorker.use(bytes >= HASHING_WORTH_A_THREAD_BYTES, (worker) => worker.run('hashFiles', paths));
}
