// DuckDB's Node bindings cannot take or give Arrow, so Arrow data crosses to and from it as Parquet.
import { createWriteStream, openAsBlob } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import {
  type Data,
  DataType,
  type RecordBatch,
  RecordBatchFileWriter,
  RecordBatchStreamWriter,
  type RecordBatchWriter,
  type Schema,
  Table,
  TimeUnit,
  tableFromIPC,
  tableToIPC,
} from 'apache-arrow';
import { ParquetFile, Table as WasmTable, writeParquet } from 'parquet-wasm';
import { Levels, toCategories, withPlainDictionaries } from './arrow-dictionaries';

export function toParquetBytes(batches: readonly RecordBatch[]): Uint8Array {
  const table = new Table(batches.map(withPlainDictionaries));
  return writeParquet(WasmTable.fromIPCStream(tableToIPC(table, 'stream')));
}

/** One at a time, because WebAssembly has 4 GB of memory. A file with no rows gives one empty table. */
async function* rowGroups(path: string, columns?: string[]): AsyncGenerator<WasmTable> {
  const file = await ParquetFile.fromFile(await openAsBlob(path));
  try {
    const groupCount = file.metadata().numRowGroups();
    if (groupCount === 0) yield WasmTable.fromIPCStream(file.schema().intoIPCStream());
    for (let group = 0; group < groupCount; group++)
      yield await file.read({ rowGroups: [group], columns, batchSize: 1 << 17 });
  } finally {
    file.free();
  }
}

async function* parquetBatches(path: string, columns?: string[]): AsyncGenerator<RecordBatch> {
  for await (const table of rowGroups(path, columns)) yield* tableFromIPC(table.intoIPCStream()).batches;
}

/** The file gets `schema`. Its categories lie in the Parquet file as codes among `levels`, by column. */
export function parquetToArrowFile(
  from: string,
  to: string,
  schema: Schema,
  levels: readonly (readonly string[] | undefined)[],
): Promise<void> {
  return convert(from, to, new RecordBatchFileWriter(), toCategories(schema, levels));
}

export function parquetToArrowStream(from: string, to: string): Promise<void> {
  return convert(from, to, new RecordBatchStreamWriter(), (batch) => batch);
}

async function convert(
  from: string,
  to: string,
  writer: RecordBatchWriter,
  retype: (batch: RecordBatch) => RecordBatch,
): Promise<void> {
  async function* bytes() {
    const output = writer[Symbol.asyncIterator]();
    for await (const batch of parquetBatches(from)) writer.write(retype(batch));
    writer.close();
    yield* output;
  }
  await pipeline(bytes, createWriteStream(to));
}

/** Writes each row group of a Parquet file, uncompressed, to a file of its own, and gives their paths. */
export async function rewriteRowGroups(path: string, newPath: () => string): Promise<string[]> {
  const paths: string[] = [];
  for await (const table of rowGroups(path)) {
    paths.push(newPath());
    await writeFile(paths[paths.length - 1], writeParquet(table));
  }
  return paths;
}

/** The dictionaries of a Parquet column that its Arrow schema calls a category. */
export async function readLevels(path: string, column: string): Promise<string[][]> {
  const levels = new Levels();
  for await (const batch of parquetBatches(path, [column]))
    levels.add(batch.data.children[batch.schema.names.indexOf(column)]);
  return levels.lists;
}

/** Whether any time in a Parquet column, other than the `exempt` values, is finer than a microsecond. */
export async function usesNanoseconds(
  path: string,
  column: string,
  exempt = new Set<bigint>(),
): Promise<boolean> {
  const hasNanoseconds = (data: Data, structs: readonly Data[] = []): boolean => {
    const { type, values, length } = data;
    if ((DataType.isTimestamp(type) || DataType.isTime(type)) && type.unit === TimeUnit.NANOSECOND) {
      // What lies under a null struct is arbitrary.
      const isValid = (row: number) => data.getValid(row) && structs.every((struct) => struct.getValid(row));
      for (let row = 0; row < length; row++)
        if (values[row] % 1000n !== 0n && isValid(row) && !exempt.has(values[row])) return true;
    }
    const above = DataType.isStruct(type) ? [...structs, data] : [];
    return [...data.children, ...(data.dictionary?.data ?? [])].some((child) => hasNanoseconds(child, above));
  };
  for await (const batch of parquetBatches(path, [column])) if (hasNanoseconds(batch.data)) return true;
  return false;
}
