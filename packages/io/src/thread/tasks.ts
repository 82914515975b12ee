import type { ResultTable } from '@chronosplit/core';
import { hashFilesSync } from '../file-hash';
import { ResultWriter } from '../write/result-parquet';

/** The file work that a second thread can take over. Arguments and results must be structured-cloneable. */
export function createTasks(onProgress: (fraction: number) => void) {
  const writer = new ResultWriter();
  return {
    hashFiles: hashFilesSync,
    /** Packs the columns that are known early, for the next `writeResult` to use. */
    prepareResult: (columns: ResultTable) => writer.prepare(columns),
    writeResult: (path: string, table: ResultTable) => writer.write(path, table, onProgress),
  };
}

export type Tasks = ReturnType<typeof createTasks>;

export interface Request {
  task: keyof Tasks;
  args: unknown[];
}

export type Reply = { result: unknown } | { error: unknown } | { progress: number };
