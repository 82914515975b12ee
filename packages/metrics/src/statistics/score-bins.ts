/**
 * Counts by score, in a hash table that stays within a number of bins by dropping the scores' last bits. What it
 * ends up dropping depends only on the set of scores, so shards merge to the same counts in any order.
 */
export interface ScoreBins {
  /** For each slot, the two words of its key and then `width` counts. */
  slots: Int32Array;
  width: number;
  size: number;
  maxSize: number;
  /** How many of a key's last bits are dropped. */
  level: number;
  lowMask: number;
  highMask: number;
}

/** Dropping bits frees an eighth of the bins or more, so that the table is seldom rebuilt. */
const FULLEST_ROUNDED = 7 / 8;
const [IN_USE, ABOVE_HALF] = [1 << 31, 1 << 30];
const FIRST_SLOTS = 16;

const float = new Float64Array(1);
const words = new Int32Array(float.buffer);

export function createBins(width: number, maxSize: number, level = 0, slotCount = FIRST_SLOTS): ScoreBins {
  const [lowMask, highMask] = level < 32 ? [-1 << level, -1] : [0, -1 << (level - 32)];
  return {
    slots: new Int32Array(slotCount * (width + 2)),
    width,
    size: 0,
    maxSize,
    level,
    lowMask,
    highMask,
  };
}

export function addScore(bins: ScoreBins, score: number, column: number): void {
  const at = slotOf(bins, score);
  bins.slots[at + 2 + column]++;
  if (bins.size > bins.maxSize || 2 * bins.size * (bins.width + 2) > bins.slots.length) makeRoom(bins);
}

/** A score's key is its distance from the nearer of 0 and 1, so that both ends keep their detail. */
function slotOf(bins: ScoreBins, score: number): number {
  float[0] = Math.min(score, 1 - score);
  return claim(bins, words[0], words[1] | IN_USE | (+(score > 0.5) << 30));
}

/** The position of a key's slot, which is taken if the key is new. */
function claim(bins: ScoreBins, lowWord: number, highWord: number): number {
  const { slots } = bins;
  const low = lowWord & bins.lowMask;
  const high = highWord & bins.highMask;
  const stride = bins.width + 2;
  const slotCount = (slots.length / stride) | 0;
  const mixed = Math.imul(high ^ Math.imul(low ^ (low >>> 16), 0x85ebca6b), 0x9e3779b1);
  let slot = Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> (Math.clz32(slotCount) + 1);
  for (; ; slot = (slot + 1) & (slotCount - 1)) {
    const at = slot * stride;
    if (slots[at + 1] === high && slots[at] === low) return at;
    if (slots[at + 1] !== 0) continue;
    slots[at] = low;
    slots[at + 1] = high;
    bins.size++;
    return at;
  }
}

function makeRoom(bins: ScoreBins): void {
  Object.assign(bins, joinBins([bins], bins.size > bins.maxSize ? levelToFit(bins) : bins.level));
}

/** The fewest bits to drop. Neighbouring keys stay apart while the highest bit in which they differ is kept. */
function levelToFit({ slots, width, size, maxSize }: ScoreBins): number {
  const keys = new Float64Array(size);
  const keyWords = new Int32Array(keys.buffer);
  for (let at = 0, next = 0; at < slots.length; at += width + 2) {
    if (slots[at + 1] === 0) continue;
    keyWords[next++] = slots[at];
    keyWords[next++] = (slots[at + 1] & ~(IN_USE | ABOVE_HALF)) | ((slots[at + 1] & ABOVE_HALF) << 1);
  }
  keys.sort();
  const partedBy = new Int32Array(64);
  for (let at = 2; at < keyWords.length; at += 2) {
    const high = keyWords[at + 1] ^ keyWords[at - 1];
    partedBy[high ? 63 - Math.clz32(high) : 31 - Math.clz32(keyWords[at] ^ keyWords[at - 2])]++;
  }
  let level = 0;
  for (let left = size; left > FULLEST_ROUNDED * maxSize; level++) left -= partedBy[level];
  return level;
}

/** A rounded table may have filled up since. This makes its level the same for any order of the scores. */
export function settleBins(bins: ScoreBins): ScoreBins {
  const isOver = bins.size > (bins.level > 0 ? FULLEST_ROUNDED : 1) * bins.maxSize;
  return isOver ? Object.assign(bins, joinBins([bins], levelToFit(bins))) : bins;
}

/** The counts of several tables in a new one, which may be over its `maxSize`. */
export function joinBins(
  all: readonly ScoreBins[],
  level = Math.max(...all.map((bins) => bins.level)),
): ScoreBins {
  const [{ width, maxSize }] = all;
  const size = all.reduce((total, bins) => total + bins.size, 0);
  // A table that is full to its limit must not double for the one key that goes over it.
  const room = size === maxSize + 1 ? 2 * maxSize : 2 * size + 1;
  const joined = createBins(width, maxSize, level, 2 ** Math.ceil(Math.log2(Math.max(FIRST_SLOTS, room))));
  for (const { slots } of all) {
    for (let from = 0; from < slots.length; from += width + 2) {
      if (slots[from + 1] === 0) continue;
      const at = claim(joined, slots[from], slots[from + 1]);
      for (let column = 2; column < width + 2; column++) joined.slots[at + column] += slots[from + column];
    }
  }
  return joined;
}

export function mergeBins(into: ScoreBins, from: ScoreBins): ScoreBins {
  return settleBins(joinBins([into, from]));
}

/** The bins from the highest score down: each one's score, and the position of its counts in `slots`. */
export function sortedBins(bins: ScoreBins): { scores: Float64Array; positions: Int32Array } {
  const { slots, width, size } = bins;
  const scores = new Float64Array(size);
  for (let at = 0, next = 0; at < slots.length; at += width + 2) {
    if (slots[at + 1] === 0) continue;
    words[0] = slots[at];
    words[1] = slots[at + 1] & ~(IN_USE | ABOVE_HALF);
    scores[next++] = slots[at + 1] & ABOVE_HALF ? 1 - float[0] : float[0];
  }
  scores.sort().reverse();
  const positions = new Int32Array(size);
  for (let bin = 0; bin < size; bin++) positions[bin] = slotOf(bins, scores[bin]) + 2;
  return { scores, positions };
}
