// Thrift's compact protocol, for changing a few fields of Parquet's metadata. hyparquet's reader forgets the
// types of fields, so what it reads cannot be written back unchanged.
import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';

const [TRUE, FALSE, BYTE, I16, I32, I64, DOUBLE, BINARY, LIST, STRUCT] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 12];
/** The most that the upper half of a header byte holds. */
const SHORT = 15;

/** An integer's zigzag form, bytes, a list, or a struct. A boolean field is only its type. */
type Value = bigint | Uint8Array | List | Struct | undefined;
interface List {
  type: number;
  items: Value[];
}

/** Fields are known by their numbers in parquet.thrift. */
export class Struct {
  readonly fields = new Map<number, { type: number; value: Value }>();

  has(id: number): boolean {
    return this.fields.has(id);
  }

  /** For counts and offsets, which are never negative. */
  count(id: number): number {
    return Number(this.field(id).value) / 2;
  }

  /** Leaves an absent field absent. */
  add(id: number, amount: number): void {
    if (this.has(id)) this.field(id).value = BigInt(2 * (this.count(id) + amount));
  }

  struct(id: number): Struct {
    return this.field(id).value as Struct;
  }

  list<Item extends Value = Struct>(id: number): Item[] {
    return (this.field(id).value as List).items as Item[];
  }

  private field(id: number) {
    const field = this.fields.get(id);
    if (!field) throw new Error(`Parquet's metadata lacks field ${id}`);
    return field;
  }
}

/** The struct that `bytes` begin with. */
export function readStruct(bytes: Uint8Array): Struct {
  let at = 0;
  const take = (count: number) => {
    at += count;
    return bytes.subarray(at - count, at);
  };
  const varint = () => {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      const byte = bytes[at++];
      value |= BigInt(byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  };
  const read = (type: number): Value => {
    if (type === I16 || type === I32 || type === I64) return varint();
    if (type === TRUE || type === FALSE || type === BYTE) return take(1);
    if (type === DOUBLE) return take(8);
    if (type === BINARY) return take(Number(varint()));
    if (type === LIST) {
      const header = bytes[at++];
      const length = header >> 4 === SHORT ? Number(varint()) : header >> 4;
      return { type: header & 0xf, items: Array.from({ length }, () => read(header & 0xf)) };
    }
    if (type !== STRUCT) throw new Error(`Parquet's metadata has the unknown type ${type}`);
    const struct = new Struct();
    for (let id = 0, header = bytes[at++]; header !== 0; header = bytes[at++]) {
      id = header >> 4 ? id + (header >> 4) : Number(varint()) / 2;
      const type = header & 0xf;
      struct.fields.set(id, { type, value: type === TRUE || type === FALSE ? undefined : read(type) });
    }
    return struct;
  };
  return read(STRUCT) as Struct;
}

export function writeStruct(struct: Struct): Uint8Array {
  const writer = new ByteWriter();
  const write = (type: number, value: Value): void => {
    if (typeof value === 'bigint') writer.appendVarBigInt(value);
    else if (value instanceof Uint8Array) {
      if (type === BINARY) writer.appendVarInt(value.length);
      writer.appendBytes(value);
    } else if (value instanceof Struct) {
      let last = 0;
      for (const [id, field] of value.fields) {
        const isNear = id > last && id - last <= SHORT;
        writer.appendUint8((isNear ? (id - last) << 4 : 0) | field.type);
        if (!isNear) writer.appendVarInt(2 * id);
        write(field.type, field.value);
        last = id;
      }
      writer.appendUint8(0);
    } else if (value) {
      const { length } = value.items;
      writer.appendUint8((Math.min(length, SHORT) << 4) | value.type);
      if (length >= SHORT) writer.appendVarInt(length);
      for (const item of value.items) write(value.type, item);
    }
  };
  write(STRUCT, struct);
  return writer.getBytes();
}
