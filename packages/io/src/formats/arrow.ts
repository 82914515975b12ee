import { open, writeFile } from 'node:fs/promises';
import { zstdDecompressSync } from 'node:zlib';
import { FIRST_READING_VERSION } from '@chronosplit/core/internal';
import {
  CompressionType,
  compressionRegistry,
  DataType,
  DateUnit,
  type RecordBatch,
  RecordBatchReader,
  TimeUnit,
} from 'apache-arrow';
import { decompressFrameSync } from 'lz4-napi';
import type { Engine } from '../engine/engine';
import { TIMESTAMPTZ } from '../engine/sql';
import type { InputFile } from '../input-files';
import { toParquetBytes } from './arrow-bridge';
import { arrowColumns, isCategory, valueType } from './arrow-columns';
import { Levels } from './arrow-dictionaries';
import { checkEnd } from './arrow-end';
import { openParquet, parquetScan } from './parquet';
import {
  emptySource,
  type OpenSources,
  positional,
  type ReadOptions,
  type Source,
  unreadableFile,
} from './source';

const PART_BYTES = 128 << 20;

export const openSources: OpenSources = async (engine, files, options) => {
  // The copy aligns the bytes, which Arrow's typed views need.
  compressionRegistry.set(CompressionType.ZSTD, {
    decode: (bytes) => new Uint8Array(zstdDecompressSync(bytes)),
  });
  compressionRegistry.set(CompressionType.LZ4_FRAME, {
    decode: (bytes) => decompressFrameSync(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)),
  });
  const sources: Source[] = [];
  for (const file of files) {
    try {
      sources.push(await openArrow(engine, file, options));
    } catch (error) {
      throw unreadableFile(file.path, 'Arrow (Feather version 2)', error);
    }
  }
  return sources;
};

async function openArrow(engine: Engine, file: InputFile, options: ReadOptions): Promise<Source> {
  const isCurrent = options.readingVersion !== FIRST_READING_VERSION;
  const { schema, paths, levels, rowCount } = await copyToParquet(engine, file, isCurrent);
  if (paths.length === 0 || (isCurrent && rowCount === 0)) return emptySource(file);
  const parts = await openParquet(
    engine,
    paths.map((path) => ({ file, path })),
    options,
  );
  const described = arrowColumns(schema);
  const restored = schema.fields.map(({ type }, index) => restoreType(valueType(type), `c${index}`));
  const columns = parts[0].columns.map((column, index) => ({
    name: column.name,
    type: restored[index]?.type ?? column.type,
    async findArrowColumn() {
      const found = described[index];
      const ofColumn = levels[index];
      return found && ofColumn ? { ...found, readLevels: async () => ofColumn.lists } : found;
    },
    async findLoss() {
      const { type } = schema.fields[index];
      if (!restored[index] && losesUnit(type)) return `its type ${type} would become a bare number`;
      const losses = await Promise.all(parts.map((part) => part.columns[index].findLoss?.()));
      return losses.find(Boolean);
    },
  }));
  const selection = parts[0].columns.map(
    ({ cast }, index) => `${restored[index]?.sql ?? cast?.(`c${index}`) ?? `c${index}`} AS c${index}`,
  );
  return {
    file,
    columns,
    relation: `(SELECT ${selection} FROM ${positional(parquetScan(paths), columns.length)})`,
  };
}

async function copyToParquet(engine: Engine, file: InputFile, needsEnd: boolean) {
  const handle = await open(file.realPath);
  try {
    if (needsEnd) await checkEnd(handle);
    const reader = await (await RecordBatchReader.from(handle)).open();
    const { schema } = reader;
    if (!schema) throw new Error('it has no schema');
    const levels = schema.fields.map(({ type }) => (isCategory(type) ? new Levels() : undefined));
    const paths: string[] = [];
    let batches: RecordBatch[] = [];
    let [bytes, rowCount] = [0, 0];
    const flush = async () => {
      paths.push(engine.scratchFile('.parquet'));
      await writeFile(paths[paths.length - 1], toParquetBytes(batches));
      [batches, bytes] = [[], 0];
    };
    for await (const batch of reader) {
      if (bytes > PART_BYTES) await flush();
      for (const [index, column] of batch.data.children.entries()) levels[index]?.add(column);
      batches.push(batch);
      bytes += batch.data.byteLength;
      rowCount += batch.numRows;
    }
    if (schema.fields.length > 0 && batches.length > 0) await flush();
    return { schema, paths, levels, rowCount };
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
  const values = valueType(type);
  return !!restoreType(values, '') || (values.children?.some((child) => losesUnit(child.type)) ?? false);
}
