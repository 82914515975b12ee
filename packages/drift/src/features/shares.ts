// The three ways in which a dead sensor shows: gaps, one value for everyone, and each user's last value repeated.
import { toMeans } from '../alerts/cell-means';
import type { CheckCode } from '../alerts/checks';
import type { Cells } from '../alerts/fit';
import type { Grouped } from '../panel';
import { spread } from '../spread';

export type FeatureCheck = Extract<CheckCode, `feature_${string}`>;

/** Fewer values than this may all be equal by chance. */
const MIN_STUCK_VALUES = 10;
const MODE_SAMPLE = 512;

/** `values` follow the grouped rows, with NaN for a missing one. */
export function featureShares({ cell, units }: Grouped, values: Float64Array): Record<FeatureCheck, Cells> {
  const mode = commonestValue(values);
  const [counts, present] = [0, 1].map(() => new Int32Array(units.length));
  const [atMode, first, atFirst] = [0, 1, 2].map(() => new Float64Array(units.length));
  for (let i = 0; i < values.length; i++) {
    const [at, value] = [cell[i], values[i]];
    counts[at]++;
    if (Number.isNaN(value)) continue;
    if (present[at]++ === 0) first[at] = value;
    atMode[at] += +(value === mode);
    atFirst[at] += +(value === first[at]);
  }
  const [missing, judged] = [new Float64Array(units.length), new Int32Array(units.length)];
  for (let at = 0; at < units.length; at++) {
    missing[at] = counts[at] - present[at];
    judged[at] = present[at] >= MIN_STUCK_VALUES ? present[at] : 0;
    if (atFirst[at] < present[at]) atFirst[at] = 0;
  }
  return {
    feature_missing: toMeans(units, counts, missing),
    feature_constant: toMeans(units, present, atMode),
    feature_stuck: toMeans(units, judged, atFirst),
  };
}

/** From a sample, which finds any value that is common enough to matter. */
function commonestValue(values: Float64Array): number {
  const size = Math.min(MODE_SAMPLE, values.length);
  const sample = new Float64Array(size).map((_, i) => values[spread(i, size, values.length)]).sort();
  let [mode, longest] = [Number.NaN, 0];
  for (let from = 0, to = 1; from < size && !Number.isNaN(sample[from]); from = to++) {
    while (sample[to] === sample[from]) to++;
    if (to - from > longest) [mode, longest] = [sample[from], to - from];
  }
  return mode;
}
