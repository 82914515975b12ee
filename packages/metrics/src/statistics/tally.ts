/** How often each whole-number key occurs: an array when few keys are possible, else a hash table. */
export interface Tally {
  /** Each slot's key; null when a key is its own slot. */
  keys: Float64Array | null;
  counts: Uint32Array;
  used: number;
}

const MAX_ARRAY = 2 ** 23;
const FULLEST = 0.7;

export function createTally(possibleKeys: number): Tally {
  // Filled on purpose: a new memory page that is read before it is written costs two page faults instead of one.
  if (possibleKeys <= MAX_ARRAY)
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
  if (tally.used >= FULLEST * keys.length) makeRoom(tally, keys, 1);
}

function makeRoom(tally: Tally, keys: Float64Array, more: number): void {
  const { counts, used } = tally;
  const size = 2 ** Math.ceil(Math.log2((used + more) / FULLEST));
  if (size <= keys.length) return;
  Object.assign(tally, { keys: new Float64Array(size), counts: new Uint32Array(size), used: 0 });
  addTally(tally, { keys, counts, used });
}

/** By the hash's top bits, so that copying one table into another goes through both in order. */
function findSlot(keys: Float64Array, counts: Uint32Array, key: number): number {
  let hash = Math.imul((key | 0) ^ Math.imul((key / 2 ** 32) | 0, 0x85ebca6b), 0x9e3779b1);
  hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
  let slot = hash >>> (Math.clz32(keys.length) + 1);
  while (counts[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) & (keys.length - 1);
  return slot;
}

export function addTally(into: Tally, { keys, counts, used }: Tally): void {
  if (keys === null && into.keys === null) {
    const sums = into.counts;
    for (let slot = 0; slot < counts.length; slot++) sums[slot] += counts[slot];
    return;
  }
  // Keys that come in order would form long runs in a table that had yet to grow.
  if (into.keys) makeRoom(into, into.keys, used);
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

// One loop for each function: V8 optimizes a long loop while it runs, and would deoptimize at the code after it on
// every call.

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
