// Fits `mean = a[unit] + slope * x` to the cells of some folds, by weighted least squares. Every unit has its own
// level, so a change in who is active moves nothing.

// A unit's sums lie together, at these offsets. The bundler inlines constants only if they come first, one by one.
const CELLS = 0;
const W = 1;
const WX = 2;
const WXX = 3;
const WY = 4;
const WXY = 5;
const WYY = 6;
const BEFORE = 7;
const SUM_COUNT = 8;
const MIN_SPREAD = 1e-12;
/** Units are summed this many at a time, so that their sums stay in the cache however many there are. */
const BLOCK_UNITS = 2048;

/** One fold's cells: for each unit, in ascending order, how many windows it has and their mean. A cell with no windows is left out. */
export interface Cells {
  units: Int32Array;
  counts: Int32Array;
  means: Float64Array;
}

/**
 * A cell's weight is `n / (n + 50)`: beyond 50 windows, most of a unit's noise is week-to-week variation, not
 * sampling.
 */
const HALF_WEIGHT_COUNT = 50;
const weightOf = (count: number) => count / (count + HALF_WEIGHT_COUNT);

export interface Fit {
  slope: number;
  /** The fitted value where `x` is 0. */
  level: number;
  standardError: number;
  freedom: number;
  /** Those that have windows at different `x`, and so bear on the slope. */
  units: Int32Array;
  /** The slope's standard error by leaving out each of them. */
  jackknifeError: number;
  /** Their windows where `x` is under a half, and in the last fold. */
  countBefore: number;
  countLatest: number;
  /** How far the last fold alone is from their levels. */
  latestChange: number;
}

/** Those of one block of units, all zero between blocks. */
const sums = new Float64Array(BLOCK_UNITS * SUM_COUNT);
/** Where in `sums` the block's units that have windows are. */
const present = new Int32Array(BLOCK_UNITS + 1);
/** The units that bear on the slope, and each one's part of `xx` and `xy`. Every fit reuses these arrays. */
let bearing = { units: new Int32Array(0), xx: new Float64Array(0), xy: new Float64Array(0) };

const noTotals = () => ({
  /** How much of `bearing` is filled. */
  size: 0,
  xx: 0,
  xy: 0,
  yy: 0,
  meanX: 0,
  meanY: 0,
  freedom: -1,
  countBefore: 0,
  /** Of the last fold: its windows, and the weighted sums of 1, of `y` less its unit's mean, and of its unit's mean `x`. */
  countLatest: 0,
  latestWeight: 0,
  latestY: 0,
  latestX: 0,
});
type Totals = ReturnType<typeof noTotals>;

/** `x` has a value for each fold. Null if no unit has windows at two values of it. */
export function fitChange(folds: readonly Cells[], x: readonly number[], unitCount: number): Fit | null {
  if (bearing.units.length < unitCount)
    bearing = {
      units: new Int32Array(unitCount),
      xx: new Float64Array(unitCount),
      xy: new Float64Array(unitCount),
    };
  const totals = noTotals();
  const next = new Int32Array(folds.length);
  const last = folds.length - 1;
  for (let first = 0; first < unitCount; first += BLOCK_UNITS) {
    const latestFrom = next[last];
    let count = 0;
    for (let fold = 0; fold <= last; fold++) {
      const from = next[fold];
      next[fold] = endOfBlock(folds[fold].units, from, first + BLOCK_UNITS);
      count = addCells(folds[fold], from, next[fold], x[fold], count);
    }
    addLatest(totals, folds[last], latestFrom, next[last]);
    addUnits(totals, first, count);
  }
  return totals.size === 0 ? null : solve(totals);
}

function endOfBlock(units: Int32Array, from: number, firstBeyond: number): number {
  let cell = from;
  while (cell < units.length && units[cell] < firstBeyond) cell++;
  return cell;
}

const placeOf = (unit: number) => (unit & (BLOCK_UNITS - 1)) * SUM_COUNT;

