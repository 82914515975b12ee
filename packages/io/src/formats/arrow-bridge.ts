// DuckDB's Node bindings cannot take or give Arrow, so Arrow data crosses to and from it as Parquet.
import { createWriteStream, openAsBlob } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import {
  type Data,
  DataType,
  type RecordBatch,
  RecordBatchFileWriter,
  RecordBatchStreamWriter,
  type Table,
  TimeUnit,
  tableFromIPC,
  tableToIPC,
} from 'apache-arrow';
import { ParquetFile, Table as WasmTable, writeParquet } from 'parquet-wasm';

export function toParquetBytes(table: Table): Uint8Array {
  return writeParquet(WasmTable.fromIPCStream(tableToIPC(table, 'stream')));
}

/** A row group at a time, because WebAssembly has 4 GB of memory. A file with no rows gives one empty batch. */
async function* parquetBatches(path: string, columns?: string[]): AsyncGenerator<RecordBatch> {
  const file = await ParquetFile.fromFile(await openAsBlob(path));
  try {
    const groupCount = file.metadata().numRowGroups();
    if (groupCount === 0) yield* tableFromIPC(file.schema().intoIPCStream()).batches;
    for (let group = 0; group < groupCount; group++) {
      const table = await file.read({ rowGroups: [group], columns, batchSize: 1 << 17 });
      yield* tableFromIPC(table.intoIPCStream()).batches;
    }
  } finally {
    file.free();
  }
}

export async function parquetToArrowFile(
  from: string,
  to: string,
  layout: 'file' | 'stream' = 'file',
): Promise<void> {
  const writer = layout === 'file' ? new RecordBatchFileWriter() : new RecordBatchStreamWriter();
  async function* bytes() {
    const output = writer[Symbol.asyncIterator]();
    for await (const batch of parquetBatches(from)) writer.write(batch);
    writer.close();
    yield* output;
  }
  await pipeline(bytes, createWriteStream(to));
}

/** Whether any time in a Parquet column, other than the `exempt` values, is finer than a microsecond. */
export async function usesNanoseconds(
  path: string,
  column: string,
  exempt = new Set<bigint>(),
): Promise<boolean> {
  const hasNanoseconds = (data: Data): boolean => {
    const { type, values, length } = data;
    if ((DataType.isTimestamp(type) || DataType.isTime(type)) && type.unit === TimeUnit.NANOSECOND) {
      for (let row = 0; row < length; row++)
        if (values[row] % 1000n !== 0n && data.getValid(row) && !exempt.has(values[row])) return true;
    }
    return data.children.some(hasNanoseconds) || (data.dictionary?.data.some(hasNanoseconds) ?? false);
  };
  for await (const batch of parquetBatches(path, [column])) if (hasNanoseconds(batch.data)) return true;
  return false;
}
