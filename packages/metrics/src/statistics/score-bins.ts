import type { RankCurve } from './rank-curve';
import { BLOCK_ROWS } from './statistic';

/**
 * Counts by score, which stay within a number of bins by dropping the scores' last bits. What ends up dropped
 * depends only on the set of scores, so shards merge to the same counts in any order.
 *
 * A score's key is the bits of its distance from the nearer of 0 and 1, so that both ends keep their detail. Its sign
 * says which end that is.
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
/** So many keys for each page are enough to come near a table's last level. */
const SURVEYED_PER_PAGE = 8;

const float = new Float64Array(1);
const words = new Int32Array(float.buffer);
const blockPositions = new Int32Array(BLOCK_ROWS);
const DIRECTORY_BITS = 24;
/**
 * By a key's first bits, one more than the number of its page. All tables share it, and leave it empty. Only the few
 * stretches that are written to take memory.
 */
let sharedDirectory: Int32Array | undefined;

export function createBins({ width, pageBits, maxPages }: BinShape, level = 0): ScoreBins {
  const [keys, slots, counts] = [2, SLOTS_PER_PAGE, 0].map((length) => new Int32Array(length));
  return { width, pageBits, maxPages, level, pageCount: 0, keys, slots, counts };
}

/** Turns scores into their keys, in place. Each key is two words, the low one first. */
export function toKeys(scores: Float64Array): Int32Array {
  for (let i = 0; i < scores.length; i++) scores[i] = signedDistance(scores[i]);
  return new Int32Array(scores.buffer, scores.byteOffset, 2 * scores.length);
}

/** By arithmetic, because a branch here is mispredicted. A score of 1 gives -0. */
function signedDistance(score: number): number {
  const end = Math.ceil(score - 0.5);
  const sign = 1 - 2 * end;
  return sign * (end + sign * score);
}

/** Keys to count, each in the column of its bin that `columns[i] & columnMask` names. */
export interface Keys {
  words: Int32Array;
  columns: Uint8Array;
  columnMask: number;
}

export function addKeys(bins: ScoreBins, keys: Keys): void {
  const size = keys.words.length / 2;
  // A new table drops bits many times over, which costs little while it has no counts to move.
  if (bins.pageCount === 0) addPages(bins, keys.words.subarray(0, 2 * SURVEYED_PER_PAGE * bins.maxPages));
  for (let next = 0; next < size;) {
    next = (isCoarse(bins) ? addByDirectory : addByHash)(bins, keys, next);
    if (isFull(bins)) settleBins(bins);
  }
}

const isFull = ({ pageCount, maxPages }: ScoreBins) => pageCount > maxPages;

/** Whether so few of a key's bits are kept that every page has a place in the directory. */
const isCoarse = ({ level, pageBits }: ScoreBins) => level + pageBits >= 64 - DIRECTORY_BITS;

function addPages(bins: ScoreBins, words: Int32Array): void {
  for (let at = 0; at < words.length;) {
    const [lowMask, highMask] = pageMasks(bins);
    for (; at < words.length && !isFull(bins); at += 2)
      findPage(bins, words[at] & lowMask, words[at + 1] & highMask);
    settleBins(bins);
  }
}

/** Counts some keys, unless the table fills up, and gives the first that is left. */
function addByHash(bins: ScoreBins, { words, columns, columnMask }: Keys, from: number): number {
  const { level, pageBits, width } = bins;
  const [lowMask, highMask] = pageMasks(bins);
  const most = Math.min(BLOCK_ROWS, words.length / 2 - from);
  const positions = blockPositions;
  let size = 0;
  for (; size < most; size++) {
    const low = words[2 * (from + size)];
    const high = words[2 * (from + size) + 1];
    const page = findPage(bins, low & lowMask, high & highMask);
    if (isFull(bins)) break;
    const bin = (page << pageBits) + binInPage(low, high, level, pageBits);
    positions[size] = bin * width + (columns[from + size] & columnMask);
  }
  increment(countsFor(bins), size);
  return from + size;
}

/** The same for scores that are spread out. They keep so few bits that those can index an array. */
function addByDirectory(bins: ScoreBins, keys: Keys, from: number): number {
  const { words } = keys;
  sharedDirectory ??= new Int32Array(2 ** DIRECTORY_BITS);
  const directory = sharedDirectory;
  const shift = bins.level + bins.pageBits - 32;
  const placeOf = (page: number) => bins.keys[2 * page + 1] >>> shift;
  for (let page = 0; page < bins.pageCount; page++) directory[placeOf(page)] = page + 1;
  let next = from;
  while (2 * next < words.length) {
    const page = findPage(bins, 0, words[2 * next + 1] & (-1 << shift));
    if (isFull(bins)) break;
    directory[placeOf(page)] = page + 1;
    const size = findListed(bins, directory, keys, next);
    increment(countsFor(bins), size);
    next += size;
  }
  for (let page = 0; page < bins.pageCount; page++) directory[placeOf(page)] = 0;
  return next;
}

