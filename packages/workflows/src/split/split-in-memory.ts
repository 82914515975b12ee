import { allFinished, copiedColumns } from '@chronosplit/io/internal';
import { summarizeTimelines } from '@chronosplit/split/internal';
import {
  decideSplit,
  digestColumns,
  labelsOf,
  recordSplit,
  reviewFeatures,
} from '@chronosplit/temporal/internal';
import { beginStage } from '../progress';
import { Worker } from '../thread/worker';
import { checkWindows, readWindowColumns, runReview } from './read-inputs';
import { type SplitRun, type WrittenSplit, writeResults, writeRows } from './write-snapshot';

/** The digest hashes each user's name. With fewer users, it takes less time than a thread does to start. */
const USERS_WORTH_A_THREAD = 100_000;

/** This thread decides and counts, while the worker hashes, packs and writes. */
export async function splitInMemory(run: SplitRun, worker: Worker): Promise<WrittenSplit> {
  const { folder, table, plan, copy, context } = run;
  const { mapping } = plan;
  const [columns] = await allFinished([
    readWindowColumns(table, mapping, beginStage(context, 'Reading')),
    // DuckDB settles their types while this thread parses.
    copy && copiedColumns(table, copy),
  ]);
  const hasManyUsers = (columns.user?.values.length ?? 0) >= USERS_WORTH_A_THREAD;
  return Worker.use(hasManyUsers, async (digester) => {
    beginStage(context, 'Splitting');
    const windows = await checkWindows(table, columns, mapping);
    const blocks = await run.readBlocks?.(windows.user.values);
    const decision = decideSplit(windows, blocks, plan, (known) => worker.run('prepareResult', known));
    const { assignment, screening } = decision;
    const onProgress = beginStage(context, 'Writing');
    if (!copy) worker.onProgress = onProgress;
    const writing = writeResults(folder, worker, decision);
    const aside = allFinished([digester.run('assignmentDigest', digestColumns(decision)), ...writing]);
    aside.catch(() => {});
    const counted = recordSplit(decision, plan);
    const timelines = summarizeTimelines(windows, assignment);
    const { split } = assignment;
    const [chosen, partitions] = await allFinished([
      runReview(
        table,
        reviewFeatures(plan, {
          split,
          trainCount: counted.counts.train,
          labelsAt: labelsOf(screening.target ?? screening.truth),
        }),
      ),
      copy ? writeRows(folder, table, copy, split, screening.truth, onProgress) : [],
    ]);
    const [digest, ...results] = await aside;
    return {
      record: { assignmentDigest: digest, ...counted },
      chosen,
      timelines,
      outputs: [...partitions, ...results],
    };
  });
}
