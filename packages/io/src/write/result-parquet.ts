import { setImmediate } from 'node:timers/promises';
import type { ResultTable } from '@chronosplit/core/internal';
import { TIMESTAMPTZ } from '../engine/sql';
import type { FileHash } from '../file-hash';
import { ColumnEncoder } from './column-pages';
import { type ColumnPages, ParquetFile, toChunk } from './parquet-file';

export const RESULT_GROUP_ROWS = 1 << 18;

export const TYPE_OF_KIND = {
  integer: 'BIGINT',
  number: 'DOUBLE',
  boolean: 'BOOLEAN',
  text: 'VARCHAR',
  time: TIMESTAMPTZ,
} as const;

/**
 * Writes results as Parquet. They are already dictionary codes and integers, so their pages are packed
 * directly: a general writer would turn each code back into text and hash it again, at several times the cost.
 */
export class ResultWriter {
  private prepared = new Map<string, ColumnPages[]>();

  /** Packs columns ahead of the next `write`, which must have the same ones under the same names. */
  prepare({ rowCount, columns }: ResultTable): void {
    const encoder = new ColumnEncoder(Math.min(rowCount, RESULT_GROUP_ROWS));
    const packed = new Map(Object.keys(columns).map((name): [string, ColumnPages[]] => [name, []]));
    for (const [from, to] of rowGroups(rowCount)) {
      for (const [name, pages] of packed) pages.push(encoder.encode(columns[name], from, to));
    }
    this.prepared = new Map([...this.prepared, ...packed]);
  }

  write(path: string, table: ResultTable, onProgress?: (fraction: number) => void): Promise<FileHash> {
    const { prepared } = this;
    this.prepared = new Map();
    return writeResultSlices(path, [table], (rows) => onProgress?.(rows / table.rowCount), prepared);
  }
}

/** Slices of a multiple of `RESULT_GROUP_ROWS` give the same bytes as the whole table. There must be one. */
export async function writeResultSlices(
  path: string,
  slices: Iterable<ResultTable>,
  onRows?: (written: number) => void,
  prepared?: Map<string, ColumnPages[]>,
): Promise<FileHash> {
  let file: ParquetFile | undefined;
  try {
    for (const { rowCount, columns } of slices) {
      const entries = Object.entries(columns);
      file ??= new ParquetFile(
        path,
        entries.map(([name, { kind }]) => ({ name, type: TYPE_OF_KIND[kind] })),
      );
      const encoder = new ColumnEncoder(Math.min(rowCount, RESULT_GROUP_ROWS));
      for (const [from, to] of rowGroups(rowCount)) {
        const chunks = entries.map(([name, column]) =>
          toChunk(prepared?.get(name)?.shift() ?? encoder.encode(column, from, to), to - from),
        );
        file.addGroup(to - from, chunks);
        onRows?.(file.rowCount);
        // Yields to the event loop, for finished writes and signals.
        await setImmediate();
      }
    }
    return await (file as ParquetFile).finish();
  } finally {
    await file?.close();
  }
}

function* rowGroups(rowCount: number): Generator<[from: number, to: number]> {
  for (let from = 0; from < rowCount; from += RESULT_GROUP_ROWS)
    yield [from, Math.min(rowCount, from + RESULT_GROUP_ROWS)];
}
