// The three ways in which a dead sensor shows: gaps, one value for everyone, and each user's last value repeated.
import { gather } from '@chronosplit/core/internal';
import type { Cells } from '../alerts/fit';
import type { Grouped } from '../panel';
import { spreadOver } from '../spread';

export const FEATURE_CHECKS = ['feature_missing', 'feature_constant', 'feature_stuck'] as const;
export type FeatureCheck = (typeof FEATURE_CHECKS)[number];

/** Fewer values than this may all be equal by chance. */
const MIN_STUCK_VALUES = 10;
const MODE_SAMPLE = 64;

/** `values` follow the grouped rows, with NaN for a missing one. */
export function featureShares(grouped: Grouped, values: Float64Array): Record<FeatureCheck, Cells> {
  const { cell, units, sizes } = grouped;
  const present = sizes.slice();
  const [missing, constant, stuck] = [0, 1, 2].map(() => new Float64Array(units.length));
  const judged = new Int32Array(units.length);
  const shares = {
    feature_missing: { units, counts: sizes, means: missing },
    feature_constant: { units, counts: present, means: constant },
    feature_stuck: { units, counts: judged, means: stuck },
  };
  countValues(cell, values, commonestValue(values), present, constant);
  for (let at = 0; at < units.length; at++) {
    missing[at] = 1 - present[at] / sizes[at];
    constant[at] /= present[at] || 1;
    if (present[at] < MIN_STUCK_VALUES) continue;
    judged[at] = present[at];
    stuck[at] = +hasOneValue(grouped, at, values);
  }
  return shares;
}

/** For each cell, takes its missing values off `present`, and counts those that equal `mode`. */
function countValues(
  cell: Int32Array,
  values: Float64Array,
  mode: number,
  present: Int32Array,
  atMode: Float64Array,
): void {
  for (let i = 0; i < values.length; i++) {
    if (values[i] === mode) atMode[cell[i]]++;
    else if (Number.isNaN(values[i])) present[cell[i]]--;
  }
}

function hasOneValue({ byCell, offsets }: Grouped, cell: number, values: Float64Array): boolean {
  let first = Number.NaN;
  for (let i = offsets[cell]; i < offsets[cell + 1]; i++) {
    const value = values[byCell[i]];
    if (Number.isNaN(first)) first = value;
    else if (value < first || value > first) return false;
  }
  return true;
}

/** From a sample, which finds any value that is common enough to matter. */
function commonestValue(values: Float64Array): number {
  const sample = gather(values, spreadOver(values.length, MODE_SAMPLE)).sort();
  const size = sample.length;
  let [mode, longest] = [Number.NaN, 0];
  for (let from = 0, to = 1; from < size && !Number.isNaN(sample[from]); from = to++) {
    while (sample[to] === sample[from]) to++;
    if (to - from > longest) [mode, longest] = [sample[from], to - from];
  }
  return mode;
}
