import { InputError, MemoryTable, parseOptions, type TableInput } from '@chronosplit/core/internal';
import { type AnyEvaluation, type Evaluation, readModel, takeModel } from '@chronosplit/metrics/internal';
import { planFolds } from './folds';
import { measureTable } from './in-memory';
import { type LogOptions, logOptions, logSettings, readLog } from './log';
import { DriftMonitor } from './monitor';
import type { DriftResult } from './result';

/** Says where a deployed model degrades, from a log of its predictions: an Arrow table or plain rows. */
export async function monitorLog<Scores extends AnyEvaluation = Evaluation>(
  data: TableInput,
  given: LogOptions = {},
): Promise<DriftResult<Scores>> {
  const options = parseOptions(logOptions, given);
  const table = new MemoryTable(data);
  /** Throws an error again with its cell's value. Its `rowId` is a position in `rows`, if they are given. */
  const locate = (error: unknown, rows?: Int32Array) =>
    table.withErrorLocation((): never => {
      throw rows && error instanceof InputError ? error.at({ rowId: rows[error.place.rowId ?? -1] }) : error;
    });
  const { timeline, task, features, warnings } = await readLog(table, options).catch(locate);
  const monitor = new DriftMonitor(planFolds(timeline, logSettings(options)), { ...options, mode: 'log' });
  const model = readModel(table, { ...options, task });
  for (const fold of monitor.scored) {
    try {
      monitor.score(fold, takeModel(model, fold.rows));
    } catch (error) {
      locate(error, fold.rows);
    }
  }
  const result = monitor.finish<Scores>(measureTable(table, features, monitor.panel));
  return { ...result, warnings: [...warnings, ...result.warnings] };
}
