import { BLOCK_ROWS } from './statistic';

/**
 * Counts by score, which stay within a number of bins by dropping the scores' last bits. What ends up dropped
 * depends only on the set of scores, so shards merge to the same counts in any order.
 *
 * A score's key is the bits of its distance from the nearer of 0 and 1, so that both ends keep their detail.
 * Neighbouring bins make a page, and a hash table finds the page: it then stays small enough for the cache.
 */
export interface ScoreBins extends BinShape {
  /** How many of a key's last bits are dropped. */
  level: number;
  pageCount: number;
  /** The low and high word of each page's first key. */
  keys: Int32Array;
  /** The hash table. A slot holds one more than a page's number, or 0. */
  slots: Int32Array;
  /** By page, bin and column. */
  counts: Int32Array;
}

export interface BinShape {
  /** The number of counts in a bin. */
  width: number;
  /** A page has two to this power of bins. */
  pageBits: number;
  maxPages: number;
}

/** Dropping bits frees an eighth of the pages or more, so that the table is seldom rebuilt. */
const FULLEST_ROUNDED = 7 / 8;
const SLOTS_PER_PAGE = 8;
const ABOVE_HALF = 1 << 30;

const float = new Float64Array(1);
const words = new Int32Array(float.buffer);
const blockPositions = new Int32Array(BLOCK_ROWS);
const DIRECTORY_BITS = 21;
/** By a key's first bits, one more than the number of its page. All tables share it, and leave it empty. */
const directory = new Int32Array(2 ** DIRECTORY_BITS);

export function createBins({ width, pageBits, maxPages }: BinShape, level = 0): ScoreBins {
  const [keys, slots, counts] = [2, SLOTS_PER_PAGE, 0].map((length) => new Int32Array(length));
  return { width, pageBits, maxPages, level, pageCount: 0, keys, slots, counts };
}

/** Turns the first `size` scores into their keys, in place. Each key is two words, the low one first. */
export function toKeys(scores: Float64Array, size: number): Int32Array {
  const words = new Int32Array(scores.buffer, scores.byteOffset, 2 * size);
  for (let i = 0; i < size; i++) {
    // By arithmetic, because a branch here is mispredicted.
    const isAbove = +(scores[i] > 0.5);
    scores[i] = Math.abs(isAbove - scores[i]);
    words[2 * i + 1] |= isAbove * ABOVE_HALF;
  }
  return words;
}

/** Counts each key in the column of its bin that `columns[i] & columnMask` names. */
export function addKeys(bins: ScoreBins, words: Int32Array, columns: Uint8Array, columnMask: number): void {
  for (let from = 0; 2 * from < words.length; from += BLOCK_ROWS) {
    const block = words.subarray(2 * from, 2 * (from + BLOCK_ROWS));
    (isCoarse(bins) ? findCoarseBins : findBins)(bins, block, blockPositions);
    increment(countsFor(bins), columns.subarray(from, from + BLOCK_ROWS), block.length / 2, columnMask);
    if (bins.pageCount <= bins.maxPages) continue;
    clearDirectory(bins);
    settleBins(bins);
  }
  clearDirectory(bins);
}

/** Whether so few of a key's 63 bits are kept that every page has a place in the directory. */
const isCoarse = ({ level, pageBits }: ScoreBins) => level + pageBits >= 63 - DIRECTORY_BITS;

function findBins(bins: ScoreBins, words: Int32Array, positions: Int32Array): void {
  const { level, pageBits, width } = bins;
  const [lowMask, highMask] = pageMasks(bins);
  for (let i = 0; 2 * i < words.length; i++) {
    const low = words[2 * i];
    const high = words[2 * i + 1];
    const page = findPage(bins, low & lowMask, high & highMask);
    positions[i] = ((page << pageBits) + binInPage(low, high, level, pageBits)) * width;
  }
}

