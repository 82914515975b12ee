import { ELIGIBLE, type Windows } from '@chronosplit/core/internal';
import { cutRanks, type Ratios } from './cuts';
import { type EarlierCut, givenCuts, laterGlobalCuts } from './earlier-cuts';
import type { SplitSettings } from './settings';

/** When validation and test begin, for every user. NaN if there are no windows to cut. */
export type GlobalCuts = [validation: number, test: number];

/** For each cut, `BINS` spans of time. Bin `i` starts at `(firstBins[cut] + i) * width`. */
export interface StartBins {
  width: number;
  firstBins: number[];
}

const BINS = 2 ** 14;
/** Wide enough for the first bins to hold every time. As a power of two, it divides exactly. */
const WIDEST = BINS ** 3;

/** How many of the eligible windows of users who are not held out start in each bin. Shards' counts add up. */
export function countStarts(
  { user, start }: Windows,
  reason: Uint8Array,
  isHeldOut: Uint8Array,
  { width, firstBins: [first, second] }: StartBins,
): Uint32Array {
  const counts = new Uint32Array(2 * BINS);
  const users = user.codes;
  for (let row = 0; row < users.length; row++) {
    if (reason[row] !== ELIGIBLE || isHeldOut[users[row]]) continue;
    const bin = Math.floor(start[row] / width);
    if (bin >= first && bin < first + BINS) counts[bin - first]++;
    if (bin >= second && bin < second + BINS) counts[BINS + bin - second]++;
  }
  return counts;
}

/** Finds the two global cuts by narrowing a histogram, so that no step needs all the times in one place. */
export class GlobalCutSearch {
  /** What to count next, until the cuts are found. */
  bins: StartBins | undefined = { width: WIDEST, firstBins: [-BINS / 2, -BINS / 2] };
  cuts: GlobalCuts = [Number.NaN, Number.NaN];
  /** Of each cut, among the windows in its bins. */
  private ranks?: number[];

  /** Given cuts need no search. No cut is put before those of an `earlier` split. */
  constructor(
    private readonly settings: Pick<SplitSettings, 'ratios' | 'cuts'>,
    private readonly earlier?: readonly EarlierCut[],
  ) {
    if (settings.cuts) this.settle(givenCuts(settings.cuts));
  }

  private settle(cuts: GlobalCuts): void {
    this.bins = undefined;
    this.cuts = laterGlobalCuts(cuts, this.earlier);
  }

  /** Takes each shard's `countStarts` for the current `bins`. */
  narrow(shards: readonly Uint32Array[]): void {
    const { width, firstBins } = this.bins as StartBins;
    const counts = new Float64Array(2 * BINS);
    for (const shard of shards) for (let bin = 0; bin < counts.length; bin++) counts[bin] += shard[bin];
    const total = counts.subarray(0, BINS).reduce((sum, count) => sum + count);
    this.bins = undefined;
    if (total === 0) return;
    this.ranks ??= cutRanks(total, this.settings.ratios as Ratios);
    const { ranks } = this;
    const [first, second] = firstBins.map((firstBin, cut) => {
      let bin = 0;
      while (bin < BINS - 1 && ranks[cut] >= counts[cut * BINS + bin])
        ranks[cut] -= counts[cut * BINS + bin++];
      return firstBin + bin;
    });
    if (width === 1) this.settle([first, second]);
    else this.bins = { width: width / BINS, firstBins: [first * BINS, second * BINS] };
  }
}
