import { Worker } from 'node:worker_threads';
import { InputError } from '@chronosplit/core';
import { buffersIn } from './buffers';
import type { Tasks } from './entry';

export interface Request {
  id: number;
  task: keyof Tasks;
  args: unknown[];
}

type Outcome =
  | { result: unknown }
  | { refusal: Pick<InputError, 'code' | 'problem' | 'fix' | 'place'> }
  | { error: unknown };
export type Reply = { id: number } & Outcome;

/** Fewer rows take less time to work through than a thread takes to start and warm up. */
export const ROWS_PER_THREAD = 1_000_000;

/** Another thread to count and hash on. Arguments and results must be structured-cloneable. */
export class SideThread {
  // The build puts `entry.ts` beside every bundle under this name.
  private readonly worker = new Worker(new URL('./side-thread.js', import.meta.url), { execArgv: [] });
  private readonly waiting = new Map<number, (outcome: Outcome) => void>();
  private crash?: Outcome;

  private readonly answers: Promise<void>[] = [];

  private constructor() {
    this.worker.on('message', (reply: Reply) => {
      this.waiting.get(reply.id)?.(reply);
      this.waiting.delete(reply.id);
    });
    this.worker.on('error', (error) => {
      this.crash = { error };
      for (const answer of this.waiting.values()) answer({ error });
    });
  }

  /** Lends `work` some threads. By the time this returns, they have finished all that they were asked. */
  static async use<Result>(count: number, work: (threads: SideThread[]) => Promise<Result>): Promise<Result> {
    const threads = Array.from({ length: count }, () => new SideThread());
    try {
      return await work(threads);
    } finally {
      for (const { answers, worker } of threads) {
        await Promise.all(answers);
        void worker.terminate();
      }
    }
  }

  run<Task extends keyof Tasks>(task: Task, ...args: Parameters<Tasks[Task]>) {
    return this.send(task, args, []);
  }

  /** Like `run`, but moves the typed arrays in `args`, which are empty afterwards. */
  handOver<Task extends keyof Tasks>(task: Task, ...args: Parameters<Tasks[Task]>) {
    return this.send(task, args, buffersIn(args));
  }

  private async send<Task extends keyof Tasks>(
    task: Task,
    args: unknown[],
    moved: ArrayBuffer[],
  ): Promise<Awaited<ReturnType<Tasks[Task]>>> {
    const answered = new Promise<Outcome>((resolve) => {
      if (this.crash) return resolve(this.crash);
      const id = this.answers.length;
      this.waiting.set(id, resolve);
      this.worker.postMessage({ id, task, args } satisfies Request, moved);
    });
    this.answers.push(
      answered.then(
        () => {},
        () => {},
      ),
    );
    const outcome = await answered;
    if ('result' in outcome) return outcome.result as Awaited<ReturnType<Tasks[Task]>>;
    if ('error' in outcome) throw outcome.error;
    const { code, problem, fix, place } = outcome.refusal;
    throw new InputError(code, problem, fix, place);
  }
}