/** Scores that are spread out keep so few bits that those can index an array, which is quicker than hashing them. */
function findCoarseBins(bins: ScoreBins, words: Int32Array, positions: Int32Array): void {
  const { pageBits, width } = bins;
  const [shift, lastBin] = [bins.level - 32, (1 << pageBits) - 1];
  const pages = directory;
  for (let i = 0; 2 * i < words.length; i++) {
    const bin = words[2 * i + 1] >> shift;
    const index = bin >> pageBits;
    if (pages[index] === 0) pages[index] = findPage(bins, 0, index << (shift + pageBits)) + 1;
    positions[i] = (((pages[index] - 1) << pageBits) + (bin & lastBin)) * width;
  }
}

function clearDirectory(bins: ScoreBins): void {
  if (!isCoarse(bins)) return;
  const shift = bins.level + bins.pageBits - 32;
  for (let page = 0; page < bins.pageCount; page++) directory[bins.keys[2 * page + 1] >> shift] = 0;
}

/** With nothing else in the loop, the processor waits for many counts at once. */
function increment(counts: Int32Array, columns: Uint8Array, size: number, columnMask: number): void {
  const positions = blockPositions;
  for (let i = 0; i < size; i++) counts[positions[i] + (columns[i] & columnMask)]++;
}

function pageMasks({ level, pageBits }: ScoreBins): [low: number, high: number] {
  const dropped = level + pageBits;
  return dropped < 32 ? [-1 << dropped, -1] : [0, -1 << (dropped - 32)];
}

function binInPage(low: number, high: number, level: number, pageBits: number): number {
  const kept = level < 32 ? (low >>> level) | ((high << 1) << (31 - level)) : high >> (level - 32);
  return kept & ((1 << pageBits) - 1);
}

const firstSlot = (low: number, high: number, slotCount: number) =>
  Math.imul(high ^ (high >>> 15) ^ Math.imul(low ^ (low >>> 16), 0x85ebca6b), 0x9e3779b1) >>>
  (Math.clz32(slotCount) + 1);

/** The number of the page that starts at a key. It is made if it is new. */
function findPage(bins: ScoreBins, low: number, high: number): number {
  const { slots, keys } = bins;
  for (let slot = firstSlot(low, high, slots.length); ; slot = (slot + 1) & (slots.length - 1)) {
    const page = slots[slot] - 1;
    if (page < 0) return addPage(bins, slot, low, high);
    if (keys[2 * page + 1] === high && keys[2 * page] === low) return page;
  }
}

function addPage(bins: ScoreBins, slot: number, low: number, high: number): number {
  const { keys, slots, pageCount } = bins;
  if (2 * pageCount === keys.length) {
    bins.keys = new Int32Array(2 * keys.length);
    bins.slots = new Int32Array(2 * slots.length);
    bins.pageCount = 0;
    for (let at = 0; at < keys.length; at += 2) findPage(bins, keys[at], keys[at + 1]);
    return findPage(bins, low, high);
  }
  keys[2 * pageCount] = low;
  keys[2 * pageCount + 1] = high;
  slots[slot] = pageCount + 1;
  return bins.pageCount++;
}

/** The counts, made long enough for all pages. */
function countsFor(bins: ScoreBins): Int32Array {
  const { counts, pageCount, maxPages } = bins;
  const pageSize = bins.width << bins.pageBits;
  if (pageCount * pageSize <= counts.length) return counts;
  bins.counts = new Int32Array(Math.max(pageCount, Math.min(2 * pageCount, maxPages)) * pageSize);
  bins.counts.set(counts);
  return bins.counts;
}

/** The fewest bits to drop. Neighbouring pages stay apart while the highest bit in which they differ is kept. */
function levelToFit({ keys, pageCount, maxPages, pageBits }: ScoreBins): number {
  const sorted = keys.slice(0, 2 * pageCount);
  new BigInt64Array(sorted.buffer).sort();
  const partedBy = new Int32Array(64);
  for (let at = 2; at < sorted.length; at += 2) {
    const high = sorted[at + 1] ^ sorted[at - 1];
    partedBy[high ? 63 - Math.clz32(high) : 31 - Math.clz32(sorted[at] ^ sorted[at - 2])]++;
  }
  let dropped = 0;
  for (let left = pageCount; left > FULLEST_ROUNDED * maxPages; dropped++) left -= partedBy[dropped];
  return dropped - pageBits;
}

