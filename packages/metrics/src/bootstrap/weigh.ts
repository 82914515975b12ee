import { PER_CLASS } from '../scores';

/** How many weights each unit has side by side, so that one pass over the totals serves them all. */
export const LANES = 4;
/** Past this, units are first dealt into pools. */
export const MOST_UNITS = 20_000;
const BLOCK_VALUES = 4096;

/** For each group in turn, the units that add to it: a place among the weights, then the three totals. */
export interface Terms {
  values: Int32Array;
  ends: Int32Array;
}

/** A closure over its arrays, for the reason that core's `inBlocks` gives. */
function createWeigher() {
  /** Twice over, so that they can be read from any unit on. */
  const weights = new Float64Array(2 * LANES * MOST_UNITS);
  const block = new Int32Array(BLOCK_VALUES);
  const found = new Float64Array(LANES * PER_CLASS);

  /** Three totals in four lanes: twelve sums are as many as the processor's registers hold. */
  const weighBlock = (offset: number, from: number, to: number) => {
    // biome-ignore format: one line for each total
    let a0 = found[0], a1 = found[1], a2 = found[2], a3 = found[3],
      b0 = found[4], b1 = found[5], b2 = found[6], b3 = found[7],
      c0 = found[8], c1 = found[9], c2 = found[10], c3 = found[11];
    for (let i = from; i < to; i = (i + 4) | 0) {
      const unit = (block[i] + offset) | 0;
      const a = block[i | 1];
      const b = block[i | 2];
      const c = block[i | 3];
      let weight = weights[unit];
      a0 += a * weight;
      b0 += b * weight;
      c0 += c * weight;
      weight = weights[unit | 1];
      a1 += a * weight;
      b1 += b * weight;
      c1 += c * weight;
      weight = weights[unit | 2];
      a2 += a * weight;
      b2 += b * weight;
      c2 += c * weight;
      weight = weights[unit | 3];
      a3 += a * weight;
      b3 += b * weight;
      c3 += c * weight;
    }
    found.set([a0, a1, a2, a3, b0, b1, b2, b3, c0, c1, c2, c3]);
  };

  /** Each group's totals in each lane, with the weights moved along by `shift` units. */
  function weigh(shift: number, { values, ends }: Terms, sums: Float64Array): void {
    for (let group = 0, at = 0; group < ends.length; group++) {
      found.fill(0);
      while (at < ends[group]) {
        const within = at % BLOCK_VALUES;
        if (within === 0) block.set(values.subarray(at, at + BLOCK_VALUES));
        const length = Math.min(ends[group] - at, BLOCK_VALUES - within);
        weighBlock(LANES * shift, within, within + length);
        at += length;
      }
      sums.set(found, found.length * group);
    }
  }
  return { weights, weigh };
}

let shared: ReturnType<typeof createWeigher> | undefined;

/** It holds nothing between samples, so all share one. */
export function weigher() {
  shared ??= createWeigher();
  return shared;
}
