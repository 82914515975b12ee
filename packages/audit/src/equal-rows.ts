import { Int64Interner, type MemoryTable, MISSING } from '@chronosplit/core/internal';

/** For each test row, the first training row with the same 64-bit key, or `MISSING`. */
export function matchKeys(trainKeys: BigUint64Array, testKeys: BigUint64Array): Int32Array {
  const [train, test] = [trainKeys, testKeys].map(
    (keys) => new Int32Array(keys.buffer, keys.byteOffset, 2 * keys.length),
  );
  const candidates = mayBeAmong(train, test);
  // An open-addressed set of training rows, each stored plus one. A Map would box every key.
  const shift = Math.min(31, Math.clz32(candidates.length) - 1);
  const slots = new Int32Array(2 ** (32 - shift));
  const slotOf = (low: number, high: number) => {
    let slot = mix(low, high) >>> shift;
    while (slots[slot] !== 0 && (train[2 * slots[slot] - 2] !== low || train[2 * slots[slot] - 1] !== high)) {
      slot = (slot + 1) & (slots.length - 1);
    }
    return slot;
  };
  for (let i = 0; i < candidates.length; i++) {
    const row = candidates[i];
    slots[slotOf(train[2 * row], train[2 * row + 1])] ||= row + 1;
  }
  const matches = new Int32Array(testKeys.length);
  for (let row = 0; row < matches.length; row++)
    matches[row] = slots[slotOf(test[2 * row], test[2 * row + 1])] - 1;
  return matches;
}

const mix = (low: number, high: number) => Math.imul(Math.imul(low, 0x85ebca6b) ^ high, 0x9e3779b1);

/** Drops most rows whose key is not among `others`, by a bit set that stays in cache where a table would not. */
function mayBeAmong(keys: Int32Array, others: Int32Array): Int32Array {
  const shift = Math.max(1, Math.min(27, Math.clz32(others.length) - 2));
  const bits = new Int32Array(2 ** (27 - shift));
  // The words are mixed in the other order here, or the rows that pass would crowd the same slots.
  for (let at = 0; at < others.length; at += 2) {
    const bit = mix(others[at + 1], others[at]) >>> shift;
    bits[bit >>> 5] |= 1 << bit;
  }
  const rows = new Int32Array(keys.length / 2);
  let size = 0;
  for (let row = 0; row < rows.length; row++) {
    const bit = mix(keys[2 * row + 1], keys[2 * row]) >>> shift;
    rows[size] = row;
    size += (bits[bit >>> 5] >>> bit) & 1;
  }
  return rows.subarray(0, size);
}

interface Side {
  table: MemoryTable;
  columns: readonly string[];
}

/** Like `matchKeys`, for tables in memory. It narrows the matches column by column, until none is left. */
export function matchTables(train: Side, test: Side): Int32Array {
  let matches: Int32Array = new Int32Array(test.table.rowCount);
  const [trainKeys, testKeys] = [train, test].map(({ table }) => new BigUint64Array(table.rowCount));
  for (let index = 0; index < train.columns.length && matches.some((row) => row !== MISSING); index++) {
    const numberings = { values: new Int64Interner(), prefixes: new Int64Interner(), texts: new Map() };
    extendKeys(trainKeys, train.table, train.columns[index], numberings);
    extendKeys(testKeys, test.table, test.columns[index], numberings);
    matches = matchKeys(trainKeys, testKeys);
  }
  return matches;
}

interface Numberings {
  values: Int64Interner;
  prefixes: Int64Interner;
  texts: Map<string, number>;
}

/** Renumbers each row's key so that it also stands for the row's cell: a number by value, else by text. */
function extendKeys(keys: BigUint64Array, table: MemoryTable, column: string, known: Numberings): void {
  const words = new Int32Array(keys.buffer);
  const { numbers } = table.read({ numbers: { as: 'number', column } });
  // A cell that a float would change, such as 007 or a long id, is compared as text.
  const mayBeText = numbers.includes(Number.NaN) || numbers.every(Number.isInteger);
  const text = mayBeText ? table.read({ text: { as: 'text', column } }).text : undefined;
  const isCode = (text?.values ?? []).map((value) => /^(0\d+|-?\d{16,})$/.test(value));
  const textIds = (text?.values ?? []).map((value) => {
    if (!known.texts.has(value)) known.texts.set(value, known.texts.size);
    return known.texts.get(value) as number;
  });
  const bits = new Int32Array(numbers.buffer);
  for (let row = 0; row < numbers.length; row++) {
    // Turns -0 into 0.
    numbers[row] += 0;
    const cell =
      text && (Number.isNaN(numbers[row]) || isCode[text.codes[row]])
        ? -2 - (text.codes[row] === MISSING ? -1 : textIds[text.codes[row]])
        : known.values.numberOf(bits[2 * row], bits[2 * row + 1]);
    words[2 * row] = known.prefixes.numberOf(words[2 * row], cell);
  }
}