/** A rounded table may have filled up since. This makes its level the same for any order of the scores. */
export function settleBins(bins: ScoreBins): ScoreBins {
  const isOver = bins.pageCount > (bins.level > 0 ? FULLEST_ROUNDED : 1) * bins.maxPages;
  return isOver ? Object.assign(bins, joinBins([bins], levelToFit(bins))) : bins;
}

/** The counts of several tables in a new one, which may be over its `maxPages`. */
export function joinBins(
  all: readonly ScoreBins[],
  level = Math.max(...all.map((bins) => bins.level)),
): ScoreBins {
  const joined = createBins(all[0], level);
  const { width, pageBits } = joined;
  const [lowMask, highMask] = pageMasks(joined);
  const firstBins = all.map(({ keys, pageCount }) =>
    new Int32Array(pageCount).map((_, page) => {
      const [low, high] = [keys[2 * page], keys[2 * page + 1]];
      return (
        (findPage(joined, low & lowMask, high & highMask) << pageBits) + binInPage(low, high, level, pageBits)
      );
    }),
  );
  const counts = countsFor(joined);
  all.forEach((bins, index) => {
    const shift = Math.min(level - bins.level, pageBits);
    for (let page = 0; page < bins.pageCount; page++)
      addPageTo(counts, firstBins[index][page] * width, bins, page, shift);
  });
  return joined;
}

/** `shift` more bits are dropped on the way. */
function addPageTo(into: Int32Array, start: number, bins: ScoreBins, page: number, shift: number): void {
  const { counts, width, pageBits } = bins;
  for (let bin = 0, from = (page << pageBits) * width; bin < 1 << pageBits; bin++) {
    const at = start + (bin >> shift) * width;
    for (let column = 0; column < width; column++) into[at + column] += counts[from++];
  }
}

export function mergeBins(into: ScoreBins, from: ScoreBins): ScoreBins {
  return settleBins(joinBins([into, from]));
}

/** The score at which a bin starts. */
function scoreOf({ keys, level }: ScoreBins, page: number, bin: number): number {
  const high = keys[2 * page + 1];
  words[0] = keys[2 * page] | (level < 32 ? bin << level : 0);
  words[1] = (high & ~ABOVE_HALF) | (level < 32 ? (bin >>> 1) >>> (31 - level) : bin << (level - 32));
  return high & ABOVE_HALF ? 1 - float[0] : float[0];
}

/** The bins that have rows, from the highest score down: each one's score, and its position in `counts`. */
export function sortedBins(bins: ScoreBins): { scores: Float64Array; positions: Int32Array } {
  const { keys, counts, width, pageBits, pageCount } = bins;
  const starts = new Float64Array(pageCount).map((_, page) => scoreOf(bins, page, 0));
  const pages = new Int32Array(pageCount).map((_, page) => page).sort((a, b) => starts[b] - starts[a]);
  const scores = new Float64Array(pageCount << pageBits);
  const positions = new Int32Array(scores.length);
  const lastBin = (1 << pageBits) - 1;
  let size = 0;
  for (const page of pages) {
    // Above a half, a greater key is a lower score.
    const flip = keys[2 * page + 1] & ABOVE_HALF ? 0 : lastBin;
    for (let step = 0; step <= lastBin; step++) {
      const at = ((page << pageBits) + (step ^ flip)) * width;
      let column = 0;
      while (column < width && counts[at + column] === 0) column++;
      if (column === width) continue;
      scores[size] = scoreOf(bins, page, step ^ flip);
      positions[size++] = at;
    }
  }
  return { scores: scores.subarray(0, size), positions: positions.subarray(0, size) };
}
