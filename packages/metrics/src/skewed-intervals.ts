// A sample that lies near an end of a metric's range by chance also has too little variance, so a plain jackknife
// interval undercovers. Two corrections widen it; docs/intervals.md has their measured coverage.
import type { Interval, Uncertainty } from './intervals';
import { studentQuantile } from './quantiles';
import { addToSum, SUM_SIZE, valueOfSum } from './statistics/exact-sums';
import type { Deviations } from './statistics/statistic';

/** Satterthwaite-style degrees of freedom, (Σd²)² / Σd⁴, kept below the number of units. */
export function effectiveDegreesOfFreedom(
  { values, counts }: Deviations,
  { standardError, units }: Uncertainty,
): number {
  const squares = (standardError * standardError * units) / (units - 1);
  if (squares === 0) return units - 1;
  const sum = new Float64Array(SUM_SIZE);
  for (let i = 0; i < values.length; i++) {
    const count = counts ? counts[i] : 1;
    const share = (values[i] * values[i]) / squares;
    if (count > 0) addToSum(sum, 0, count * share * share);
  }
  return Math.max(1, Math.min(units - 1, Math.round(1 / valueOfSum(sum, 0))));
}

/** Caps the margin on the logit and log scales, where two or three units could make it absurd. */
const [MAX_ODDS_FACTOR, MAX_LOSS_FACTOR] = [100, 10];

/** The 95% interval that holds its margin both as it is and on the logit scale, or with one end on the log scale. */
export function skewedInterval(
  estimate: number,
  standardError: number,
  freedom: number,
  [lowest, highest]: readonly [number, number],
): Interval {
  const margin = studentQuantile(0.975, freedom) * standardError;
  const [low, high] = [Math.max(lowest, estimate - margin), Math.min(highest, estimate + margin)];
  const [below, above] = [estimate - lowest, highest - estimate];
  if (!(below > 0 && above > 0 && margin > 0)) return { low, high };
  const limit = Number.isFinite(highest - lowest) ? MAX_ODDS_FACTOR : MAX_LOSS_FACTOR;
  const factor = Math.min(limit, Math.exp(margin / below + margin / above));
  const moved = (by: number) => {
    if (above === Number.POSITIVE_INFINITY) return lowest + below * by;
    if (below === Number.POSITIVE_INFINITY) return highest - above / by;
    return lowest + ((highest - lowest) * below * by) / (below * by + above);
  };
  return { low: Math.min(low, moved(1 / factor)), high: Math.max(high, moved(factor)) };
}
