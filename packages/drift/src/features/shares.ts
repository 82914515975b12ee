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
export function featureShares({ cell, units }: Grouped, values: Float64Array): Record<FeatureCheck, Cells> {
  const [counts, present, atMode, atFirst] = [0, 1, 2, 3].map(() => new Int32Array(units.length));
  countValues(cell, values, counts, present, atMode, atFirst);
  const judged = new Int32Array(units.length);
  const [missing, constant, stuck] = [0, 1, 2].map(() => new Float64Array(units.length));
  for (let at = 0; at < units.length; at++) {
    missing[at] = 1 - present[at] / counts[at];
    constant[at] = atMode[at] / (present[at] || 1);
    stuck[at] = +(atFirst[at] === present[at]);
    if (present[at] >= MIN_STUCK_VALUES) judged[at] = present[at];
  }
  return {
    feature_missing: { units, counts, means: missing },
    feature_constant: { units, counts: present, means: constant },
    feature_stuck: { units, counts: judged, means: stuck },
  };
}

/** For each cell: its values, those that are present, and those that equal the commonest and its own first. */
function countValues(cell: Int32Array, values: Float64Array, ...tallies: Int32Array[]): void {
  const [counts, present, atMode, atFirst] = tallies;
  const mode = commonestValue(values);
  const first = new Float64Array(counts.length);
  for (let i = 0; i < values.length; i++) {
    const at = cell[i];
    const value = values[i];
    counts[at]++;
    if (Number.isNaN(value)) continue;
    if (present[at]++ === 0) first[at] = value;
    if (value === mode) atMode[at]++;
    if (value === first[at]) atFirst[at]++;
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
