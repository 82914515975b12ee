// Most Parquet files carry an Arrow schema, so this imports only the parts of Arrow that decode one.
import { MessageReader } from 'apache-arrow/ipc/message';
import { Field, Schema } from 'apache-arrow/schema';
import { DataType, DurationMicrosecond, Null } from 'apache-arrow/type';
import * as z from 'zod';

/** What an Arrow schema says of a column that DuckDB's type for it does not. */
export interface ArrowColumn {
  field: Field;
  /** Its zones, units and category, as text that is equal for columns that agree on them. */
  signature: string;
  /** Whether it has a time unit, without which its cells would be bare numbers. */
  hasUnit: boolean;
  /** For a duration: how many of its digits are fractions of a second. */
  decimals?: number;
  /** Its entry in pandas' metadata, if pandas needs that to give the type back. */
  pandas?: PandasColumn;
  /** For a category: each of its dictionaries, unused levels included. */
  readLevels?: () => Promise<string[][]>;
}

const pandasColumn = z.looseObject({ name: z.unknown(), field_name: z.unknown(), numpy_type: z.string() });
const pandasMetadata = z.object({ columns: z.array(pandasColumn) });
type PandasColumn = z.output<typeof pandasColumn>;

/** pandas' types that allow gaps. Without them, whole numbers with a gap come back as floats. */
const NULLABLE_DTYPE = /^(U?Int\d+|Float\d+|boolean|string)$/;

/** From the value of a Parquet file's `ARROW:schema`. */
export const decodeSchema = (base64: string) =>
  new MessageReader(new Uint8Array(Buffer.from(base64, 'base64'))).readSchema();

/** For a file without an Arrow schema, of whose columns some are known to count microseconds. */
export function schemaOfDurations(columns: readonly { name: string; isDuration: boolean }[]): Schema {
  return new Schema(
    columns.map(
      ({ name, isDuration }) => new Field(name, isDuration ? new DurationMicrosecond() : new Null(), true),
    ),
  );
}

/** For each field, what there is to keep of its type, if anything. */
export function arrowColumns(schema: Schema): (ArrowColumn | undefined)[] {
  const dtypes = nullableDtypes(schema);
  return schema.fields.map((field) => {
    const pandas = dtypes.get(field.name);
    const signature = `${isCategory(field.type) ? 'category' : ''}${signatureOf(field)}`;
    if (!signature && !pandas) return undefined;
    const type = valueType(field.type);
    const decimals = DataType.isDuration(type) ? 3 * type.unit : undefined;
    return { field, signature, hasUnit: hasUnit(field), decimals, pandas };
  });
}

function nullableDtypes({ metadata }: Schema): Map<unknown, PandasColumn> {
  try {
    const { columns } = pandasMetadata.parse(JSON.parse(metadata.get('pandas') ?? ''));
    const nullable = columns.filter(
      ({ name, field_name, numpy_type }) => name === field_name && NULLABLE_DTYPE.test(numpy_type),
    );
    return new Map(nullable.map((column) => [column.name, column]));
  } catch {
    return new Map();
  }
}

export const valueType = (type: DataType): DataType => (DataType.isDictionary(type) ? type.dictionary : type);

export const isText = (type: DataType) =>
  DataType.isUtf8(type) || DataType.isLargeUtf8(type) || DataType.isUtf8View(type);

export const isCategory = (type: DataType) =>
  DataType.isDictionary(type) && (isText(type.dictionary) || DataType.isInt(type.dictionary));

/** A period of pandas is stored as its number since 1970. */
export const isPeriod = ({ metadata }: Field) => metadata.get('ARROW:extension:name') === 'pandas.period';

/** The fields within a list, struct or map. */
export const childrenOf = ({ type }: Field): Field[] => valueType(type).children ?? [];

function hasUnit(field: Field): boolean {
  return DataType.isDuration(valueType(field.type)) || isPeriod(field) || childrenOf(field).some(hasUnit);
}

function signatureOf(field: Field): string {
  const type = valueType(field.type);
  if (isPeriod(field)) return `period ${field.metadata.get('ARROW:extension:metadata')}`;
  if (DataType.isDuration(type)) return String(type);
  if (DataType.isTimestamp(type)) return type.timezone === 'UTC' ? '' : (type.timezone ?? '');
  const within = childrenOf(field).map(signatureOf);
  return within.some(Boolean) ? `(${within})` : '';
}

/** Whether a field, or one within it, holds times that have no zone. */
export function hasWallClockTimes(field: Field): boolean {
  const type = valueType(field.type);
  return DataType.isTimestamp(type) ? !type.timezone : childrenOf(field).some(hasWallClockTimes);
}
