/** The load limit. Each collision costs a mispredicted branch, so small tables are kept sparser. */
const capacityOf = (slotCount: number) => slotCount / (slotCount <= 2 ** 16 ? 4 : 2);

/** An open-addressed table. */
interface Table {
  /** Each is a pair's number, or -1. */
  slots: Int32Array;
  /** The keys, in order of their numbers. Its length is the table's capacity. */
  pairs: Int32Array;
  count: number;
}

/** Numbers pairs of 32-bit integers from 0 as they are first met. A Map would need a string for each key. */
export class Int64Interner {
  private table = createTable(256);
  private readonly pair = new Int32Array(2);
  private readonly number = new Int32Array(1);

  get count(): number {
    return this.table.count;
  }

  numberOf(first: number, second: number): number {
    this.pair[0] = first;
    this.pair[1] = second;
    this.numberAll(this.pair, this.number);
    return this.number[0];
  }

  /** Numbers each value of one or two 32-bit words. Stops and returns false beyond `most` distinct values. */
  numberAll(words: Int32Array, numbers: Int32Array, most = 2 ** 30): boolean {
    for (let done = 0; ;) {
      const { table } = this;
      done = numberUpTo(table, Math.min(Math.floor(most), table.pairs.length / 2), words, numbers, done);
      if (done === numbers.length) return true;
      if (table.count + 1 > most) return false;
      this.table = createTable(4 * table.slots.length);
      numberUpTo(this.table, table.count, table.pairs, new Int32Array(table.count), 0);
    }
  }

  /** The pairs in the order of their numbers. A value of one word is there twice. */
  pairs(): Int32Array {
    return this.table.pairs.slice(0, 2 * this.table.count);
  }

  /** Empties the table and keeps its capacity. */
  clear(): void {
    this.table.count = 0;
    this.table.slots.fill(-1);
  }
}

function createTable(slotCount: number): Table {
  return {
    slots: new Int32Array(slotCount).fill(-1),
    pairs: new Int32Array(2 * capacityOf(slotCount)),
    count: 0,
  };
}

/** Numbers values from `from` on until the table is full, and returns where it stopped. It makes no calls, for speed. */
function numberUpTo(
  table: Table,
  most: number,
  words: Int32Array,
  numbers: Int32Array,
  from: number,
): number {
  const { slots, pairs } = table;
  const extra = +(words.length > numbers.length);
  const mask = slots.length - 1;
  const shift = Math.clz32(slots.length) + 1;
  let { count } = table;
  let i = from;
  for (; i < numbers.length; i++) {
    const first = words[i << extra];
    const second = words[(i << extra) | extra];
    let at = Math.imul(Math.imul(first, 0x85ebca6b) ^ second, 0x9e3779b1) >>> shift;
    let number = slots[at];
    while (number >= 0 && ((pairs[number << 1] ^ first) | (pairs[(number << 1) | 1] ^ second)) !== 0) {
      at = (at + 1) & mask;
      number = slots[at];
    }
    if (number < 0) {
      if (count >= most) break;
      number = slots[at] = count++;
      pairs[number << 1] = first;
      pairs[(number << 1) | 1] = second;
    }
    numbers[i] = number;
  }
  table.count = count;
  return i;
}
