import type { Grouped } from '../panel';
import type { Cells } from './fit';

/** The mean of `values` in each cell. They follow the grouped rows, and NaN is no value. */
export function cellMeans({ cell, units }: Pick<Grouped, 'cell' | 'units'>, values: Float64Array): Cells {
  const [counts, means] = [new Int32Array(units.length), new Float64Array(units.length)];
  for (let i = 0; i < cell.length; i++) {
    if (Number.isNaN(values[i])) continue;
    counts[cell[i]]++;
    means[cell[i]] += values[i];
  }
  return toMeans(units, counts, means);
}

/** Divides `sums` in place. */
export function toMeans(units: Int32Array, counts: Int32Array, sums: Float64Array): Cells {
  for (let cell = 0; cell < sums.length; cell++) sums[cell] /= counts[cell] || 1;
  return { units, counts, means: sums };
}
