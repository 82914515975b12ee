import { open } from 'node:fs/promises';
import type { ResultColumn, ResultTable } from '@chronosplit/core';
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import type { FileHash } from '../file-hash';
import { ColumnEncoder, type ColumnPages } from './column-pages';
import { HashingFile } from './hashing-file';

type Metadata = Parameters<typeof writeMetadata>[1];
type SchemaElement = Metadata['schema'][number];
type RowGroup = Metadata['row_groups'][number];

export const RESULT_GROUP_ROWS = 1 << 18;
const MAGIC = Buffer.from('PAR1');

const PARQUET_TYPES = {
  integer: { type: 'INT64' },
  number: { type: 'DOUBLE' },
  boolean: { type: 'BOOLEAN' },
  text: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  time: {
    type: 'INT64',
    converted_type: 'TIMESTAMP_MICROS',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MICROS' },
  },
} satisfies Record<ResultColumn['kind'], Partial<SchemaElement>>;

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

  write(path: string, table: ResultTable, onProgress: (fraction: number) => void): Promise<FileHash> {
    const { prepared } = this;
    this.prepared = new Map();
    return writeResultSlices(path, [table], (rows) => onProgress(rows / table.rowCount), prepared);
  }
}

/** Slices of a multiple of `RESULT_GROUP_ROWS` give the same bytes as the whole table. There must be one. */
export async function writeResultSlices(
  path: string,
  slices: Iterable<ResultTable>,
  onRows?: (written: number) => void,
  prepared?: Map<string, ColumnPages[]>,
): Promise<FileHash> {
  const handle = await open(path, 'w');
  try {
    const file = new HashingFile(handle);
    file.write(MAGIC);
    const groups: RowGroup[] = [];
    const whole: ResultTable = { rowCount: 0, columns: {} };
    for (const { rowCount, columns } of slices) {
      const encoder = new ColumnEncoder(Math.min(rowCount, RESULT_GROUP_ROWS));
      whole.columns = columns;
      for (const [from, to] of rowGroups(rowCount)) {
        const groupStart = file.bytes;
        const chunks = Object.entries(columns).map(([name, column]) =>
          writeChunk(
            file,
            name,
            column,
            to - from,
            prepared?.get(name)?.shift() ?? encoder.encode(column, from, to),
          ),
        );
        groups.push({
          columns: chunks,
          num_rows: BigInt(to - from),
          total_byte_size: BigInt(file.bytes - groupStart),
        });
        whole.rowCount += to - from;
        onRows?.(whole.rowCount);
        await file.flush();
      }
    }
    file.write(footer(whole, groups));
    file.write(MAGIC);
    return await file.finish();
  } finally {
    await handle.close();
  }
}

function* rowGroups(rowCount: number): Generator<[from: number, to: number]> {
  for (let from = 0; from < rowCount; from += RESULT_GROUP_ROWS)
    yield [from, Math.min(rowCount, from + RESULT_GROUP_ROWS)];
}

function footer({ rowCount, columns }: ResultTable, groups: RowGroup[]): Uint8Array {
  const entries = Object.entries(columns);
  const schema: SchemaElement[] = [
    { name: 'schema', num_children: entries.length },
    ...entries.map(([name, { kind }]) => ({
      name,
      repetition_type: 'OPTIONAL' as const,
      ...PARQUET_TYPES[kind],
    })),
  ];
  const metadata = {
    version: 2,
    created_by: 'chronosplit',
    schema,
    num_rows: BigInt(rowCount),
    row_groups: groups,
  };
  return serialize((writer) => writeMetadata(writer, { ...metadata, metadata_length: 0 }));
}

function writeChunk(
  file: HashingFile,
  name: string,
  { kind }: ResultColumn,
  rowCount: number,
  { encoding, data, dictionary }: ColumnPages,
): RowGroup['columns'][number] {
  const writePage = (
    header: Omit<Parameters<typeof writePageHeader>[1], `${string}compressed_page_size`>,
    parts: Uint8Array[],
  ) => {
    const size = parts.reduce((total, part) => total + part.length, 0);
    const sizes = { compressed_page_size: size, uncompressed_page_size: size };
    file.write(serialize((writer) => writePageHeader(writer, { ...header, ...sizes })));
    for (const part of parts) file.write(part);
  };
  const start = BigInt(file.bytes);
  if (dictionary) {
    writePage(
      {
        type: 'DICTIONARY_PAGE',
        dictionary_page_header: { num_values: dictionary.count, encoding: 'PLAIN' },
      },
      [dictionary.data],
    );
  }
  const dataStart = BigInt(file.bytes);
  const levels = { definition_level_encoding: 'RLE', repetition_level_encoding: 'RLE' } as const;
  writePage({ type: 'DATA_PAGE', data_page_header: { num_values: rowCount, encoding, ...levels } }, data);
  const size = BigInt(file.bytes) - start;
  return {
    file_offset: 0n,
    meta_data: {
      type: PARQUET_TYPES[kind].type,
      encodings: dictionary ? ['PLAIN', 'RLE', encoding] : ['RLE', encoding],
      path_in_schema: [name],
      codec: 'UNCOMPRESSED',
      num_values: BigInt(rowCount),
      total_compressed_size: size,
      total_uncompressed_size: size,
      data_page_offset: dataStart,
      dictionary_page_offset: dictionary && start,
    },
  };
}

function serialize(write: (writer: ByteWriter) => void): Uint8Array {
  const writer = new ByteWriter();
  write(writer);
  return writer.getBytes();
}
