// A regression label by partition. Only whole numbers are summed, so row order and sharding cannot matter.
import { EXCLUDED } from '@chronosplit/core/internal';
import { PARTITIONS, type Partition } from './partitions';

/** Of no labels, `min` is above `max`. */
export interface TargetRange {
  min: number;
  max: number;
}

export interface TargetDistribution {
  /** Bin `i` holds the labels from `edges[i]` up to `edges[i + 1]`; the last holds its upper edge too. */
  edges: number[];
  /** Null for an empty partition. */
  partitions: Record<Partition, (TargetRange & { mean: number; counts: number[] }) | null>;
}

/** For each partition. `coarse` and `fine` are the two halves of a fixed-point sum. */
export type TargetTally = (TargetRange & { coarse: number; fine: number; counts: number[] })[];

const MAX_BINS = 16;
/** Sums of 2^31 whole numbers up to this are exact. */
const FIXED_POINT = 2 ** 21;
const MEAN_DIGITS = 9;

const emptyRange = () => ({ min: Number.POSITIVE_INFINITY, max: Number.NEGATIVE_INFINITY });

export function targetRange(target: Float64Array): TargetRange {
  let { min, max } = emptyRange();
  for (let row = 0; row < target.length; row++) {
    if (target[row] < min) min = target[row];
    if (target[row] > max) max = target[row];
  }
  return { min, max };
}

export function mergeRanges(ranges: readonly TargetRange[]): TargetRange {
  return ranges.reduce(
    (a, b) => ({ min: Math.min(a.min, b.min), max: Math.max(a.max, b.max) }),
    emptyRange(),
  );
}

/** Round edges, in steps of 1, 2 or 5 times a power of ten. */
function binEdges({ min, max }: TargetRange): number[] {
  const least = max / MAX_BINS - min / MAX_BINS;
  // Labels that differ only in their last digits have no round number between them.
  if (!(least > 1e-12 * Math.abs(max) && least > 1e-300 && least < 1e300)) return [min, max];
  const power = Math.floor(Math.log10(least));
  const step = [1, 2, 5, 10].find((factor) => factor * 10 ** power >= least) ?? 10;
  const edgeAt = (index: number) => Number(`${index * step}e${power}`);
  let index = Math.floor(min / edgeAt(1)) + 1;
  while (edgeAt(index) > min) index--;
  const edges = [edgeAt(index)];
  while (edges[edges.length - 1] < max) edges.push(edgeAt(++index));
  return edges;
}

/** A power of two, so that dividing by it loses nothing. */
const scaleOf = ({ min, max }: TargetRange) =>
  2 ** Math.min(1023, Math.ceil(Math.log2(Math.max(-min, max) || 1)));

/** `range` is that of all shards. */
export function tallyTargets(target: Float64Array, split: Uint8Array, range: TargetRange): TargetTally {
  const [edges, scale] = [binEdges(range), scaleOf(range)];
  const tally = PARTITIONS.map(() => ({
    ...emptyRange(),
    coarse: 0,
    fine: 0,
    counts: edges.slice(1).fill(0),
  }));
  const lastBin = edges.length - 2;
  for (let row = 0; row < target.length; row++) {
    if (split[row] === EXCLUDED) continue;
    const part = tally[split[row]];
    const value = target[row];
    if (value < part.min) part.min = value;
    if (value > part.max) part.max = value;
    const scaled = (value / scale) * FIXED_POINT;
    const coarse = Math.round(scaled);
    part.coarse += coarse;
    part.fine += Math.round((scaled - coarse) * FIXED_POINT);
    let bin = 0;
    while (bin < lastBin && value >= edges[bin + 1]) bin++;
    part.counts[bin]++;
  }
  return tally;
}

export function summarizeTargets(shards: readonly TargetTally[], range: TargetRange): TargetDistribution {
  const edges = binEdges(range);
  const summarize = (place: number) => {
    const parts = shards.map((shard) => shard[place]);
    const sum = (pick: (part: TargetTally[number]) => number) =>
      parts.reduce((total, part) => total + pick(part), 0);
    const counts = edges.slice(1).map((_, bin) => sum((part) => part.counts[bin]));
    const rows = counts.reduce((total, count) => total + count);
    if (rows === 0) return null;
    const scaled = sum((part) => part.coarse) + sum((part) => part.fine) / FIXED_POINT;
    const mean = Number(((scaled / FIXED_POINT / rows) * scaleOf(range)).toPrecision(MEAN_DIGITS));
    return { ...mergeRanges(parts), mean, counts };
  };
  const [train, validation, test] = PARTITIONS.map((_, place) => summarize(place));
  return { edges, partitions: { train, validation, test } };
}
