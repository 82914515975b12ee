// The three ways in which a dead sensor shows: gaps, one value for everyone, and each user's last value repeated.
import type { Cells } from '../alerts/fit';
import type { Grouped } from '../panel';
import { spread } from '../spread';

export const FEATURE_CHECKS = ['feature_missing', 'feature_constant', 'feature_stuck'] as const;
export type FeatureCheck = (typeof FEATURE_CHECKS)[number];

/** Fewer values than this may all be equal by chance. */
const MIN_STUCK_VALUES = 10;
const MODE_SAMPLE = 64;

/** `values` follow the grouped rows, with NaN for a missing one. */
export function featureShares(
  { cell, units, sizes }: Grouped,
  values: Float64Array,
): Record<FeatureCheck, Cells> {
  const present = sizes.slice();
  const [missing, constant, stuck] = [0, 1, 2].map(() => new Float64Array(units.length));
  countValues(cell, values, present, constant, stuck);
  const judged = new Int32Array(units.length);
  for (let at = 0; at < units.length; at++) {
    missing[at] = 1 - present[at] / sizes[at];
    constant[at] /= present[at] || 1;
    stuck[at] = +(stuck[at] >= present[at] - 1);
    judged[at] = present[at] >= MIN_STUCK_VALUES ? present[at] : 0;
  }
  return {
    feature_missing: { units, counts: sizes, means: missing },
    feature_constant: { units, counts: present, means: constant },
    feature_stuck: { units, counts: judged, means: stuck },
  };
}

/** For each cell, takes its missing values off `present`, and counts those that equal the commonest or the one before. */
function countValues(
  cell: Int32Array,
  values: Float64Array,
  present: Int32Array,
  atMode: Float64Array,
  repeats: Float64Array,
): void {
  const mode = commonestValue(values);
  const previous = new Float64Array(present.length).fill(Number.NaN);
  for (let i = 0; i < values.length; i++) {
    const at = cell[i];
    const value = values[i];
    if (Number.isNaN(value)) present[at]--;
    else {
      if (value === mode) atMode[at]++;
      if (value === previous[at]) repeats[at]++;
      previous[at] = value;
    }
  }
}

/** From a sample, which finds any value that is common enough to matter. */
function commonestValue(values: Float64Array): number {
  const size = Math.min(MODE_SAMPLE, values.length);
  const sample = new Float64Array(size);
  for (let i = 0; i < size; i++) sample[i] = values[spread(i, size, values.length)];
  sample.sort();
  let [mode, longest] = [Number.NaN, 0];
  for (let from = 0, to = 1; from < size && !Number.isNaN(sample[from]); from = to++) {
    while (sample[to] === sample[from]) to++;
    if (to - from > longest) [mode, longest] = [sample[from], to - from];
  }
  return mode;
}
