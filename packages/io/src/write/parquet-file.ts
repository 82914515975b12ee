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

/** The types of results, by DuckDB's names for them. */
const PARQUET_TYPES = {
  BOOLEAN: { type: 'BOOLEAN' },
  BIGINT: { type: 'INT64' },
  DOUBLE: { type: 'DOUBLE' },
  VARCHAR: { type: 'BYTE_ARRAY', converted_type: 'UTF8', logical_type: { type: 'STRING' } },
  [TIMESTAMPTZ]: {
    type: 'INT64',
    logical_type: { type: 'TIMESTAMP', isAdjustedToUTC: true, unit: 'MICROS' },
    converted_type: 'TIMESTAMP_MICROS',
  },
} satisfies Record<string, Partial<SchemaElement>>;

interface ParquetColumn {
  name: string;
  type: keyof typeof PARQUET_TYPES;
}

/** One column of one row group. */
export interface ColumnPages {
  encoding: 'PLAIN' | 'RLE_DICTIONARY' | 'DELTA_BINARY_PACKED';
  data: Uint8Array[];
  dictionary?: { count: number; data: Uint8Array };
  statistics?: { null_count: bigint };
}

/** The same as it lies in a file. */
interface ColumnChunk extends Pick<ColumnPages, 'encoding' | 'statistics'> {
  parts: Uint8Array[];
  dictionaryBytes: number;
}

export function toChunk(
  { encoding, data, dictionary, statistics }: ColumnPages,
  rowCount: number,
): ColumnChunk {
  const parts: Uint8Array[] = [];
  const addPage = (header: PageHeader, body: Uint8Array[]) => {
    const size = totalLength(body);
    const sizes = { compressed_page_size: size, uncompressed_page_size: size };
    parts.push(
      serialize((writer) => writePageHeader(writer, { ...header, ...sizes })),
      ...body,
    );
  };
  if (dictionary) {
    const dictionary_page_header = { num_values: dictionary.count, encoding: 'PLAIN' } as const;
    addPage({ type: 'DICTIONARY_PAGE', dictionary_page_header }, [dictionary.data]);
  }
  const dictionaryBytes = totalLength(parts);
  const levels = { definition_level_encoding: 'RLE', repetition_level_encoding: 'RLE' } as const;
  addPage({ type: 'DATA_PAGE', data_page_header: { num_values: rowCount, encoding, ...levels } }, data);
  return { encoding, statistics, parts, dictionaryBytes };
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
          codec: 'UNCOMPRESSED',
          num_values: BigInt(rowCount),
          total_compressed_size: BigInt(end - start),
          total_uncompressed_size: BigInt(end - start),
          data_page_offset: BigInt(start + dictionaryBytes),
          dictionary_page_offset: dictionaryBytes ? BigInt(start) : undefined,
          statistics: chunk.statistics,
        },
      };
    });
    const size = chunks.reduce((total, chunk) => total + totalLength(chunk.parts), 0);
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
