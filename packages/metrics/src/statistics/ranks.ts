import type { Metric } from '../registry';
import {
  flush,
  isBinned,
  isCounted,
  type RankState,
  rankPools,
  type ScoreList,
  sortedScores,
} from './class-scores';
import { type CurveMetric, curveOfScores, type RankCurve, sumOf } from './rank-curve';
import { joinBins, type ScoreBins, settleBins, sortedBins } from './score-bins';
import { type Deviations, mapHeldRows, type Shape, type SliceStatistic } from './statistic';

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
): SliceStatistic<RankTotal> {
  const { classCount } = shape;
  const partsOf = (code: number) => groups.map((group) => flush(state[group * classCount + code]));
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
