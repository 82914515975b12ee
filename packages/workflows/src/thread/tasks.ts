import { availableParallelism } from 'node:os';
import { predictBaseline } from '@chronosplit/baseline/internal';
import type { ResultTable } from '@chronosplit/core/internal';
import { scoreFold } from '@chronosplit/drift/internal';
import { Engine, hashFiles, ResultWriter } from '@chronosplit/io/internal';
import { assignmentDigest } from '@chronosplit/snapshot/internal';
import { applyToPart } from '../calibrate/apply-part';
import type { TestJob } from '../calibrate/score-test';
import { type FeatureScan, measureFeatures, readFeatures } from '../drift/read-features';
import { countRange } from '../evaluate/count-range';

/** A task that reads files does so with an engine of its own, inside the scratch folder that it is given. */
const withEngine =
  <Args extends unknown[], Result>(task: (engine: Engine, ...args: Args) => Promise<Result>) =>
  (scratch: string, ...args: Args) =>
    Engine.use((engine) => task(engine, ...args), scratch);

/** The work that another thread can take over. Arguments and results must be structured-cloneable. */
export function createTasks(onProgress: (fraction: number) => void) {
  const writer = new ResultWriter();
  return {
    hashFiles,
    /** Packs the columns that are known early, for the next `writeResult` to use. */
    prepareResult: (columns: ResultTable) => writer.prepare(columns),
    writeResult: (path: string, table: ResultTable) => writer.write(path, table, onProgress),
    assignmentDigest,
    predictBaseline,
    scoreFold,
    applyToPart,
    // Loaded late, as it brings the reports with it.
    scoreTest: async (job: TestJob) => (await import('../calibrate/score-test')).scoreTest(job),
    countRange: withEngine(countRange),
    readFeatures: withEngine(async (engine, scan: FeatureScan) => {
      // The main thread's reading is the more urgent.
      await engine.limitThreads(Math.ceil(availableParallelism() / 2));
      return readFeatures(engine, scan);
    }),
    measureFeatures,
  };
}

export type Tasks = ReturnType<typeof createTasks>;