/** Finds the counts of a block of keys, up to the first whose page is not in the directory. Gives their number. */
function findListed(
  bins: ScoreBins,
  directory: Int32Array,
  { words, columns, columnMask }: Keys,
  from: number,
): number {
  const { pageBits, width } = bins;
  const shift = bins.level - 32;
  const lastBin = (1 << pageBits) - 1;
  const size = Math.min(BLOCK_ROWS, (words.length >> 1) - from);
  const positions = blockPositions;
  for (let i = 0; i < size; i++) {
    const bin = words[((from + i) << 1) | 1] >>> shift;
    const page = directory[bin >>> pageBits] - 1;
    if (page < 0) return i;
    positions[i] = Math.imul((page << pageBits) | (bin & lastBin), width) + (columns[from + i] & columnMask);
  }
  return size;
}

/** With nothing else in the loop, the processor waits for many counts at once. */
function increment(counts: Int32Array, size: number): void {
  const positions = blockPositions;
  for (let i = 0; i < size; i++) counts[positions[i]]++;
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
  return addTables(createBins(all[0], level), all);
}

/** None of `tables` may have a higher level than `into`. */
function addTables(into: ScoreBins, tables: readonly ScoreBins[]): ScoreBins {
  const { width, pageBits, level } = into;
  const [lowMask, highMask] = pageMasks(into);
  const firstBins = tables.map(({ keys, pageCount }) => {
    const first = new Int32Array(pageCount);
    for (let page = 0; page < pageCount; page++) {
      const low = keys[2 * page];
      const high = keys[2 * page + 1];
      const target = findPage(into, low & lowMask, high & highMask);
      first[page] = (target << pageBits) + binInPage(low, high, level, pageBits);
    }
    return first;
  });
  tables.forEach((bins, index) => {
    const shift = Math.min(level - bins.level, pageBits);
    // The newest pages may have no counts yet.
    const pageCount = Math.min(bins.pageCount, bins.counts.length / (width << pageBits));
    for (let page = 0; page < pageCount; page++)
      addPageTo(countsFor(into), firstBins[index][page] * width, bins, page, shift);
  });
  return into;
}

/** `shift` more bits are dropped on the way. */
function addPageTo(into: Int32Array, start: number, bins: ScoreBins, page: number, shift: number): void {
  const { counts, width, pageBits } = bins;
  const size = width << pageBits;
  const from = page * size;
  if (shift === 0) for (let i = 0; i < size; i++) into[start + i] += counts[from + i];
  else
    for (let column = 0; column < width; column++)
      for (let bin = 0; bin < 1 << pageBits; bin++)
        into[start + (bin >> shift) * width + column] += counts[from + bin * width + column];
}

export function mergeBins(into: ScoreBins, from: ScoreBins): ScoreBins {
  return settleBins(into.level < from.level ? joinBins([into, from]) : addTables(into, [from]));
}

/** The score at which a bin starts. */
function scoreOf({ keys, level }: ScoreBins, page: number, bin: number): number {
  const high = keys[2 * page + 1];
  words[0] = keys[2 * page] | (level < 32 ? bin << level : 0);
  words[1] = high | (level < 32 ? (bin >>> 1) >>> (31 - level) : bin << (level - 32));
  return high < 0 ? 1 + float[0] : float[0];
}

/** A curve of the bins that have rows, and where each is in `counts`. Even columns are negatives, odd ones positives. */
export interface BinnedCurve extends RankCurve {
  positions: Int32Array;
  size: number;
}

export function curveOfBins(bins: ScoreBins): BinnedCurve {
  const { pageBits, pageCount } = bins;
  const starts = new Float64Array(pageCount).map((_, page) => scoreOf(bins, page, 0));
  const pages = new Int32Array(pageCount).map((_, page) => page).sort((a, b) => starts[b] - starts[a]);
  const [scores, positives, negatives] = [0, 1, 2].map(() => new Float64Array(pageCount << pageBits));
  const positions = new Int32Array(scores.length);
  const curve = { scores, positives, negatives, allPositives: 0, allNegatives: 0, positions, size: 0 };
  for (const page of pages) appendPage(curve, bins, page);
  return {
    ...curve,
    scores: scores.subarray(0, curve.size),
    positives: positives.subarray(0, curve.size),
    negatives: negatives.subarray(0, curve.size),
  };
}

function appendPage(curve: BinnedCurve, bins: ScoreBins, page: number): void {
  const { keys, counts, width, pageBits } = bins;
  const lastBin = (1 << pageBits) - 1;
  // Above a half, a greater key is a lower score.
  const flip = keys[2 * page + 1] < 0 ? 0 : lastBin;
  for (let step = 0; step <= lastBin; step++) {
    const at = ((page << pageBits) + (step ^ flip)) * width;
    let negatives = 0;
    let positives = 0;
    for (let column = at; column < at + width; column += 2) {
      negatives += counts[column];
      positives += counts[column + 1];
    }
    if (negatives + positives === 0) continue;
    const next = curve.size++;
    curve.scores[next] = scoreOf(bins, page, step ^ flip);
    curve.positions[next] = at;
    curve.positives[next] = positives;
    curve.negatives[next] = negatives;
    curve.allPositives += positives;
    curve.allNegatives += negatives;
  }
}
