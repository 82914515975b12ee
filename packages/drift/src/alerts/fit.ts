// Fits `mean = a[unit] + slope * x` to the cells of some folds, by weighted least squares. Every unit has its own
// level, so a change in who is active moves nothing.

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
  units: number[];
  /** The slope's standard error by leaving out each of them. */
  jackknifeError: number;
  /** Their windows where `x` is under a half, and in the last fold. */
  countBefore: number;
  countLatest: number;
  /** How far the last fold alone is from their levels. */
  latestChange: number;
}

/** A unit's sums lie together, at these offsets. */
const [CELLS, W, WX, WXX, WY, WXY, WYY, BEFORE, SUM_COUNT] = [0, 1, 2, 3, 4, 5, 6, 7, 8];
/** All zero between fits. Only the units in use are cleared, so a fit's cost depends only on its cells. */
let sums = new Float64Array(0);

/** `x` has a value for each fold. Null if no unit has windows at two values of it. */
export function fitChange(folds: readonly Cells[], x: readonly number[], unitCount: number): Fit | null {
  if (sums.length < unitCount * SUM_COUNT) sums = new Float64Array(unitCount * SUM_COUNT);
  const present: number[] = [];
  for (const [index, cells] of folds.entries()) addCells(cells, x[index], present);
  const fit = solve(present, folds[folds.length - 1]);
  for (const unit of present) for (let at = 0; at < SUM_COUNT; at++) sums[unit * SUM_COUNT + at] = 0;
  return fit;
}

function addCells({ units, counts, means }: Cells, x: number, present: number[]): void {
  const all = sums;
  for (let cell = 0; cell < units.length; cell++) {
    if (counts[cell] === 0) continue;
    const at = units[cell] * SUM_COUNT;
    const weight = weightOf(counts[cell]);
    const y = means[cell];
    if (all[at + CELLS]++ === 0) present.push(units[cell]);
    all[at + W] += weight;
    all[at + WX] += weight * x;
    all[at + WXX] += weight * x * x;
    all[at + WY] += weight * y;
    all[at + WXY] += weight * x * y;
    all[at + WYY] += weight * y * y;
    if (x < 0.5) all[at + BEFORE] += counts[cell];
  }
}

/** A unit's weighted sum of products about its means. Its sums start at `at`. */
const centred = (all: Float64Array, at: number, product: number, first: number, second: number) =>
  all[at + product] - (all[at + first] * all[at + second]) / all[at + W];
const MIN_SPREAD = 1e-12;

function solve(present: readonly number[], latest: Cells): Fit | null {
  const all = sums;
  const units: number[] = [];
  const [sxx, sxy] = [new Float64Array(present.length), new Float64Array(present.length)];
  let [xx, xy, yy, meanX, meanY, freedom, countBefore] = [0, 0, 0, 0, 0, -1, 0];
  for (let i = 0; i < present.length; i++) {
    const at = present[i] * SUM_COUNT;
    const spread = centred(all, at, WXX, WX, WX);
    freedom += all[at + CELLS] - 1;
    yy += centred(all, at, WYY, WY, WY);
    if (spread <= MIN_SPREAD) continue;
    sxx[units.length] = spread;
    sxy[units.length] = centred(all, at, WXY, WX, WY);
    xx += spread;
    xy += sxy[units.length];
    meanX += (spread * all[at + WX]) / all[at + W];
    meanY += (spread * all[at + WY]) / all[at + W];
    countBefore += all[at + BEFORE];
    units.push(present[i]);
  }
  if (units.length === 0) return null;
  const slope = xy / xx;
  let moves = 0;
  for (let i = 0; i < units.length; i++) moves += ((xy - sxy[i]) / (xx - sxx[i]) - slope) ** 2;

  let [countLatest, weights, distances] = [0, 0, 0];
  for (let cell = 0; cell < latest.units.length; cell++) {
    const count = latest.counts[cell];
    const at = latest.units[cell] * SUM_COUNT;
    if (count === 0 || centred(all, at, WXX, WX, WX) <= MIN_SPREAD) continue;
    countLatest += count;
    weights += weightOf(count);
    distances += weightOf(count) * (latest.means[cell] - (all[at + WY] - slope * all[at + WX]) / all[at + W]);
  }
  return {
    slope,
    level: (meanY - slope * meanX) / xx,
    standardError: Math.sqrt(Math.max(0, yy - slope * xy) / freedom / xx),
    freedom,
    units,
    jackknifeError: Math.sqrt(((units.length - 1) / units.length) * moves),
    countBefore,
    countLatest,
    latestChange: distances / weights,
  };
}
