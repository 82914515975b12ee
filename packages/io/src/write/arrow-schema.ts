import { readFile } from 'node:fs/promises';
import {
  DataType,
  Dictionary,
  type Field,
  Int32,
  Schema,
  Table,
  Timestamp,
  tableFromIPC,
  tableToIPC,
} from 'apache-arrow';
import { readSchema } from 'parquet-wasm';
import { childrenOf, isPeriod, valueType } from '../formats/arrow-columns';
import { withChildren } from '../formats/arrow-dictionaries';
import type { SourceType } from './source-types';

/** The schema of a Parquet file that DuckDB wrote, with what each column's source adds to it. */
export async function restoreSchema(
  parquet: string,
  sources: readonly (SourceType | undefined)[],
): Promise<Schema> {
  const written = tableFromIPC(readSchema(await readFile(parquet)).intoIPCStream()).schema;
  const fields = written.fields.map((field, index) => {
    const { field: source, category } = sources[index] ?? {};
    if (!source) return field;
    if (!category) return restoreField(field, source);
    const { isOrdered, isMerged } = category;
    const indices = isMerged ? new Int32() : source.type.indices;
    // The id is otherwise a count of all the dictionaries that this process has made.
    const type = new Dictionary(field.type, indices, index, isOrdered);
    // Polars lists an enum's levels in the metadata.
    return field.clone({ type, metadata: isMerged ? new Map() : source.metadata });
  });
  const columns = sources.flatMap((source) => source?.pandas ?? []);
  // The source's index is not carried over: it would describe other rows, or hide a column.
  const pandas = JSON.stringify({ index_columns: [], column_indexes: [], columns });
  return new Schema(fields, new Map(columns.length ? [['pandas', pandas]] : []));
}

/** The rest of the type stays as written, because some readers trust the schema over the file. */
function restoreField(field: Field, source: Field): Field {
  const type = valueType(source.type);
  if (isPeriod(source)) return field.clone({ metadata: source.metadata });
  if (DataType.isDuration(type) && DataType.isInt(field.type) && field.type.bitWidth === 64)
    return field.clone({ type });
  if (DataType.isTimestamp(type) && DataType.isTimestamp(field.type) && field.type.timezone)
    return field.clone({ type: new Timestamp(field.type.unit, type.timezone) });
  const within = childrenOf(source);
  if (within.length === 0) return field;
  const children = childrenOf(field).map((child, index) => restoreField(child, within[index]));
  return field.clone({ type: withChildren(field.type, children) });
}

/** The keys and values by which a Parquet file carries a schema. */
export function parquetMetadata(schema: Schema): Map<string, string> {
  const stream = tableToIPC(new Table(schema), 'stream');
  return new Map([...schema.metadata, ['ARROW:schema', Buffer.from(stream).toString('base64')]]);
}
