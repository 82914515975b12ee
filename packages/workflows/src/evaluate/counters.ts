import { availableParallelism } from 'node:os';
import { allFinished, type FileTable } from '@chronosplit/io';
import { mergeCounts } from '@chronosplit/metrics';
import { ROWS_PER_THREAD, Worker } from '../thread/worker';
import { type CountJob, countRange, type RangeCounts } from './count-range';
import type { EvaluationOptions } from './write-evaluation';

export type CountAll = (job: CountJob, onProgress?: (fraction: number) => void) => Promise<RangeCounts>;

/** Each thread holds counts for every user. */
const MOST_THREADS = 4;
/** About what this thread counts while the others start. */
const HEAD_START_ROWS = 800_000;

/** Gives `work` a way to count a table on several threads, which start up while it plans, and one of them to summarize on. */
export async function withCounters<Result>(
  table: FileTable,
  work: (countAll: CountAll, summarizeAside: EvaluationOptions['summarizeAside']) => Promise<Result>,
): Promise<Result> {
  const { engine, rowCount, relation } = table;
  const worthwhile = relation.isInPlace ? Math.floor(rowCount / ROWS_PER_THREAD) : 1;
  const shares = Math.max(1, Math.min(worthwhile, availableParallelism(), MOST_THREADS));
  const boundary = (index: number) =>
    index && Math.floor(HEAD_START_ROWS + ((rowCount - HEAD_START_ROWS) * index) / shares);
  const share = (index: number) => table.range(boundary(index), boundary(index + 1));
  return Worker.useThreads(shares - 1, (threads) =>
    work(
      async (job, onProgress) => {
        const others = threads.map((thread, index) =>
          thread.run('countRange', engine.scratchFile('-'), job, share(index + 1)),
        );
        const parts = await table.reading(() =>
          allFinished([countRange(engine, job, share(0), onProgress), ...others]),
        );
        return parts.reduce((all, part) => ({
          counts: mergeCounts(all.counts, part.counts),
          withoutTruth: all.withoutTruth + part.withoutTruth,
        }));
      },
      threads[0] && ((counts, options) => threads[0].run('summarize', counts, options)),
    ),
  );
}
