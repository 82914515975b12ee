import {
  Binary,
  BinaryView,
  type Data,
  DataType,
  Dictionary,
  LargeBinary,
  makeData,
  RecordBatch,
  Schema,
  Struct,
  Utf8,
  Vector,
  vectorFromArray,
} from 'apache-arrow';
import { isText } from './arrow-columns';

/** A dictionary's values as text. They are taken as bytes, because Arrow's decoder drops a leading U+FEFF. */
function textsOf(dictionary: Vector): (string | null)[] {
  const { type } = dictionary;
  if (!isText(type)) return Array.from(dictionary, (value) => (value === null ? null : String(value)));
  const Bytes = DataType.isUtf8View(type) ? BinaryView : DataType.isLargeUtf8(type) ? LargeBinary : Binary;
  const cells = new Vector(dictionary.data.map((data) => data.clone(new Bytes())));
  return Array.from(cells, (bytes) => bytes && Buffer.from(bytes).toString());
}

/** Collects the different lists of levels that the batches of a category have. */
export class Levels {
  private readonly dictionaries: Vector[] = [];

  add({ dictionary }: Data): void {
    if (!dictionary) return;
    // It is the last one again, or that one with more levels appended.
    if (this.dictionaries.at(-1)?.data[0] === dictionary.data[0]) this.dictionaries.pop();
    this.dictionaries.push(dictionary);
  }

  get lists(): string[][] {
    const found = new Map<string, string[]>();
    for (const dictionary of this.dictionaries) {
      const levels = textsOf(dictionary).filter((level) => level !== null);
      found.set(JSON.stringify(levels), levels);
    }
    return [...found.values()];
  }
}

/** Other types would not pass through JavaScript values unchanged. */
const isStructOfNumbers = (type: DataType) =>
  DataType.isStruct(type) &&
  type.children.every((field) => DataType.isInt(field.type) || DataType.isFloat(field.type));

const plainTexts = new WeakMap<Vector, Vector>();

/** The Parquet writer takes no dictionary of string views, as from Polars, or of structs, as from `pd.cut`. */
function plainDictionaries(data: Data): Data {
  const { type, dictionary, children } = data;
  if (DataType.isDictionary(type) && DataType.isUtf8View(type.dictionary)) {
    const copy = data.clone(new Dictionary(new Utf8(), type.indices, type.id, type.isOrdered));
    if (!dictionary) return copy;
    if (!plainTexts.has(dictionary))
      plainTexts.set(dictionary, vectorFromArray(textsOf(dictionary), new Utf8()));
    copy.dictionary = plainTexts.get(dictionary);
    return copy;
  }
  if (dictionary && isStructOfNumbers(dictionary.type)) {
    const cell = (row: number) => (data.getValid(row) ? dictionary.get(Number(data.values[row])) : null);
    return vectorFromArray(
      Array.from({ length: data.length }, (_, row) => cell(row)),
      dictionary.type,
    ).data[0];
  }
  if (children.length === 0) return data;
  const changed = children.map(plainDictionaries);
  const fields = type.children.map((field, index) => field.clone({ type: changed[index].type }));
  return data.clone(
    withChildren(type, fields),
    data.offset,
    data.length,
    data.nullCount,
    data.buffers,
    changed,
  );
}

export function withPlainDictionaries(batch: RecordBatch): RecordBatch {
  const data = plainDictionaries(batch.data) as Data<Struct>;
  return new RecordBatch(new Schema(data.type.children), data);
}

/** The same list, struct or map, of other fields. */
export function withChildren(type: DataType, children: DataType['children']): DataType {
  return Object.assign(Object.create(Object.getPrototypeOf(type)), type, { children });
}

/** Gives batches the types of `schema`. They hold a category as its codes among `levels`, by column. */
export function toCategories(schema: Schema, levels: readonly (readonly string[] | undefined)[]) {
  const dictionaries = schema.fields.map(({ type }, index) => {
    if (!DataType.isDictionary(type)) return undefined;
    const { dictionary } = type;
    const parse = DataType.isInt(dictionary) ? (dictionary.bitWidth === 64 ? BigInt : Number) : String;
    return vectorFromArray(
      (levels[index] ?? []).map((level) => parse(level)),
      dictionary,
    );
  });
  return (batch: RecordBatch): RecordBatch => {
    const children = batch.data.children.map((data, index) => {
      const column = data.clone(schema.fields[index].type);
      column.dictionary = dictionaries[index];
      return column;
    });
    return new RecordBatch(
      schema,
      makeData({ type: new Struct(schema.fields), length: batch.numRows, children }),
    );
  };
}
