/** How often each whole-number key occurs: an array when few keys are possible, else a hash table. */
export interface Tally {
  /** Each slot's key; null when a key is its own slot. */
  keys: Float64Array | null;
  counts: Uint32Array;
  used: number;
}

const LARGEST_ARRAY = 2 ** 23;

export function createTally(possibleKeys: number): Tally {
  // A fresh page that is read before it is written costs two faults, and filling it costs one.
  if (possibleKeys <= LARGEST_ARRAY)
    return { keys: null, counts: new Uint32Array(possibleKeys).fill(0), used: 0 };
  return { keys: new Float64Array(64), counts: new Uint32Array(64), used: 0 };
}

export function addCount(tally: Tally, key: number, count: number): void {
  if (tally.keys === null) tally.counts[key] += count;
  else addHashed(tally, tally.keys, key, count);
}

function addHashed(tally: Tally, keys: Float64Array, key: number, count: number): void {
  const { counts } = tally;
  const slot = findSlot(keys, counts, key);
  if (counts[slot] === 0) tally.used++;
  keys[slot] = key;
  counts[slot] += count;
  if (tally.used < 0.7 * keys.length) return;
  tally.keys = new Float64Array(2 * keys.length);
  tally.counts = new Uint32Array(2 * keys.length);
  tally.used = 0;
  addTally(tally, { keys, counts, used: 0 });
}

function findSlot(keys: Float64Array, counts: Uint32Array, key: number): number {
  let hash = Math.imul((key | 0) ^ Math.imul((key / 2 ** 32) | 0, 0x85ebca6b), 0x9e3779b1);
  // Tables of different sizes hash differently, or copying one into another would form long runs.
  hash = Math.imul(hash ^ (hash >>> 15) ^ keys.length, 0xc2b2ae35);
  let slot = hash >>> (Math.clz32(keys.length) + 1);
  while (counts[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & (keys.length - 1);
  return slot;
}

export function addTally(into: Tally, { keys, counts }: Tally): void {
  if (keys === null && into.keys === null) {
    const sums = into.counts;
    for (let slot = 0; slot < counts.length; slot++) sums[slot] += counts[slot];
    return;
  }
  for (let slot = 0; slot < counts.length; slot++) {
    if (counts[slot] !== 0) addCount(into, keys ? keys[slot] : slot, counts[slot]);
  }
}

/** The keys that occur, in order, and their counts. */
export function tallyEntries({ keys, counts }: Tally): { keys: Float64Array; counts: Uint32Array } {
  const size = countUsed(counts);
  const entries = { keys: new Float64Array(size), counts: new Uint32Array(size) };
  listUsed(counts, entries.keys, entries.counts);
  if (keys === null) return entries;
  const found = entries.keys.map((slot) => keys[slot]).sort();
  return { keys: found, counts: entries.counts.map((_, i) => counts[findSlot(keys, counts, found[i])]) };
}

// Each loop stands alone: V8 compiles a long one in mid-run, and would bail out of whatever followed it on every call.

function countUsed(counts: Uint32Array): number {
  let size = 0;
  for (let slot = 0; slot < counts.length; slot++) size += +(counts[slot] !== 0);
  return size;
}

/** Whether a slot is in use is unpredictable, so every slot is written, and only one in use is kept. */
function listUsed(counts: Uint32Array, slots: Float64Array, used: Uint32Array): void {
  for (let slot = 0, next = 0; next < slots.length; slot++) {
    slots[next] = slot;
    used[next] = counts[slot];
    next += +(counts[slot] !== 0);
  }
}
