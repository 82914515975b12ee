// Fits `mean = a[unit] + slope * x` to the cells of some folds, by weighted least squares. Every unit has its own
// level, so a change in who is active moves nothing.

/** One fold's cells: for each unit, how many windows it has and their mean. A cell with no windows is left out. */
export interface Cells {
  units: Int32Array;
  counts: Int32Array;
  means: Float64Array;
}

/** A cell weighs `n / (n + 50)`: beyond that many windows, a unit's swings from week to week are most of its noise. */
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
/** All zero between fits. Clearing only the units in use keeps a fit as cheap as its cells. */
let sums = new Float64Array(0);

/** `x` has a value for each fold. Null if no unit has windows at two values of it. */
export function fitChange(folds: readonly Cells[], x: readonly number[], unitCount: number): Fit | null {
  if (sums.length < unitCount * SUM_COUNT) sums = new Float64Array(unitCount * SUM_COUNT);
  const present: number[] = [];
  for (const [index, cells] of folds.entries()) addCells(cells, x[index], present);
  const fit = solve(present, folds[folds.length - 1]);
  for (const unit of present) sums.fill(0, unit * SUM_COUNT, (unit + 1) * SUM_COUNT);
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

/** A unit's weighted sum of products about its means. */
function centred(unit: number, product: number, first: number, second: number): number {
  const at = unit * SUM_COUNT;
  return sums[at + product] - (sums[at + first] * sums[at + second]) / sums[at + W];
}
const sxx = (unit: number) => centred(unit, WXX, WX, WX);
const sxy = (unit: number) => centred(unit, WXY, WX, WY);
const bearsOnSlope = (unit: number) => sxx(unit) > 1e-12;

function solve(present: readonly number[], latest: Cells): Fit | null {
  const units = present.filter(bearsOnSlope);
  if (units.length === 0) return null;
  const total = (among: readonly number[], term: (unit: number) => number) =>
    among.reduce((sum, unit) => sum + term(unit), 0);
  const [xx, xy] = [total(units, sxx), total(units, sxy)];
  const slope = xy / xx;
  const levelOf = (unit: number) =>
    (sums[unit * SUM_COUNT + WY] - slope * sums[unit * SUM_COUNT + WX]) / sums[unit * SUM_COUNT + W];
  const freedom = total(present, (unit) => sums[unit * SUM_COUNT + CELLS] - 1) - 1;
  const residuals = Math.max(0, total(present, (unit) => centred(unit, WYY, WY, WY)) - slope * xy);
  const moves = total(units, (unit) => ((xy - sxy(unit)) / (xx - sxx(unit)) - slope) ** 2);

  let [countLatest, weights, distances] = [0, 0, 0];
  for (let cell = 0; cell < latest.units.length; cell++) {
    const count = latest.counts[cell];
    if (count === 0 || !bearsOnSlope(latest.units[cell])) continue;
    countLatest += count;
    weights += weightOf(count);
    distances += weightOf(count) * (latest.means[cell] - levelOf(latest.units[cell]));
  }
  return {
    slope,
    level: total(units, (unit) => sxx(unit) * levelOf(unit)) / xx,
    standardError: Math.sqrt(residuals / freedom / xx),
    freedom,
    units,
    jackknifeError: Math.sqrt(((units.length - 1) / units.length) * moves),
    countBefore: total(units, (unit) => sums[unit * SUM_COUNT + BEFORE]),
    countLatest,
    latestChange: distances / weights,
  };
}
