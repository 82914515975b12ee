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

/** One fold's cells: for each unit, how many windows it has and their mean. A cell with no windows is left out. */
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

/** Zero between fits. Only the units in use are cleared, so a fit's cost depends only on its cells. */
let sums = new Float64Array(0);
let listed = new Int32Array(0);

/** `x` has a value for each fold. Null if no unit has windows at two values of it. */
export function fitChange(folds: readonly Cells[], x: readonly number[], unitCount: number): Fit | null {
  if (listed.length <= unitCount) {
    sums = new Float64Array(unitCount * SUM_COUNT);
    listed = new Int32Array(unitCount + 1);
  }
  const count = folds.reduce((size, cells, index) => addCells(sums, cells, x[index], listed, size), 0);
  const present = listed.subarray(0, count);
  const fit = solve(sums, present, folds[folds.length - 1]);
  clear(sums, present);
  return fit;
}

/** Appends new units to the first `size` of `present`, and gives how many it then has. */
function addCells(
  all: Float64Array,
  { units, counts, means }: Cells,
  x: number,
  present: Int32Array,
  size: number,
): number {
  const isBefore = +(x < 0.5);
  let next = size;
  // An empty cell has no weight, and adds nothing.
  for (let cell = 0; cell < units.length; cell++) {
    const count = counts[cell];
    const at = units[cell] * SUM_COUNT;
    const weight = weightOf(count);
    const y = means[cell];
    present[next] = units[cell];
    next += +(count > 0) & +(all[at + CELLS] < 1);
    all[at + CELLS] += +(count > 0);
    all[at + W] += weight;
    all[at + WX] += weight * x;
    all[at + WXX] += weight * x * x;
    all[at + WY] += weight * y;
    all[at + WXY] += weight * x * y;
    all[at + WYY] += weight * y * y;
    all[at + BEFORE] += isBefore * count;
  }
  return next;
}

function clear(all: Float64Array, present: Int32Array): void {
  for (let i = 0; i < present.length; i++)
    for (let sum = 0; sum < SUM_COUNT; sum++) all[present[i] * SUM_COUNT + sum] = 0;
}

/** A unit's weighted sum of products about its means. Its sums start at `at`. */
const centred = (all: Float64Array, at: number, product: number, first: number, second: number) =>
  all[at + product] - (all[at + first] * all[at + second]) / all[at + W];

function solve(all: Float64Array, present: Int32Array, latest: Cells): Fit | null {
  const units = new Int32Array(present.length);
  let size = 0;
  let xx = 0;
  let xy = 0;
  let yy = 0;
  let meanX = 0;
  let meanY = 0;
  let freedom = -1;
  let countBefore = 0;
  for (let i = 0; i < present.length; i++) {
    const at = present[i] * SUM_COUNT;
    const spread = centred(all, at, WXX, WX, WX);
    freedom += all[at + CELLS] - 1;
    yy += centred(all, at, WYY, WY, WY);
    if (spread <= MIN_SPREAD) continue;
    xx += spread;
    xy += centred(all, at, WXY, WX, WY);
    meanX += (spread * all[at + WX]) / all[at + W];
    meanY += (spread * all[at + WY]) / all[at + W];
    countBefore += all[at + BEFORE];
    units[size++] = present[i];
  }
  if (size === 0) return null;
  const slope = xy / xx;
  return {
    slope,
    level: (meanY - slope * meanX) / xx,
    standardError: Math.sqrt(Math.max(0, yy - slope * xy) / freedom / xx),
    freedom,
    units: units.subarray(0, size),
    jackknifeError: Math.sqrt(((size - 1) / size) * squaredMoves(all, units.subarray(0, size), xx, xy)),
    countBefore,
    ...measureLatest(all, latest, slope),
  };
}

/** The sum of squares of how far the slope moves without each unit. */
function squaredMoves(all: Float64Array, units: Int32Array, xx: number, xy: number): number {
  let sum = 0;
  for (let i = 0; i < units.length; i++) {
    const at = units[i] * SUM_COUNT;
    const move = (xy - centred(all, at, WXY, WX, WY)) / (xx - centred(all, at, WXX, WX, WX)) - xy / xx;
    sum += move * move;
  }
  return sum;
}

function measureLatest(all: Float64Array, { units, counts, means }: Cells, slope: number) {
  let countLatest = 0;
  let weights = 0;
  let distances = 0;
  for (let cell = 0; cell < units.length; cell++) {
    const count = counts[cell];
    const at = units[cell] * SUM_COUNT;
    if (count === 0 || centred(all, at, WXX, WX, WX) <= MIN_SPREAD) continue;
    countLatest += count;
    weights += weightOf(count);
    distances += weightOf(count) * (means[cell] - (all[at + WY] - slope * all[at + WX]) / all[at + W]);
  }
  return { countLatest, latestChange: distances / weights };
}
