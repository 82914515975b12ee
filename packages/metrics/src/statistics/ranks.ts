import type { Metric } from '../registry';
import { type CurveMetric, curveOfScores, type RankCurve, sumOf } from './rank-curve';
import {
  addScores,
  createBins,
  joinBins,
  mergeBins,
  type ScoreBins,
  settleBins,
  sortedBins,
} from './score-bins';
import {
  BLOCK_ROWS,
  type Deviations,
  mapHeldRows,
  type Reading,
  type Rows,
  type Shape,
  type Statistic,
} from './statistic';

/** Counts by score and pool grow with both, so pools are dealt into this many. */
export const MAX_RANK_POOLS = 64;

interface ScoreList {
  values: Float64Array;
  size: number;
  isSorted: boolean;
}

/** One class's scores in one group. Each pair has the negatives first. */
interface ClassScores {
  /** Every score, or else counts in narrow bins. */
  all: [ScoreList, ScoreList] | ScoreBins;
  /** A pair of counts for each pool, in wider bins. Of two classes, only the positive one has them. */
  byPool: ScoreBins | null;
}

/** By group, then class. */
export type RankState = ClassScores[];

/** What the metrics of ranked scores are made of: each class against the rest. */
export interface RankTotal {
  /** Null for a class that has all the rows, or none. */
  perClass(metric: CurveMetric): (number | null)[];
  /** Of two classes, the positive one's value; of more, the mean. */
  overall(metric: CurveMetric): number | null;
  curve(code: number): RankCurve | null;
  /** The most by which rounding the scores can have moved any overall value. Null if none was rounded. */
  roundingError: number | null;
}

const rankPools = ({ poolCount }: Shape) => Math.min(poolCount, MAX_RANK_POOLS);
const isCounted = ({ positive }: Shape, code: number) => positive === null || code === positive;
const createList = (): ScoreList => ({ values: new Float64Array(0), size: 0, isSorted: true });

/** A page may be almost empty, so a small table gets small pages: it keeps 1,024 of them or more. */
function createNarrowBins(binCount: number): ScoreBins {
  const pageBits = Math.min(6, Math.log2(binCount) - 10);
  return createBins({ width: 2, pageBits, maxPages: binCount >> pageBits });
}

const runScores = new Float64Array(BLOCK_ROWS);
const runColumns = new Int32Array(BLOCK_ROWS);

/** Adds the scores for one class of some rows of one group. */
function addRun({ all, byPool }: ClassScores, rows: Rows, run: Int32Array, code: number): void {
  const { truth, pool, probabilities, stride } = rows;
  const size = run.length;
  for (let i = 0; i < size; i++) {
    runScores[i] = probabilities[code * stride + run[i]];
    runColumns[i] = +(truth[run[i]] === code);
  }
  if (Array.isArray(all)) for (let i = 0; i < size; i++) append(all[runColumns[i]], runScores[i]);
  else addScores(all, runScores, runColumns, size);
  if (!byPool) return;
  for (let i = 0; i < size; i++)
    runColumns[i] = 2 * (pool[run[i]] & (MAX_RANK_POOLS - 1)) + +(truth[run[i]] === code);
  addScores(byPool, runScores, runColumns, size);
}

const inGroupOrder = new Int32Array(BLOCK_ROWS);

/** The rows of a block, group by group. */
function* runsOfGroups(group: Int32Array, size: number, groupCount: number): Generator<[number, Int32Array]> {
  const ends = new Int32Array(groupCount + 1);
  for (let i = 0; i < size; i++) if (group[i] >= 0) ends[group[i] + 1]++;
  for (let code = 1; code < groupCount; code++) ends[code] += ends[code - 1];
  for (let i = 0; i < size; i++) if (group[i] >= 0) inGroupOrder[ends[group[i]]++] = i;
  for (let code = 0, from = 0; code < groupCount; from = ends[code++])
    if (ends[code] > from) yield [code, inGroupOrder.subarray(from, ends[code])];
}

