import { open, writeFile } from 'node:fs/promises';
import {
  CompressionType,
  compressionRegistry,
  DataType,
  DateUnit,
  type RecordBatch,
  RecordBatchReader,
  type Schema,
  Table,
  TimeUnit,
} from 'apache-arrow';
import { decompress as decompressZstd } from 'fzstd';
import { decompress as decompressLz4 } from 'lz4js';
import type { Engine } from '../engine/engine';
import { TIMESTAMPTZ } from '../engine/sql';
import type { InputFile } from '../input-files';
import { toParquetBytes } from './arrow-bridge';
import { openParquet, parquetScan } from './parquet';
import { type OpenSources, positional, type Source, unreadableFile } from './source';

const PART_BYTES = 128 << 20;

export const openSources: OpenSources = async (engine, files) => {
  // The copy aligns the bytes, which Arrow's typed views need.
  compressionRegistry.set(CompressionType.ZSTD, { decode: (bytes) => decompressZstd(bytes).slice() });
  compressionRegistry.set(CompressionType.LZ4_FRAME, { decode: (bytes) => decompressLz4(bytes) });
  const sources: Source[] = [];
  for (const file of files) {
    try {
      sources.push(await openArrow(engine, file));
    } catch (error) {
      throw unreadableFile(file.path, 'Arrow (Feather version 2)', error);
    }
  }
  return sources;
};

async function openArrow(engine: Engine, file: InputFile): Promise<Source> {
  const { schema, paths } = await copyToParquet(engine, file);
  const parts = await openParquet(
    engine,
    paths.map((path) => ({ file, path })),
  );
  const restored = schema.fields.map(({ type }, index) => restoreType(type, `c${index}`));
  const columns = parts[0].columns.map((column, index) => ({
    name: column.name,
    type: restored[index]?.type ?? column.type,
    async findLoss() {
      const { type } = schema.fields[index];
      if (!restored[index] && losesUnit(type)) return `its type ${type} would become a bare number`;
      const losses = await Promise.all(parts.map((part) => part.columns[index].findLoss?.()));
      return losses.find(Boolean);
    },
  }));
  const selection = restored.map((cast, index) => `${cast?.sql ?? `c${index}`} AS c${index}`).join(', ');
  return {
    file,
    columns,
    relation: `(SELECT ${selection} FROM ${positional(parquetScan(paths), columns.length)})`,
  };
}

async function copyToParquet(engine: Engine, file: InputFile): Promise<{ schema: Schema; paths: string[] }> {
  const handle = await open(file.realPath);
  try {
    const reader = await (await RecordBatchReader.from(handle)).open();
    const { schema } = reader;
    if (!schema) throw new Error('it has no schema');
    const paths: string[] = [];
    let batches: RecordBatch[] = [];
    let bytes = 0;
    const flush = async () => {
      paths.push(engine.scratchFile('.parquet'));
      await writeFile(paths[paths.length - 1], toParquetBytes(new Table(schema, batches)));
      [batches, bytes] = [[], 0];
    };
    for await (const batch of reader) {
      if (bytes > PART_BYTES) await flush();
      batches.push(batch);
      bytes += batch.data.byteLength;
    }
    await flush();
    return { schema, paths };
  } finally {
    await handle.close();
  }
}

/** Parquet has no unit of seconds and no 64-bit date, so these arrive as bare integers. */
function restoreType(type: DataType, column: string): { type: string; sql: string } | undefined {
  if (DataType.isTimestamp(type) && type.unit === TimeUnit.SECOND) {
    return type.timezone
      ? { type: TIMESTAMPTZ, sql: `make_timestamptz(${column} * 1000000)` }
      : { type: 'TIMESTAMP', sql: `make_timestamp(${column} * 1000000)` };
  }
  if (DataType.isDate(type) && type.unit === DateUnit.MILLISECOND)
    return { type: 'DATE', sql: `epoch_ms(${column})::DATE` };
  if (DataType.isTime(type) && type.unit === TimeUnit.SECOND) {
    return { type: 'TIME', sql: `TIME '00:00' + to_seconds(${column})` };
  }
  return undefined;
}

function losesUnit(type: DataType): boolean {
  if (DataType.isDuration(type) || restoreType(type, '')) return true;
  if (DataType.isDictionary(type)) return losesUnit(type.dictionary);
  return type.children?.some((child) => losesUnit(child.type)) ?? false;
}
