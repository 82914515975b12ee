import type { Rows } from './statistic';

/**
 * A sample of a regression's distinct rows, for plots: those with the lowest hashes, so that row order does not
 * matter.
 */
export interface RowSample {
  rows: Map<number, [target: number, error: number]>;
  /** Only hashes under this can be among them. */
  limit: number;
}

const SAMPLE_ROWS = 1000;

const floats = new Float64Array(2);
const words = new Int32Array(floats.buffer);

export const createSample = (): RowSample => ({ rows: new Map(), limit: Number.POSITIVE_INFINITY });

export function addToSample(sample: RowSample, { size, target, error }: Rows): void {
  for (let i = 0; i < size; i++) addRow(sample, target[i], error[i]);
}

export function mergeSamples(into: RowSample, from: RowSample): void {
  for (const [target, error] of from.rows.values()) addRow(into, target, error);
}

function addRow(sample: RowSample, target: number, error: number): void {
  floats[0] = target + 0;
  floats[1] = error + 0;
  let [high, low] = [0, 0];
  for (let word = 0; word < 4; word++) {
    high = Math.imul(high ^ words[word] ^ (high >>> 15), 0x85ebca6b);
    high = Math.imul(high ^ (high >>> 13), 0xc2b2ae35);
    low = Math.imul(low ^ high, 0x9e3779b1);
  }
  const hash = (high >>> 0) + (low >>> 12) / 2 ** 20;
  if (hash >= sample.limit) return;
  sample.rows.set(hash, [floats[0], floats[1]]);
  if (sample.rows.size < 2 * SAMPLE_ROWS) return;
  const kept = lowest(sample, SAMPLE_ROWS + 1);
  sample.limit = (kept.pop() as (typeof kept)[number])[0];
  sample.rows = new Map(kept);
}

const lowest = ({ rows }: RowSample, count: number) => [...rows].sort((a, b) => a[0] - b[0]).slice(0, count);

/** As `[truth, prediction]`, in order of truth. Rounding takes off what the centre added. */
export function readSample(sample: RowSample | undefined, centre: number): [number, number][] {
  const round = (value: number) => Number(value.toPrecision(12));
  return (sample ? lowest(sample, SAMPLE_ROWS) : [])
    .map(([, [target, error]]): [number, number] => [round(centre + target), round(centre + target + error)])
    .sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}