export const ranks: Statistic<RankState> = {
  create: (shape) =>
    Array.from({ length: shape.groupCount * shape.classCount }, (_, index) => ({
      all: shape.scoreBins === null ? [createList(), createList()] : createNarrowBins(shape.scoreBins),
      byPool:
        shape.poolCount > 1 && isCounted(shape, index % shape.classCount)
          ? createBins({ width: 2 * rankPools(shape), pageBits: 0, maxPages: shape.poolBins })
          : null,
    })),

  add(state, { classCount, groupCount }, rows, group) {
    for (const [index, run] of runsOfGroups(group, rows.size, groupCount))
      for (let code = 0; code < classCount; code++) addRun(state[index * classCount + code], rows, run, code);
  },

  merge(into, from) {
    into.forEach((scores, index) => {
      const { all, byPool } = from[index];
      if (Array.isArray(scores.all)) {
        for (const [side, list] of scores.all.entries())
          for (const score of valuesOf((all as ScoreList[])[side])) append(list, score);
      } else scores.all = mergeBins(scores.all, all as ScoreBins);
      if (scores.byPool && byPool) scores.byPool = mergeBins(scores.byPool, byPool);
    });
  },
};

/** Whether any scores had to be rounded. Few distinct ones are exact at any number of rows. */
export const isBinned = (state: RankState) => state.some(({ all }) => !Array.isArray(all) && all.level > 0);

const valuesOf = ({ values, size }: ScoreList) => values.subarray(0, size);

function append(list: ScoreList, score: number): void {
  if (list.size === list.values.length) {
    const longer = new Float64Array(Math.ceil(1.5 * list.size) + 16);
    longer.set(list.values);
    list.values = longer;
  }
  list.values[list.size++] = score;
  list.isSorted = false;
}

/** The scores of some lists in ascending order. Each list is sorted once, for all the slices that it is in. */
function sortedScores(lists: readonly ScoreList[]): Float64Array {
  const sorted = lists.map((list) => {
    if (!list.isSorted) valuesOf(list).sort();
    list.isSorted = true;
    return valuesOf(list);
  });
  return sorted.reduce((a, b) => {
    if (b.length === 0) return a;
    const both = new Float64Array(a.length + b.length);
    for (let i = 0, j = 0; i + j < both.length;)
      both[i + j] = j === b.length || (i < a.length && a[i] <= b[j]) ? a[i++] : b[j++];
    return both;
  });
}

/** A table's curve, and the same without one pool. */
function readBins(tables: readonly ScoreBins[]) {
  const filled = tables.map(settleBins).filter(({ pageCount }) => pageCount > 0);
  const bins = filled.length === 1 ? filled[0] : joinBins(tables);
  const { scores, positions } = sortedBins(bins);
  const { counts: cells, width } = bins;
  const [negatives, positives] = [0, 1].map((side) => {
    const counts = new Float64Array(scores.length);
    for (let bin = 0; bin < counts.length; bin++)
      for (let column = side; column < width; column += 2) counts[bin] += cells[positions[bin] + column];
    return counts;
  });
  const without = (pool: number): RankCurve => {
    const rest = { scores, positives: positives.slice(), negatives: negatives.slice() };
    for (let bin = 0; bin < scores.length; bin++) {
      rest.negatives[bin] -= cells[positions[bin] + 2 * pool];
      rest.positives[bin] -= cells[positions[bin] + 2 * pool + 1];
    }
    return rest;
  };
  const hasRows = (pool: number) =>
    positions.some((at) => cells[at + 2 * pool] + cells[at + 2 * pool + 1] > 0);
  return { curve: { scores, positives, negatives }, without, hasRows };
}

const isRankable = ({ positives, negatives }: RankCurve) => sumOf(positives) > 0 && sumOf(negatives) > 0;
const scoreCurve = (metric: CurveMetric, curve: RankCurve) =>
  isRankable(curve) ? metric.of(curve) : Number.NaN;

/** The mean over classes of a metric with each unit left out. A class that then has no value drops out of it. */
class MeanOfClasses {
  private readonly sums: Float64Array;
  private readonly counts: Int32Array;
  private sum = 0;
  private count = 0;

  constructor(unitCount: number) {
    [this.sums, this.counts] = [new Float64Array(unitCount), new Int32Array(unitCount)];
  }

  addClass(whole: number, withoutEach: Float64Array): void {
    this.sum += whole;
    this.count++;
    for (let unit = 0; unit < withoutEach.length; unit++) {
      if (!Number.isFinite(withoutEach[unit])) continue;
      this.sums[unit] += withoutEach[unit];
      this.counts[unit]++;
    }
  }

