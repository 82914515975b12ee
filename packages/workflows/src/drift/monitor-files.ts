import { MISSING, parseOptions } from '@chronosplit/core/internal';
import { DriftMonitor, logOptions, logSettings, planFolds, readLog } from '@chronosplit/drift/internal';
import {
  allFinished,
  Engine,
  FileTable,
  findInputFiles,
  readOptions,
  userOfFile,
} from '@chronosplit/io/internal';
import type { AnyEvaluation, Evaluation } from '@chronosplit/metrics/internal';
import * as z from 'zod';
import { modelName } from '../evaluate/evaluate-files';
import { recordFiles } from '../evaluate/provenance';
import { readAllPredictions, withFileLocation } from '../evaluate/read-predictions';
import { outputOptions, writeOutput } from '../output';
import { beginStage, type RunContext } from '../progress';
import { ROWS_PER_THREAD, Worker } from '../thread/worker';
import { prepareFeatures } from './read-features';
import { scoreInOrder } from './score-folds';
import { type DriftFile, writeDrift } from './write-drift';

export const monitorFilesOptions = z.strictObject({
  inputs: z.array(z.string().min(1), { error: 'expected the files, folders or globs of the log' }).min(1),
  userFromFilename: z.boolean().optional(),
  ...readOptions.shape,
  ...logOptions.shape,
  ...outputOptions.shape,
});
export type MonitorFilesOptions = z.input<typeof monitorFilesOptions>;

/** Checks the log of a deployed model fold by fold, and writes `drift.json` and `report.html`, whole or not at all. */
export async function monitorFiles<Scores extends AnyEvaluation = Evaluation>(
  given: MonitorFilesOptions,
  context: RunContext = {},
): Promise<DriftFile<Scores>> {
  const options = parseOptions(monitorFilesOptions, given);
  const settings = logSettings(options);
  const files = await findInputFiles(options.inputs);
  const paths = files.map(({ realPath }) => realPath);

  async function check(table: FileTable, thread: Worker | undefined) {
    beginStage(context, 'Reading');
    const users = options.userFromFilename ? table.perFile(files.map(userOfFile)) : undefined;
    const log = await withFileLocation(table, () => readLog(table, options, users));
    const features = log.features.map(({ name, isNumeric }) => ({ source: name, isNumeric }));
    const measure = await prepareFeatures({ table, features }, thread);
    const plan = planFolds(log.timeline, settings);
    const monitor = new DriftMonitor(plan, { ...options, mode: 'log' });
    const score = async () => {
      const positions = new Int32Array(table.rowCount).fill(MISSING);
      for (let i = 0; i < plan.order.length; i++) positions[plan.order[i]] = i;
      const columns = { ...options, task: log.task, classes: log.timeline.truth.values };
      const predictions = await readAllPredictions(
        table,
        columns,
        positions,
        beginStage(context, 'Predictions'),
      );
      await scoreInOrder({ monitor, context }, predictions);
    };
    const [measured] = await allFinished([measure(monitor.panel), score()]);
    const found = monitor.finish<Scores>(measured);
    return { ...found, warnings: [...table.warnings, ...log.warnings, ...found.warnings] };
  }

  return writeOutput(options, paths, (folder) =>
    Engine.use(async (engine) => {
      const table = await FileTable.open(engine, files, options, beginStage(context, 'Opening'));
      const [{ formatVersion, ...found }, inputs] = await allFinished([
        Worker.useThreads(+(table.rowCount >= ROWS_PER_THREAD), ([thread]) => check(table, thread)),
        recordFiles(files),
      ]);
      const model = (await modelName(table)) ?? null;
      return writeDrift(folder, { formatVersion, inputs, model, ...found, outputs: [] });
    }),
  );
}
