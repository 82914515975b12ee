import type { Grouped } from '../panel';
import type { Cells } from './fit';

/** The mean of `values` in each cell. They follow the grouped rows, and NaN is no value. */
export function cellMeans({ cell, units, sizes }: Grouped, values: Float64Array): Cells {
  const counts = sizes.slice();
  const sums = new Float64Array(units.length);
  for (let i = 0; i < cell.length; i++) {
    const value = values[i];
    if (Number.isNaN(value)) counts[cell[i]]--;
    else sums[cell[i]] += value;
  }
  return toMeans(units, counts, sums);
}

/** The share of rejected rows in each cell. `outcomes` follow the grouped rows. */
export function rejectShares({ cell, units, sizes }: Grouped, outcomes: Int32Array): Cells {
  const sums = new Float64Array(units.length);
  for (let i = 0; i < cell.length; i++) sums[cell[i]] += outcomes[i] & 1;
  return toMeans(units, sizes, sums);
}

/** Divides `sums` in place. */
export function toMeans(units: Int32Array, counts: Int32Array, sums: Float64Array): Cells {
  for (let cell = 0; cell < sums.length; cell++) sums[cell] /= counts[cell] || 1;
  return { units, counts, means: sums };
}