  deviations(): Deviations {
    return { values: this.sums.map((sum, unit) => sum / this.counts[unit] - this.sum / this.count) };
  }
}

/** `metrics` are all that will be asked for. They are worked out together, so that one curve is held at a time. */
export function readRanks(
  state: RankState,
  shape: Shape,
  groups: readonly number[],
  metrics: readonly CurveMetric[],
): Reading<RankTotal> {
  const { classCount } = shape;
  const partsOf = (code: number) => groups.map((group) => state[group * classCount + code]);
  const curveOf = (code: number): RankCurve | null => {
    const parts = partsOf(code).map(({ all }) => all);
    const side = (index: number) => sortedScores((parts as ScoreList[][]).map((lists) => lists[index]));
    const curve =
      shape.scoreBins === null ? curveOfScores(side(1), side(0)) : readBins(parts as ScoreBins[]).curve;
    return isRankable(curve) ? curve : null;
  };
  const errors: number[] = [];
  const byClass = Array.from({ length: classCount }, (_, code) => {
    const curve = curveOf(code);
    if (curve && isCounted(shape, code) && isBinned(partsOf(code)))
      errors.push(Math.max(...metrics.map((metric) => metric.tieError(curve))));
    return curve && metrics.map((metric) => metric.of(curve));
  });
  const counted = [...byClass.keys()].filter((code) => byClass[code] && isCounted(shape, code));
  const perClass = (metric: CurveMetric) =>
    byClass.map((values) => values?.[metrics.indexOf(metric)] ?? null);
  const overall = (metric: CurveMetric) => {
    const values = perClass(metric);
    return counted.length
      ? counted.reduce((sum, code) => sum + (values[code] ?? 0), 0) / counted.length
      : null;
  };
  const ofCurve = (metric: Metric<RankTotal>) => metric.ofCurve as CurveMetric;

  return {
    total: {
      perClass,
      overall,
      curve: curveOf,
      roundingError: errors.length ? errors.reduce((sum, error) => sum + error) / counted.length : null,
    },

    withoutEachPool(metric) {
      const read = (code: number) => readBins(partsOf(code).map(({ byPool }) => byPool as ScoreBins));
      const first = read(counted[0]);
      const pools = [...Array(rankPools(shape)).keys()].filter(first.hasRows);
      const mean = new MeanOfClasses(pools.length);
      for (const code of counted) {
        const { curve, without } = code === counted[0] ? first : read(code);
        mean.addClass(
          ofCurve(metric).of(curve),
          Float64Array.from(pools, (pool) => scoreCurve(ofCurve(metric), without(pool))),
        );
      }
      return mean.deviations();
    },

    withoutEachRow(metric, held) {
      const mean = new MeanOfClasses(held.count);
      for (const code of counted) {
        const curve = curveOf(code) as RankCurve;
        const without = withoutOne(ofCurve(metric), curve);
        const { values } = mapHeldRows(held, ({ truth, probabilities, stride }, row) => {
          const bin = binOfScore(curve.scores, probabilities[code * stride + row]);
          return (truth[row] === code ? without.positives : without.negatives)[bin];
        });
        mean.addClass(ofCurve(metric).of(curve), values);
      }
      return mean.deviations();
    },

    withoutAnyRow: (metric) =>
      counted.map((code) => {
        const curve = curveOf(code) as RankCurve;
        const estimate = ofCurve(metric).of(curve);
        const { positives, negatives } = withoutOne(ofCurve(metric), curve);
        const values = concat(positives, negatives).map((value) => value - estimate);
        return { values, counts: concat(curve.positives, curve.negatives) };
      }),
  };
}

/** Without its only positive or negative, a class has no value. */
function withoutOne(metric: CurveMetric, curve: RankCurve) {
  const without = metric.withoutOne(curve);
  for (const side of ['positives', 'negatives'] as const)
    if (sumOf(curve[side]) === 1) without[side].fill(Number.NaN);
  return without;
}

function concat(first: Float64Array, second: Float64Array): Float64Array {
  const both = new Float64Array(first.length + second.length);
  both.set(first);
  both.set(second, first.length);
  return both;
}

function binOfScore(descending: Float64Array, score: number): number {
  let [low, high] = [0, descending.length - 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (descending[middle] > score) low = middle + 1;
    else high = middle;
  }
  return low;
}