/** Appends new units to the first `size` of `present`, and gives how many it then has. */
function addCells(
  { units, counts, means }: Cells,
  from: number,
  to: number,
  x: number,
  size: number,
): number {
  const all = sums;
  const places = present;
  const isBefore = +(x < 0.5);
  let next = size;
  // An empty cell has no weight, and adds nothing.
  for (let cell = from; cell < to; cell++) {
    const count = counts[cell];
    const at = placeOf(units[cell]);
    const weight = weightOf(count);
    const y = means[cell];
    places[next] = at;
    next += +(count > 0) & +(all[at + CELLS] < 1);
    all[at + CELLS] += +(count > 0);
    all[at + W] += weight;
    all[at + WY] += weight * y;
    all[at + WYY] += weight * y * y;
    all[at + BEFORE] += isBefore * count;
    if (x === 0) continue;
    all[at + WX] += weight * x;
    all[at + WXX] += weight * x * x;
    all[at + WXY] += weight * x * y;
  }
  return next;
}

/** A unit's weighted sum of products about its means. Its sums start at `at`. */
const centred = (all: Float64Array, at: number, product: number, first: number, second: number) =>
  all[at + product] - (all[at + first] * all[at + second]) / all[at + W];

function addLatest(totals: Totals, { units, counts, means }: Cells, from: number, to: number): void {
  const all = sums;
  for (let cell = from; cell < to; cell++) {
    const count = counts[cell];
    const at = placeOf(units[cell]);
    if (count === 0 || centred(all, at, WXX, WX, WX) <= MIN_SPREAD) continue;
    const weight = weightOf(count);
    totals.countLatest += count;
    totals.latestWeight += weight;
    totals.latestY += weight * (means[cell] - all[at + WY] / all[at + W]);
    totals.latestX += (weight * all[at + WX]) / all[at + W];
  }
}

/** Moves the sums of `count` units to the totals. Their block starts at the unit `first`. */
function addUnits(totals: Totals, first: number, count: number): void {
  const all = sums;
  const { units, xx, xy } = bearing;
  for (let i = 0; i < count; i++) {
    const at = present[i];
    const spread = centred(all, at, WXX, WX, WX);
    totals.freedom += all[at + CELLS] - 1;
    totals.yy += centred(all, at, WYY, WY, WY);
    if (spread > MIN_SPREAD) {
      const index = totals.size++;
      units[index] = first + at / SUM_COUNT;
      xx[index] = spread;
      xy[index] = centred(all, at, WXY, WX, WY);
      totals.xx += spread;
      totals.xy += xy[index];
      totals.meanX += (spread * all[at + WX]) / all[at + W];
      totals.meanY += (spread * all[at + WY]) / all[at + W];
      totals.countBefore += all[at + BEFORE];
    }
    for (let sum = 0; sum < SUM_COUNT; sum++) all[at + sum] = 0;
  }
}

function solve(totals: Totals): Fit {
  const { size, xx, xy, yy, meanX, meanY, freedom, countBefore, countLatest } = totals;
  const slope = xy / xx;
  return {
    slope,
    level: (meanY - slope * meanX) / xx,
    standardError: Math.sqrt(Math.max(0, yy - slope * xy) / freedom / xx),
    freedom,
    units: bearing.units.slice(0, size),
    jackknifeError: Math.sqrt(((size - 1) / size) * squaredMoves(totals)),
    countBefore,
    countLatest,
    latestChange: (totals.latestY + slope * totals.latestX) / totals.latestWeight,
  };
}

/** The sum of squares of how far the slope moves without each unit. */
function squaredMoves({ size, xx, xy }: Totals): number {
  const { xx: ownXX, xy: ownXY } = bearing;
  const slope = xy / xx;
  let sum = 0;
  for (let i = 0; i < size; i++) {
    const move = (xy - ownXY[i]) / (xx - ownXX[i]) - slope;
    sum += move * move;
  }
  return sum;
}
