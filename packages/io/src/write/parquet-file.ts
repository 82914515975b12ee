import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { writePageHeader } from 'hyparquet-writer/src/datapage.js';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { TIMESTAMPTZ } from '../engine/sql';
import type { FileHash } from '../file-hash';
import { HashingFile, totalLength } from './hashing-file';

type Metadata = Parameters<typeof writeMetadata>[1];
type SchemaElement = Metadata['schema'][number];
type RowGroup = Metadata['row_groups'][number];
type PageHeader = Omit<Parameters<typeof writePageHeader>[1], `${string}compressed_page_size`>;

const timestamp = (unit: 'MICROS' | 'NANOS', isAdjustedToUTC: boolean) =>
  ({ type: 'INT64', logical_type: { type: 'TIMESTAMP', isAdjustedToUTC, unit } }) as const;

/** The types whose pages we pack, by DuckDB's names for them. */
export const PARQUET_TYPES = {
  BOOLEAN: { type: 'BOOLEAN' },
  TINYINT: { type: 'INT32', converted_type: 'INT_8' },
  SMALLINT: { type: 'INT32', converted_type: 'INT_16' },
  INTEGER: { type: 'INT32' },
  BIGINT: { type: 'INT64' },
  UTINYINT: { type: 'INT32', converted_type: 'UINT_8' },
  USMALLINT: { type: 'INT32', converted_type: 'UINT_16' },
  UINTEGER: { type: 'INT32', converted_type: 'UINT_32' },
  UBIGINT: { type: 'INT64', converted_type: 'UINT_64' },
  FLOAT: { type: 'FLOAT' },
  DOUBLE: { type: 'DOUBLE' },
  VARCHAR: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  DATE: { type: 'INT32', converted_type: 'DATE' },
  TIMESTAMP: { ...timestamp('MICROS', false), converted_type: 'TIMESTAMP_MICROS' },
  TIMESTAMP_NS: timestamp('NANOS', false),
  [TIMESTAMPTZ]: { ...timestamp('MICROS', true), converted_type: 'TIMESTAMP_MICROS' },
} satisfies Record<string, Partial<SchemaElement>>;

export interface ParquetColumn {
  name: string;
  type: keyof typeof PARQUET_TYPES;
}

/** One column of one row group. */
export interface ColumnPages {
  encoding: 'PLAIN' | 'RLE_DICTIONARY' | 'DELTA_BINARY_PACKED';
  data: Uint8Array[];
  dictionary?: { count: number; data: Uint8Array };
  statistics?: { null_count: bigint; min_value?: number | bigint; max_value?: number | bigint };
}

/** The same as it lies in a file. */
export interface ColumnChunk extends Pick<ColumnPages, 'encoding' | 'statistics'> {
  codec: 'SNAPPY' | 'UNCOMPRESSED';
  parts: Uint8Array[];
  dictionaryBytes: number;
  uncompressedBytes: number;
}

export function toChunk(
  { encoding, data, dictionary, statistics }: ColumnPages,
  rowCount: number,
  snappy?: (body: Uint8Array[]) => Uint8Array,
): ColumnChunk {
  const parts: Uint8Array[] = [];
  let uncompressedBytes = 0;
  const addPage = (header: PageHeader, body: Uint8Array[]) => {
    const stored = snappy ? [snappy(body)] : body;
    const sizes = { compressed_page_size: totalLength(stored), uncompressed_page_size: totalLength(body) };
    const head = serialize((writer) => writePageHeader(writer, { ...header, ...sizes }));
    parts.push(head, ...stored);
    uncompressedBytes += head.length + sizes.uncompressed_page_size;
  };
  if (dictionary) {
    const dictionary_page_header = { num_values: dictionary.count, encoding: 'PLAIN' } as const;
    addPage({ type: 'DICTIONARY_PAGE', dictionary_page_header }, [dictionary.data]);
  }
  const dictionaryBytes = totalLength(parts);
  const levels = { definition_level_encoding: 'RLE', repetition_level_encoding: 'RLE' } as const;
  addPage({ type: 'DATA_PAGE', data_page_header: { num_values: rowCount, encoding, ...levels } }, data);
  const codec = snappy ? 'SNAPPY' : 'UNCOMPRESSED';
  return { encoding, statistics, codec, parts, dictionaryBytes, uncompressedBytes };
}

const MAGIC = Buffer.from('PAR1');
/** Its data is the length of its definition levels. */
const NO_VALUES: ColumnPages = { encoding: 'PLAIN', data: [new Uint8Array(4)] };

/** A Parquet file of flat columns, hashed as it is written. The caller closes it, finished or not. */
export class ParquetFile {
  rowCount = 0;
  private readonly file: HashingFile;
  private readonly groups: RowGroup[] = [];

  constructor(
    path: string,
    private readonly columns: readonly ParquetColumn[],
  ) {
    this.file = new HashingFile(path);
    this.file.write([MAGIC]);
  }

  addGroup(rowCount: number, chunks: readonly ColumnChunk[]): void {
    let end = this.file.bytes;
    this.file.write(chunks.flatMap(({ parts }) => parts));
    const columns = chunks.map((chunk, index): RowGroup['columns'][number] => {
      const { encoding, dictionaryBytes, parts } = chunk;
      const start = end;
      end += totalLength(parts);
      return {
        file_offset: 0n,
        meta_data: {
          type: PARQUET_TYPES[this.columns[index].type].type,
          encodings: dictionaryBytes ? ['PLAIN', 'RLE', encoding] : ['RLE', encoding],
          path_in_schema: [this.columns[index].name],
          codec: chunk.codec,
          num_values: BigInt(rowCount),
          total_compressed_size: BigInt(end - start),
          total_uncompressed_size: BigInt(chunk.uncompressedBytes),
          data_page_offset: BigInt(start + dictionaryBytes),
          dictionary_page_offset: dictionaryBytes ? BigInt(start) : undefined,
          statistics: chunk.statistics,
        },
      };
    });
    const size = chunks.reduce((total, chunk) => total + chunk.uncompressedBytes, 0);
    this.groups.push({ columns, num_rows: BigInt(rowCount), total_byte_size: BigInt(size) });
    this.rowCount += rowCount;
  }

  finish(): Promise<FileHash> {
    // The library mistypes an empty list of row groups, and Arrow's reader then refuses the file.
    if (this.groups.length === 0)
      this.addGroup(
        0,
        this.columns.map(() => toChunk(NO_VALUES, 0)),
      );
    const fields = this.columns.map(
      ({ name, type }): SchemaElement => ({ name, repetition_type: 'OPTIONAL', ...PARQUET_TYPES[type] }),
    );
    const metadata = {
      version: 2,
      created_by: 'chronosplit',
      schema: [{ name: 'schema', num_children: fields.length }, ...fields],
      num_rows: BigInt(this.rowCount),
      row_groups: this.groups,
      metadata_length: 0,
    };
    this.file.write([serialize((writer) => writeMetadata(writer, metadata)), MAGIC]);
    return this.file.finish();
  }

  close(): Promise<void> {
    return this.file.close();
  }
}

function serialize(write: (writer: ByteWriter) => void): Uint8Array {
  const writer = new ByteWriter();
  write(writer);
  return writer.getBytes();
}
