import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { InputError } from '@chronosplit/core';
import { allFinished, type FileTable, type RowRange } from '@chronosplit/io';
import { type Counts, type Evaluation, mergeCounts, type SummaryOptions } from '@chronosplit/metrics';
import { type CountJob, countRange, type RangeCounts } from './count-range';
import type { EvaluationOptions } from './write-evaluation';

interface CountRequest {
  job: CountJob;
  range: RowRange;
  /** Inside the main thread's scratch folder, which is removed even on a signal. */
  scratch: string;
}

export type Request = CountRequest | { counts: Counts; options: SummaryOptions };

export type Reply<Result = RangeCounts | Evaluation> =
  | { result: Result }
  | { refusal: Pick<InputError, 'code' | 'problem' | 'fix' | 'place'> }
  | { error: unknown };

export type CountAll = (job: CountJob, onProgress?: (fraction: number) => void) => Promise<RangeCounts>;

/** Fewer rows take less time to count than a thread takes to start and warm up. */
const ROWS_PER_THREAD = 1_000_000;
/** Each thread holds counts for every user. */
const MOST_THREADS = 4;

/** Gives `work` a way to count a table on several threads, which start up while it plans, and one of them to summarize on. */
export async function withCounters<Result>(
  table: FileTable,
  work: (countAll: CountAll, summarizeAside: EvaluationOptions['summarizeAside']) => Promise<Result>,
): Promise<Result> {
  const { engine, rowCount, relation } = table;
  const worthwhile = relation.isInPlace ? Math.floor(rowCount / ROWS_PER_THREAD) : 1;
  const shares = Math.max(1, Math.min(worthwhile, availableParallelism(), MOST_THREADS));
  const share = (index: number) =>
    table.range(Math.floor((rowCount * index) / shares), Math.floor((rowCount * (index + 1)) / shares));
  const threads = Array.from({ length: shares - 1 }, startThread);
  try {
    return await work(async (job, onProgress) => {
      const others = threads.map(({ count }, index) =>
        count({ job, range: share(index + 1), scratch: engine.scratchFile('-') }),
      );
      const parts = await table.reading(() =>
        allFinished([countRange(engine, job, share(0), onProgress), ...others]),
      );
      return parts.reduce((all, part) => ({
        counts: mergeCounts(all.counts, part.counts),
        withoutTruth: all.withoutTruth + part.withoutTruth,
      }));
    }, threads.at(0)?.summarize);
  } finally {
    for (const { thread } of threads) void thread.terminate();
  }
}

function startThread() {
  // The build puts `count-thread.ts` beside every bundle under this name.
  const thread = new Worker(new URL('./count-thread.js', import.meta.url), { execArgv: [] });
  const crash = once(thread, 'error').then(([error]): Reply<never>[] => [{ error }]);
  const ask = async <Result>(request: Request): Promise<Result> => {
    thread.postMessage(request);
    const [reply]: Reply<Result>[] = await Promise.race([once(thread, 'message'), crash]);
    if ('result' in reply) return reply.result;
    if ('error' in reply) throw reply.error;
    const { code, problem, fix, place } = reply.refusal;
    throw new InputError(code, problem, fix, place);
  };
  return {
    thread,
    count: (request: CountRequest) => ask<RangeCounts>(request),
    summarize: (counts: Counts, options: SummaryOptions) => ask<Evaluation>({ counts, options }),
  };
}
