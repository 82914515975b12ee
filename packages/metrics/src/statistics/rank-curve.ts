/** How one class ranks against the rest: its distinct scores from the highest down, and the rows that have each. */
export interface RankCurve {
  scores: Float64Array;
  positives: Float64Array;
  negatives: Float64Array;
  allPositives: number;
  allNegatives: number;
}

/** A metric of a curve that has both positives and negatives. */
export interface CurveMetric {
  of(curve: RankCurve): number;
  /** Its value without one positive, and without one negative, of each score. */
  withoutOne(curve: RankCurve): Pick<RankCurve, 'positives' | 'negatives'>;
  /** The most that it could change if the rows with equal binned scores were in any order. */
  tieError(curve: RankCurve): number;
}

/** Scores of 0 and 1 have bins of their own, so their ties are true ones. */
const mayBeRounded = (score: number) => score > 0 && score < 1;

/**
 * From the scores of the positives and of the negatives, each in ascending order. Unless the curve `isToDraw`,
 * negatives with no positive among them all take their lowest score, which changes no metric.
 */
export function curveOfScores(
  ofPositives: Float64Array,
  ofNegatives: Float64Array,
  isToDraw: boolean,
): RankCurve {
  const most =
    ofPositives.length + Math.min(ofNegatives.length, isToDraw ? Infinity : ofPositives.length + 1);
  const [scores, positives, negatives] = [0, 1, 2].map(() => new Float64Array(most));
  let size = 0;
  for (let p = ofPositives.length - 1, n = ofNegatives.length - 1; p >= 0 || n >= 0; size++) {
    const positive = p < 0 ? -1 : ofPositives[p];
    const first = n;
    if (!isToDraw) while (n > 0 && ofNegatives[n - 1] > positive) n--;
    const score = Math.max(positive, n < 0 ? -1 : ofNegatives[n]);
    scores[size] = score;
    for (; p >= 0 && ofPositives[p] === score; p--) positives[size]++;
    while (n >= 0 && ofNegatives[n] === score) n--;
    negatives[size] = first - n;
  }
  return {
    scores: scores.subarray(0, size),
    positives: positives.subarray(0, size),
    negatives: negatives.subarray(0, size),
    allPositives: ofPositives.length,
    allNegatives: ofNegatives.length,
  };
}

/** The pairs of a positive and a negative that are in the right order. A tie is half of one. */
function orderedPairs({ positives, negatives }: RankCurve): number {
  let pairs = 0;
  for (let bin = 0, above = 0; bin < positives.length; above += positives[bin++])
    pairs += negatives[bin] * (above + positives[bin] / 2);
  return pairs;
}

export const rocAuc: CurveMetric = {
  of: (curve) => orderedPairs(curve) / (curve.allPositives * curve.allNegatives),

  withoutOne(curve) {
    const { allPositives, allNegatives } = curve;
    const pairs = orderedPairs(curve);
    const [positives, negatives] = [0, 1].map(() => new Float64Array(curve.scores.length));
    for (let bin = 0, above = 0, below = allNegatives; bin < positives.length; bin++) {
      below -= curve.negatives[bin];
      positives[bin] = (pairs - below - curve.negatives[bin] / 2) / ((allPositives - 1) * allNegatives);
      negatives[bin] = (pairs - above - curve.positives[bin] / 2) / (allPositives * (allNegatives - 1));
      above += curve.positives[bin];
    }
    return { positives, negatives };
  },

  tieError({ scores, positives, negatives, allPositives, allNegatives }) {
    let tied = 0;
    for (let bin = 0; bin < scores.length; bin++)
      if (mayBeRounded(scores[bin])) tied += positives[bin] * negatives[bin];
    return tied / (2 * allPositives * allNegatives);
  },
};

/** The mean over the positives of the precision at their score, with no interpolation, as in scikit-learn. */
export const averagePrecision: CurveMetric = {
  of({ positives, negatives }) {
    let sum = 0;
    let found = 0;
    let flagged = 0;
    for (let bin = 0; bin < positives.length; bin++) {
      found += positives[bin];
      flagged += positives[bin] + negatives[bin];
      if (positives[bin] > 0) sum += (positives[bin] * found) / flagged;
    }
    return sum / found;
  },

  withoutOne(curve) {
    const { allPositives } = curve;
    const sum = this.of(curve) * allPositives;
    const [positives, negatives] = [0, 1].map(() => new Float64Array(curve.scores.length));
    let [found, flagged] = [allPositives, allPositives + curve.allNegatives];
    // What the precisions from this score down gain when a positive, or a negative, at or above them goes.
    let [gainByPositive, gainByNegative] = [0, 0];
    for (let bin = positives.length - 1; bin >= 0; bin--) {
      const here = curve.positives[bin];
      const others = Math.max(1, flagged - 1);
      gainByPositive += here * ((found - 1) / others - found / flagged);
      gainByNegative += here * (found / others - found / flagged);
      positives[bin] = (sum + gainByPositive - (found - 1) / others) / (allPositives - 1);
      negatives[bin] = (sum + gainByNegative) / allPositives;
      found -= here;
      flagged -= here + curve.negatives[bin];
    }
    return { positives, negatives };
  },

  tieError({ scores, positives, negatives }) {
    let gain = 0;
    let loss = 0;
    let found = 0;
    let flagged = 0;
    for (let bin = 0; bin < scores.length; bin++) {
      const here = positives[bin];
      if (here > 0 && mayBeRounded(scores[bin])) {
        const precision = (found + here) / (flagged + here + negatives[bin]);
        gain += here * ((found + here) / (flagged + here) - precision);
        loss += here * (precision - (found + 1) / (flagged + 1 + negatives[bin]));
      }
      found += here;
      flagged += here + negatives[bin];
    }
    return Math.max(gain, loss) / found;
  },
};

/** What flagging every row with a score of at least `threshold` as positive would do. */
export interface ThresholdPoint {
  threshold: number;
  /** The share of all rows that are flagged. */
  flagged: number;
  recall: number;
  precision: number;
  falsePositiveRate: number;
}

const POINTS_PER_AXIS = 100;

/** Enough points to draw both curves: one wherever recall or the false positive rate passes a hundredth. */
export function thresholdPoints(curve: RankCurve): ThresholdPoint[] {
  const { scores, positives, negatives, allPositives, allNegatives } = curve;
  const points: ThresholdPoint[] = [];
  for (let bin = 0, found = 0, alarms = 0, lastStep = -1; bin < scores.length; bin++) {
    found += positives[bin];
    alarms += negatives[bin];
    const step =
      Math.floor((POINTS_PER_AXIS * found) / allPositives) +
      Math.floor((POINTS_PER_AXIS * alarms) / allNegatives);
    if (step === lastStep) continue;
    lastStep = step;
    points.push({
      threshold: scores[bin],
      flagged: (found + alarms) / (allPositives + allNegatives),
      recall: found / allPositives,
      precision: found / (found + alarms),
      falsePositiveRate: alarms / allNegatives,
    });
  }
  return points;
}
