// An entry point of its own, so that code which only reads Arrow tables never loads the library.
import {
  Bool,
  type Data,
  DataType,
  Dictionary,
  Float64,
  Int32,
  makeData,
  Table,
  TimestampMicrosecond,
  Uint32,
  Utf8,
  Vector,
  vectorFromArray,
} from 'apache-arrow';
import type { ResultColumn, ResultTable } from './table/result-table';

/** Results as an Arrow table, with text as dictionaries. */
export function toArrow({ rowCount, columns }: ResultTable): Table {
  const vectors = Object.entries(columns).map(([name, column]) => [
    name,
    new Vector([toData(column, rowCount)]),
  ]);
  return new Table(Object.fromEntries(vectors));
}

function toData(column: ResultColumn, length: number): Data {
  switch (column.kind) {
    case 'integer':
      return makeData({
        type: new Uint32(),
        data: column.values ?? new Uint32Array(length).map((_, row) => (column.first ?? 0) + row),
      });
    case 'number': {
      const { values, nullable } = column;
      const nullBitmap = nullable ? bitmap(length, (row) => !Number.isNaN(values[row])) : undefined;
      return makeData({ type: new Float64(), length, data: values, nullBitmap });
    }
    case 'boolean':
      return makeData({ type: new Bool(), length, data: bitmap(length, (row) => column.values[row] !== 0) });
    case 'time': {
      const { micros, shift = 0 } = column;
      const data = new BigInt64Array(length).map((_, row) => BigInt(micros[row] + shift || 0));
      const nullBitmap = bitmap(length, (row) => !Number.isNaN(micros[row]));
      return makeData({ type: new TimestampMicrosecond('UTC'), length, data, nullBitmap });
    }
    case 'text': {
      const { codes, values } = column;
      return makeData({
        type: new Dictionary(new Utf8(), new Int32()),
        length,
        data: new Int32Array(codes).map((code) => Math.max(code, 0)),
        nullBitmap: bitmap(length, (row) => codes[row] >= 0 && values[codes[row]] !== null),
        dictionary: vectorFromArray(
          values.map((value) => value ?? ''),
          new Utf8(),
        ),
      });
    }
  }
}

/** Copies the given rows out of an array or an Arrow table. */
export function takeRows<Row>(data: readonly Row[], rows: ArrayLike<number>): Row[];
export function takeRows<Arrow extends Table>(data: Arrow, rows: ArrayLike<number>): Arrow;
export function takeRows(data: readonly unknown[] | Table, rows: ArrayLike<number>): unknown[] | Table {
  if (!('schema' in data)) return Array.from(rows, (row) => data[row]);
  const vectors = data.schema.fields.map(({ name }, index) => [
    name,
    takeCells(data.getChildAt(index) as Vector, rows),
  ]);
  return new Table(Object.fromEntries(vectors));
}

const { isInt, isFloat, isDecimal, isDate, isTime, isTimestamp, isDuration, isDictionary } = DataType;
const FIXED_WIDTH = [isInt, isFloat, isDecimal, isDate, isTime, isTimestamp, isDuration, isDictionary];

function takeCells(vector: Vector, rows: ArrayLike<number>): Vector {
  const [first] = vector.data;
  const { length } = rows;
  const sharesDictionary = vector.data.every((batch) => batch.dictionary === first.dictionary);
  if (!first || !FIXED_WIDTH.some((is) => is(vector.type)) || !sharesDictionary) {
    return vectorFromArray(
      Array.from(rows, (row) => vector.get(row)),
      vector.type,
    );
  }
  // Stored values are copied as they are: reading a time through `get` would round it.
  const { stride } = first;
  const stored = new first.values.constructor(vector.length * stride);
  let offset = 0;
  for (const batch of vector.data) {
    stored.set(batch.values.subarray(0, batch.length * stride), offset);
    offset += batch.length * stride;
  }
  const data = new first.values.constructor(length * stride);
  for (let i = 0; i < length; i++) {
    for (let part = 0; part < stride; part++) data[i * stride + part] = stored[rows[i] * stride + part];
  }
  const nullBitmap = vector.nullCount ? bitmap(length, (i) => vector.isValid(rows[i])) : undefined;
  return new Vector([
    makeData({ type: vector.type, length, data, nullBitmap, dictionary: first.dictionary }),
  ]);
}

function bitmap(length: number, isSet: (index: number) => boolean): Uint8Array {
  const bits = new Uint8Array(Math.ceil(length / 8));
  for (let index = 0; index < length; index++) if (isSet(index)) bits[index >> 3] |= 1 << (index & 7);
  return bits;
}
