import { type Metric, metricsOf } from '../registry';
import {
  flush,
  isBinned,
  isCounted,
  type RankState,
  readOnce,
  type ScoreList,
  sortedScores,
} from './class-scores';
import {
  type CurveMetric,
  curveOfScores,
  type RankCurve,
  type ThresholdPoint,
  thresholdPoints,
} from './rank-curve';
import { curveOfBins, joinBins, type ScoreBins, settleBins } from './score-bins';
import { type Deviations, mapHeldRows, type Shape, type SliceStatistic } from './statistic';

/** What the metrics of ranked scores are made of: each class against the rest. */
export interface RankTotal {
  /** Null for a class that has all the rows, or none. */
  perClass(metric: CurveMetric): (number | null)[];
  /** Of two classes, the positive one's value; of more, the mean. */
  overall(metric: CurveMetric): number | null;
  /** Of two classes, points on the positive one's curve. */
  thresholds: ThresholdPoint[] | null;
  /** The most by which rounding the scores can have moved any overall value. Null if none was rounded. */
  roundingError: number | null;
}

function joined(tables: readonly ScoreBins[]): ScoreBins {
  const filled = tables.map(settleBins).filter(({ pageCount }) => pageCount > 0);
  return filled.length === 1 ? filled[0] : joinBins(tables);
}

/** The curve of counts by pool, and the same without one pool. */
function readPools(bins: ScoreBins) {
  const curve = curveOfBins(bins);
  const { scores, positions } = curve;
  const { counts } = bins;
  const [positives, negatives] = [0, 1].map(() => new Float64Array(scores.length));
  /** It is valid until the next call. */
  const without = (pool: number): RankCurve => {
    let allPositives = 0;
    let allNegatives = 0;
    for (let bin = 0; bin < scores.length; bin++) {
      negatives[bin] = curve.negatives[bin] - counts[positions[bin] + 2 * pool];
      positives[bin] = curve.positives[bin] - counts[positions[bin] + 2 * pool + 1];
      allNegatives += negatives[bin];
      allPositives += positives[bin];
    }
    return { scores, positives, negatives, allPositives, allNegatives };
  };
  return { curve, without };
}

const rowsOf = ({ allPositives, allNegatives }: RankCurve) => allPositives + allNegatives;
const isRankable = ({ allPositives, allNegatives }: RankCurve) => allPositives > 0 && allNegatives > 0;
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

  addClass(whole: number, withoutEach: ArrayLike<number>): void {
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

/** All rank metrics are worked out together, so that one curve is held at a time. */
export function readRanks(
  state: RankState,
  shape: Shape,
  groups: readonly number[],
): SliceStatistic<RankTotal> {
  const metrics = metricsOf('ranks').flatMap(({ ofCurve }) => ofCurve ?? []);
  const { classCount, positive } = shape;
  const partsOf = (code: number) => groups.map((group) => flush(state[group * classCount + code]));
  const curveOf = (code: number): RankCurve | null => {
    const parts = partsOf(code).map(({ all }) => all);
    const side = (index: number) => sortedScores((parts as ScoreList[][]).map((lists) => lists[index]));
    const curve =
      shape.scoreBins === null
        ? curveOfScores(side(1), side(0), code === positive)
        : curveOfBins(joined(parts as ScoreBins[]));
    return isRankable(curve) ? curve : null;
  };
  const readClass = (code: number) => {
    const curve = curveOf(code);
    if (!curve) return null;
    const isRounded = isCounted(shape, code) && isBinned(partsOf(code));
    return {
      values: metrics.map((metric) => metric.of(curve)),
      error: isRounded ? Math.max(...metrics.map((metric) => metric.tieError(curve))) : null,
      thresholds: code === positive ? thresholdPoints(curve) : null,
    };
  };
  const byClass = readOnce(state, groups.join(), () =>
    Array.from({ length: classCount }, (_, code) => readClass(code)),
  );
  const errors = byClass.flatMap((read) => read?.error ?? []);
  const counted = [...byClass.keys()].filter((code) => byClass[code] && isCounted(shape, code));
  const perClass = (metric: CurveMetric) =>
    byClass.map((read) => read?.values[metrics.indexOf(metric)] ?? null);
  const overall = (metric: CurveMetric) => {
    const values = perClass(metric);
    return counted.length
      ? counted.reduce((sum, code) => sum + (values[code] ?? 0), 0) / counted.length
      : null;
  };
  const ofCurve = (metric: Metric<RankTotal>) => metric.ofCurve as CurveMetric;
  let byPool: Deviations[] | undefined;

  return {
    total: {
      perClass,
      overall,
      thresholds: byClass.find((read) => read?.thresholds)?.thresholds ?? null,
      roundingError: errors.length ? errors.reduce((sum, error) => sum + error) / counted.length : null,
    },

    withoutEachPool(metric) {
      byPool ??= poolDeviations(
        counted.map((code) => partsOf(code).map((part) => part.byPool as ScoreBins)),
        metrics,
      );
      return byPool[metrics.indexOf(ofCurve(metric))];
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

/** For each metric, how far its mean over the classes moves without each pool that has rows. */
function poolDeviations(classes: readonly ScoreBins[][], metrics: readonly CurveMetric[]): Deviations[] {
  let means: MeanOfClasses[] | undefined;
  for (const tables of classes) {
    const { curve, without } = readPools(joined(tables));
    const values = metrics.map((): number[] => []);
    for (let pool = 0; 2 * pool < tables[0].width; pool++) {
      const rest = without(pool);
      if (rowsOf(rest) === rowsOf(curve)) continue;
      for (const [index, metric] of metrics.entries()) values[index].push(scoreCurve(metric, rest));
    }
    means ??= values.map(({ length }) => new MeanOfClasses(length));
    for (const [index, mean] of means.entries()) mean.addClass(metrics[index].of(curve), values[index]);
  }
  return (means ?? []).map((mean) => mean.deviations());
}

/** Without its only positive or negative, a class has no value. */
function withoutOne(metric: CurveMetric, curve: RankCurve) {
  const without = metric.withoutOne(curve);
  if (curve.allPositives === 1) without.positives.fill(Number.NaN);
  if (curve.allNegatives === 1) without.negatives.fill(Number.NaN);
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
