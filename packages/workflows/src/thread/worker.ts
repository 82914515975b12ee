import { statSync } from 'node:fs';
import { Worker as Thread } from 'node:worker_threads';
import { InputError, type InputErrorData } from '@chronosplit/core/internal';
import type { FileHash } from '@chronosplit/io/internal';
import { createTasks, type Tasks } from './tasks';

export interface Request {
  id: number;
  task: keyof Tasks;
  args: unknown[];
}

type Outcome = { result: unknown } | { refusal: InputErrorData } | { error: unknown };
export type Reply = ({ id: number } & Outcome) | { progress: number };

/** With less than these, a thread takes longer to start and warm up than the work takes. */
export const ROWS_PER_THREAD = 1_000_000;
export const BYTES_WORTH_A_THREAD = 16 << 20;
const MIN_BYTES_TO_HASH_ON_THREAD = 128 << 20;

/** Runs tasks on a thread of its own or, for small work, on the caller's. */
export class Worker {
  onProgress?: (fraction: number) => void;
  private readonly tasks = createTasks((fraction) => this.onProgress?.(fraction));
  private readonly thread?: Thread;
  private readonly waiting = new Map<number, (outcome: Outcome) => void>();
  private readonly started: Promise<unknown>[] = [];
  private crash?: Outcome;

  private constructor(hasThread: boolean) {
    if (!hasThread) return;
    // The build puts `entry.ts` beside every bundle under this name.
    this.thread = new Thread(new URL('./worker-thread.js', import.meta.url), { execArgv: [] });
    this.thread.on('message', (reply: Reply) => {
      if ('progress' in reply) this.onProgress?.(reply.progress);
      else this.waiting.get(reply.id)?.(reply);
    });
    this.thread.on('error', (error) => {
      this.crash = { error };
      for (const answer of this.waiting.values()) answer({ error });
    });
  }

  /** Runs `work` with a worker, and waits for all of the worker's tasks before it returns. */
  static async use<Result>(hasThread: boolean, work: (worker: Worker) => Promise<Result>): Promise<Result> {
    const worker = new Worker(hasThread);
    try {
      return await work(worker);
    } finally {
      await Promise.all(worker.started);
      void worker.thread?.terminate();
    }
  }

  /** The same with several threads. */
  static useThreads<Result>(count: number, work: (workers: Worker[]) => Promise<Result>): Promise<Result> {
    if (count === 0) return work([]);
    return Worker.use(true, (first) => Worker.useThreads(count - 1, (others) => work([first, ...others])));
  }

  /**
   * The promise may be awaited late, or never if the run fails first. Arguments are copied, not moved: once a thread
   * has given a buffer away, V8 checks every access to a typed array there.
   */
  run<Task extends keyof Tasks>(task: Task, ...args: Parameters<Tasks[Task]>) {
    const { thread } = this;
    const result = thread
      ? this.send(thread, { id: this.started.length, task, args })
      : Promise.resolve().then(() => Reflect.apply(this.tasks[task], undefined, args));
    this.started.push(result.then(ignore, ignore));
    return result as Promise<Awaited<ReturnType<Tasks[Task]>>>;
  }

  private async send(thread: Thread, request: Request): Promise<unknown> {
    const outcome = await new Promise<Outcome>((resolve) => {
      if (this.crash) return resolve(this.crash);
      this.waiting.set(request.id, resolve);
      thread.postMessage(request);
    });
    this.waiting.delete(request.id);
    if ('result' in outcome) return outcome.result;
    if ('error' in outcome) throw outcome.error;
    throw InputError.from(outcome.refusal);
  }
}

const ignore = () => {};

/** Hashes large files on another thread, for a caller that reads them meanwhile. */
export async function hashInBackground(paths: readonly string[]): Promise<FileHash[]> {
  const bytes = paths.reduce((total, path) => total + statSync(path).size, 0);
  return Worker.use(bytes >= MIN_BYTES_TO_HASH_ON_THREAD, (worker) => worker.run('hashFiles', paths));
}
